"""Places and factions joining the campaign. They are subjects, just as people are."""

from typing import Annotated, Any

from pydantic import Field

from journal.domain.event import Event
from journal.domain.marks import Quantity
from journal.domain.state import Character, Power, State
from journal.domain.terms import Circle
from journal.errors import RefusedError
from journal.rules.cast.joining import Joined, NewSubject
from journal.rules.city.factions import HIGHEST, LOWEST

Rank = Annotated[int, Field(ge=LOWEST, le=HIGHEST)]


class PlaceAdded(Joined):
    """A place came into the story."""

    kind, told = "place_added", "A place: {id}[, of <circle>]"
    armor: Quantity = 0
    circle: Circle | None

    def apply(self, state: State) -> None:
        super().apply(state)
        state.characters[self.id] = Character(self.id, self.name, False, self.circle, sort="place")


class FactionAdded(Joined):
    """A faction came into the story."""

    kind, told = "faction_added", "A faction: {id} ([<circle>, ]Size {size}, Strength {strength})"
    armor: Quantity = 0
    circle: Circle | None
    size: Quantity
    strength: Quantity

    def apply(self, state: State) -> None:
        super().apply(state)
        power = Power(self.size, self.strength)
        state.characters[self.id] = Character(
            self.id, self.name, False, self.circle, sort="faction", power=power
        )


class Place(NewSubject):
    """Add a place. A Circle move `--on` it uses its Circle."""

    verb = "place"

    def joined(self, state: State, **identity: Any) -> Joined:
        return PlaceAdded(**identity, circle=self.circle)


class Faction(NewSubject):
    """Add a faction. Its Size and Strength run from 1 to 4, and are 1 unless you say."""

    verb = "faction"
    size: Rank = 1
    strength: Rank = 1

    def join(self, state: State, entry: int) -> list[Event]:
        if state.edition == 1:
            raise RefusedError(
                "The first edition has no factions of this kind.", "Add the group with `npc`."
            )
        return super().join(state, entry)

    def joined(self, state: State, **identity: Any) -> Joined:
        return FactionAdded(**identity, circle=self.circle, size=self.size, strength=self.strength)
