"""Characters joining the campaign."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Annotated, Any, Self

from pydantic import Field

from journal.domain.command import Command, Context, Count, Name, NewName, Text, anyone, without
from journal.domain.definitions import Scores
from journal.domain.event import Event, Introduction, Teller
from journal.domain.follow_up import FollowUp, propose, reminder
from journal.domain.marks import GivenName, Naming, Person, Public, Quantity
from journal.domain.names import holders
from journal.domain.state import Character, State
from journal.domain.terms import CIRCLES, HIGHEST, MAX_STATUS, STATS, Circle, Stat
from journal.errors import RefusedError, UsageError
from journal.rules.cast.facts import USUAL_DETAILS, noting
from journal.text.matching import loose, quote


class Joined(Introduction):
    """Someone joined the cast."""

    id: Person
    name: GivenName
    armor: Quantity

    def happens_once(self) -> Hashable:
        return "name", loose(self.name)


class PcJoined(Joined):
    """A player's character joined, with these starting numbers."""

    kind = "pc_joined"
    playbook: Public | None
    player: Naming | None
    circle: Circle
    stats: dict[Stat, Quantity]
    ratings: dict[Circle, Quantity]
    status: dict[Circle, Quantity]

    def apply(self, state: State) -> None:
        super().apply(state)
        pc = Character(self.id, self.name, True, self.circle, self.playbook, self.player)
        pc.stats |= self.stats
        pc.ratings |= self.ratings
        pc.status |= self.status
        pc.armor = self.armor
        state.characters[self.id] = pc

    def tell(self, say: Teller) -> str:
        role = f"the {self.playbook.title()}" if self.playbook else "a PC"
        stats = ", ".join(f"{say.word(stat)} {value:+}" for stat, value in self.stats.items())
        return f"{say.name(self.id)} joins as {role}, of {say.word(self.circle)}: {stats}"

    def recount(self, say: Teller) -> str:
        role = f" as the {self.playbook.title()}" if self.playbook else ""
        return f"{say.name(self.id)} joins{role}, of {say.word(self.circle)}"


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


class Pc(Newcomer):
    """Add a player's character."""

    verb = "pc"
    upcasters = (without("from_playbook"),)
    playbook: Name | None = None
    boosts: tuple[Stat | Circle, ...] = ()
    stats: Scores | None = None
    ratings: Scores | None = None
    circle: Circle | None = None
    armor: Count = 0
    player: NewName | None = None
    moves: tuple[Name, ...] = ()

    def check(self) -> None:
        if not self.playbook and not self.circle:
            raise UsageError(
                "A PC needs a playbook or a home Circle.",
                f"Try: pc {quote(self.name)} wolf. With no playbook: --circle night",
            )
        if any(sum(boost in group for boost in self.boosts) > 1 for group in (STATS, CIRCLES)):
            raise UsageError(
                "A PC boosts one stat and one Circle.",
                "For other numbers use --stats or --ratings.",
            )

    def prepare(self, context: Context) -> Self:
        rulebook, edition, pc = context.rulebook(), context.state.edition, self
        if self.playbook:
            key, book = rulebook.playbook(self.playbook, edition)
            pc = self.but(playbook=key, circle=self.circle or book.home)
            if edition in book.numbers_for:
                pc = pc.but(stats=self.stats or book.stats, ratings=self.ratings or book.ratings)
        newcomer = Character("", pc.name, True, pc.circle, pc.playbook)
        return pc.but(moves=tuple(rulebook.move(word, newcomer)[1].name for word in self.moves))

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        who, book = vars(events[0])["id"], context.rulebook().book(self.playbook)
        for move in dict.fromkeys(self.moves):
            learn = propose("learn", who=who, what=move)
            yield FollowUp(commands=(learn,), who=who, is_offer=True, is_automatic=True)
        again = f"amend {context.entry} pc {quote(self.name)} {self.playbook}"
        can_boost = len(self.boosts) < 2
        if book and not (self.stats and self.ratings):
            yield reminder(
                "We have no starting numbers for that playbook here, so they are 0.",
                f"Give them later with `set`, or now: {again} --stats B,H,M,S --ratings M,N,P,W",
            )
        elif book and (self.stats, self.ratings) == (book.stats, book.ratings) and can_boost:
            given = {"armor": self.armor, "player": self.player}
            options = "".join(f" --{key} {quote(str(v))}" for key, v in given.items() if v)
            yield reminder(
                "The player adds +1 to a stat and to a Circle (--boost).",
                f"To add them: {again} +STAT +CIRCLE{options}",
            )

    def join(self, state: State, entry: int) -> list[Event]:
        given = (*(self.stats or (0, 0, 0, 0)), *(self.ratings or (0, 0, 0, 0)))
        numbers: dict[str, int] = dict(zip((*STATS, *CIRCLES), given, strict=True))
        for boost in self.boosts:
            if numbers[boost] >= HIGHEST:
                raise RefusedError(
                    f"A boost cannot take {boost.title()} past +3.",
                    "Boost another, or leave it out.",
                )
            numbers[boost] += 1
        assert self.circle
        return [
            PcJoined(
                id=new_id(state, entry),
                name=self.name,
                armor=self.armor,
                playbook=self.playbook,
                player=self.player,
                circle=self.circle,
                stats={stat: numbers[stat] for stat in STATS},
                ratings={circle: numbers[circle] for circle in CIRCLES},
                status={c: int(c == self.circle) for c in CIRCLES if state.edition == 2},
            )
        ]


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
