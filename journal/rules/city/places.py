"""Places and factions joining the campaign. They are subjects, just as people are."""

from typing import Annotated

from pydantic import Field

from journal.domain.event import Event, Teller
from journal.domain.state import Character, Power, State
from journal.domain.terms import Circle
from journal.errors import RefusedError
from journal.rules.cast.facts import noting
from journal.rules.cast.joining import Described, Joined, claim_name, new_id
from journal.rules.city.factions import HIGHEST, LOWEST

Rank = Annotated[int, Field(ge=LOWEST, le=HIGHEST)]


class PlaceAdded(Joined):
    """A place came into the story."""

    kind = "place_added"
    armor: int = 0
    circle: Circle | None

    def apply(self, state: State) -> None:
        super().apply(state)
        state.characters[self.id] = Character(self.id, self.name, False, self.circle, sort="place")

    def tell(self, say: Teller) -> str:
        return f"A place: {say.name(self.id)}" + (
            f", of {say.word(self.circle)}" if self.circle else ""
        )


class FactionAdded(Joined):
    """A faction came into the story."""

    kind = "faction_added"
    armor: int = 0
    circle: Circle | None
    size: int
    strength: int

    def apply(self, state: State) -> None:
        super().apply(state)
        power = Power(self.size, self.strength)
        state.characters[self.id] = Character(
            self.id, self.name, False, self.circle, sort="faction", power=power
        )

    def tell(self, say: Teller) -> str:
        circle = f"{say.word(self.circle)}, " if self.circle else ""
        return (
            f"A faction: {say.name(self.id)} ({circle}Size {self.size}, Strength {self.strength})"
        )


class Place(Described):
    """Add a place. A Circle move `--on` it uses its Circle."""

    verb = "place"

    def decide(self, state: State, entry: int) -> list[Event]:
        claim_name(state, self.name)
        added = PlaceAdded(
            id=new_id(state, entry), secret=self.secret, name=self.name, circle=self.circle
        )
        return [added, *noting(state, entry, added.id, *self.details())]


class Faction(Described):
    """Add a faction. Its Size and Strength run from 1 to 4, and are 1 unless you say."""

    verb = "faction"
    size: Rank = 1
    strength: Rank = 1

    def decide(self, state: State, entry: int) -> list[Event]:
        if state.edition == 1:
            raise RefusedError(
                "The first edition has no factions of this kind.", "Add the group with `npc`."
            )
        claim_name(state, self.name)
        added = FactionAdded(
            id=new_id(state, entry),
            secret=self.secret,
            name=self.name,
            circle=self.circle,
            size=self.size,
            strength=self.strength,
        )
        return [added, *noting(state, entry, added.id, *self.details())]
