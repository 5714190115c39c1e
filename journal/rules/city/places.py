"""Places and factions joining the campaign. They are subjects, just as people are."""

from typing import Annotated, Any

from pydantic import Field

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


class GroupAdded(Joined):
    """A faction with no Size or Strength came into the story, as all do in the first edition."""

    kind, told = "group_added", "A group: {id}[, of <circle>]"
    armor: Quantity = 0
    circle: Circle | None

    def apply(self, state: State) -> None:
        super().apply(state)
        group = Character(self.id, self.name, False, self.circle, sort="faction")
        state.characters[self.id] = group


class Place(NewSubject):
    """Add a place. A Circle move `--on` it uses its Circle."""

    verb = "place"

    def joined(self, state: State, **identity: Any) -> Joined:
        return PlaceAdded(**identity, circle=self.circle)


class Faction(NewSubject):
    """Add a faction. Its Size and Strength run from 1 to 4, and are 1 unless you say. In the
    first edition it is a group, which has no numbers."""

    verb = "faction"
    size: Rank = 1
    strength: Rank = 1
    is_a_group: bool = False

    def joined(self, state: State, **identity: Any) -> Joined:
        if state.edition == 2 and not self.is_a_group:
            return FactionAdded(
                **identity, circle=self.circle, size=self.size, strength=self.strength
            )
        if max(self.size, self.strength) > LOWEST:
            what = "A group" if self.is_a_group else "In the first edition a faction"
            raise RefusedError(f"{what} has no Size or Strength.", "Leave the numbers out.")
        return GroupAdded(**identity, circle=self.circle)
