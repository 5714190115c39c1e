"""The city's hubs. Each is a place, and brings moves that any PC can make."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Self

from journal.domain.command import Command, Context, Name, NewName
from journal.domain.event import Event, SheetEvent, Teller
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import Label
from journal.domain.names import holders
from journal.domain.state import Character, State
from journal.errors import RefusedError
from journal.rules.city.places import Place
from journal.text.matching import quote
from journal.text.wording import either


class HubAdded(SheetEvent):
    """A place is one of the city's hubs, whose moves can now be played."""

    kind = "hub_added"
    hub: Label

    def happens_once(self) -> Hashable:
        return self.kind, self.hub

    def change(self, character: Character, state: State) -> None:
        character.hub = self.hub

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} is a hub of the city"


class AddHub(Command):
    """Add a hub to the city, so that its moves can be rolled."""

    verb = "hub"
    hub: Name
    name: NewName | None = None  # of its place

    def prepare(self, context: Context) -> Self:
        if context.state.edition == 1:
            raise RefusedError("The first edition has no hubs.", "Add it with: place NAME")
        key, hub = context.rulebook().hub(self.hub)
        return self.but(hub=key, name=self.name or hub.name)

    def decide(self, state: State, entry: int) -> list[Event]:
        assert self.name
        if known := state.hubs().get(self.hub):
            raise RefusedError(
                f"The city has that hub already: {known.name}.", f"See: moves {quote(self.hub)}"
            )
        place = next(iter(holders(state, self.name)), None)
        if place is None:
            added = Place(name=self.name, secret=self.secret).decide(state, entry)
            return [*added, HubAdded(who=vars(added[0])["id"], hub=self.hub)]
        if place.sort != "place" or place.hub:
            raise RefusedError(
                f"{place.name} is {'another hub' if place.hub else place.called}.",
                "Give the hub a name of its own, with --called NAME.",
            )
        return [HubAdded(who=place.id, hub=self.hub)]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        if moves := [move.name for move in context.rulebook().hub_moves([self.hub]).values()]:
            names = "; ".join(moves) if "," in "".join(moves) else either(moves, "and")
            yield reminder(f"Its moves: {names}.", f"See: moves {quote(self.hub)}")
