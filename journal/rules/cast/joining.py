"""Characters joining the campaign: what all newcomers share, and NPCs."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field

from journal.domain.command import Command, Context, Count, NewName, Text, anyone
from journal.domain.event import Event, Introduction, Teller
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import GivenName, Person, Quantity
from journal.domain.names import holders
from journal.domain.state import Character, State
from journal.domain.terms import MAX_STATUS, Circle
from journal.errors import RefusedError
from journal.rules.cast.facts import USUAL_DETAILS, noting
from journal.text.matching import loose, quote


class Joined(Introduction):
    """Someone joined the cast."""

    id: Person
    name: GivenName
    armor: Quantity

    def happens_once(self) -> Hashable:
        return "name", loose(self.name)


class NpcJoined(Joined):
    """One of the MC's characters joined."""

    kind = "npc_joined"
    recounted = "{id}[, of <circle>,] enters the story"
    circle: Circle | None
    status: Quantity | None

    def apply(self, state: State) -> None:
        super().apply(state)
        npc = Character(self.id, self.name, False, self.circle, armor=self.armor)
        if self.circle and self.status is not None:
            npc.status[self.circle] = self.status
        state.characters[self.id] = npc

    def tell(self, say: Teller) -> str:
        standing = say.word(self.circle) if self.circle else "an ordinary mortal"
        status = "" if self.status is None else f", Status {self.status}"
        name = self.name if self.id in say.state.merged else say.name(self.id)
        return f"{name} appears: {standing}{status}"


def claim_name(state: State, name: str, by: Character | None = None) -> None:
    for holder in holders(state, name):
        if holder is not by and state.is_secret(holder.id):
            raise RefusedError("That name is taken.", "Choose another, or see: cast --mc")
        if holder is not by:
            raise RefusedError(
                f"There is already someone called {holder.name}.",
                f"Choose another name, or first: rename {quote(holder.name)} NAME",
            )


def new_id(state: State, entry: int) -> str:
    """The entry's number, which no amendment changes. An import needs several."""
    slot, _, place = next(reversed(state.characters), "").partition(".")
    return f"{entry}.{int(place or 1) + 1}" if slot == str(entry) else str(entry)


class Newcomer(Command):
    name: NewName

    def decide(self, state: State, entry: int) -> list[Event]:
        claim_name(state, self.name)
        return self.join(state, entry)

    def join(self, state: State, entry: int) -> list[Event]:
        """The events, once the name is known to be free."""
        raise NotImplementedError


class NewSubject(Newcomer):
    """A verb that brings in a subject of the MC's, perhaps with its first details."""

    circle: Circle | None = None
    drive: Text = ""
    role: Text = ""
    home: Text = ""

    def join(self, state: State, entry: int) -> list[Event]:
        who = new_id(state, entry)
        joined = self.joined(state, id=who, name=self.name, secret=self.secret)
        return [joined, *noting(state, entry, who, *self.facts(state))]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        for pc in context.state.active_pcs():
            if loose(pc.player or "") == loose(self.name):
                yield reminder(f"In a line, {self.name} now means this one, and not {pc.name}.")

    def joined(self, state: State, **identity: Any) -> Joined:
        raise NotImplementedError

    def facts(self, state: State) -> list[dict[str, Any]]:
        given = {key: getattr(self, key) for key in USUAL_DETAILS}
        return [{"sort": "detail", "key": key, "text": text} for key, text in given.items() if text]


class Npc(NewSubject):
    """Add one of the MC's characters. With no Circle, they are an ordinary mortal."""

    verb = "npc"
    status: Annotated[int, Field(ge=0, le=MAX_STATUS)] | None = None
    armor: Count = 0
    faction: Person | None = None

    def joined(self, state: State, **identity: Any) -> Joined:
        if self.status is not None:
            require_status(state)
            if not self.circle:
                raise RefusedError("An NPC with no Circle has no Status.", "Add --circle CIRCLE.")
        circle = self.circle or ("mortalis" if state.edition == 1 else None)
        status = (self.status or 0) if self.circle and state.edition == 2 else None
        return NpcJoined(**identity, armor=self.armor, circle=circle, status=status)

    def facts(self, state: State) -> list[dict[str, Any]]:
        if not self.faction:
            return super().facts(state)
        if (faction := anyone(state, self.faction)).sort != "faction":
            raise RefusedError(f"{faction.name} is not a faction.", "`factions` lists them.")
        return [*super().facts(state), {"sort": "link", "other": faction.id, "text": "member"}]


def require_status(state: State) -> None:
    if state.edition == 1:
        raise RefusedError("The first edition has no Status.", "Leave it out, or use a rating.")
