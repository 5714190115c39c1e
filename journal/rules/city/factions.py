"""A faction's Size and Strength, the tracks that raise them, and its stance."""

from collections.abc import Iterator
from typing import Any, Literal, get_args

from journal.domain.event import Event, SheetEvent, Teller
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import Quantity, Words
from journal.domain.state import Character, Power, Stance, State
from journal.domain.terms import moved
from journal.errors import RefusedError
from journal.text import values
from journal.text.wording import aside

BOXES, LOWEST, HIGHEST = 3, 1, 4
Number = Literal["size", "strength", "recruitment", "resources"]
Track = Literal["recruitment", "resources"]
RAISES: dict[str, str] = {"recruitment": "size", "resources": "strength"}
read_power = values.number(LOWEST, HIGHEST)
POWER_FIELDS: dict[str, values.Reader] = {
    **dict.fromkeys(RAISES.values(), read_power),
    **dict.fromkeys(RAISES, values.number(0, BOXES)),
    "stance": values.choice("a stance", *get_args(Stance)),
}


def _with(power: Power, field: str, value: Any) -> Power:
    if field in RAISES.values():
        value = max(LOWEST, min(HIGHEST, value))
        if value < getattr(power, field):  # losing it clears the track toward the next
            power = power._replace(**{t: 0 for t, raised in RAISES.items() if raised == field})  # type: ignore[arg-type]
    return power._replace(**{field: max(0, value) if field in RAISES else value})


class FactionAdjusted(SheetEvent):
    """One of a faction's numbers changed by this much."""

    kind = "faction_adjusted"
    field: Number
    by: Quantity
    why: Words = ""

    def change(self, character: Character, state: State) -> None:
        if power := character.power:
            character.power = _with(power, self.field, getattr(power, self.field) + self.by)

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)}'s {self.field.title()} {moved(self.by)}{aside(self.why)}"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        if (faction := say.state.character(self.who)) and faction.power:
            yield reminder(f"It is now {getattr(faction.power, self.field)}.")


class FactionSet(SheetEvent):
    """One of a faction's numbers, or its stance, was given outright."""

    kind, told = "faction_set", "{who}'s <field> is now {value}[ ({why})]"
    field: Literal[Number, "stance"]
    value: Quantity | Stance
    why: Words = ""

    def change(self, character: Character, state: State) -> None:
        if character.sort == "faction" and isinstance(self.value, str) == (self.field == "stance"):
            character.power = _with(character.power or Power(), self.field, self.value)


class FactionGrew(SheetEvent):
    """A full track cleared, and Size or Strength rose by 1, to at most 4."""

    kind, matters = "faction_grew", ("who", "track")
    track: Track

    def change(self, character: Character, state: State) -> None:
        if power := character.power:
            power = _with(power, self.track, getattr(power, self.track) - BOXES)
            raised = RAISES[self.track]
            character.power = _with(power, raised, getattr(power, raised) + 1)

    def tell(self, say: Teller) -> str:
        raised = RAISES[self.track].title()
        return f"{say.name(self.who)} fills its {self.track}, and gains {raised}"


def power_of(state: State, character: Character, field: str) -> Power:
    """In the second edition, a group's numbers start from those of a new faction."""
    if character.power:
        return character.power
    if character.sort == "faction" and state.edition == 2:
        return Power()
    way_out = "For anything else, use `detail`." if state.edition == 1 else "Name a faction."
    raise RefusedError(f"{character.name} is {character.called}, and has no {field}.", way_out)


def changing(
    state: State, faction: Character, field: Any, why: str, *, by: int = 0, to: Any = None
) -> list[Event]:
    now = getattr(power_of(state, faction, field), field)
    value = now + by if to is None else to
    if value < 0 if field in RAISES else field != "stance" and not LOWEST <= value <= HIGHEST:
        span = f"0 to {BOXES}" if field in RAISES else f"{LOWEST} to {HIGHEST}"
        raise RefusedError(
            f"That would take {faction.name}'s {field.title()} from {now} to {value}.",
            f"It runs from {span}. For a faction that is failing: set FACTION stance collapsing",
        )
    to = value if faction.power is None else to  # only `FactionSet` gives a group its numbers
    change = (
        FactionAdjusted(who=faction.id, field=field, by=by, why=why)
        if to is None
        else FactionSet(who=faction.id, field=field, value=to, why=why)
    )
    filled = value // BOXES if field in RAISES else 0
    return [change, *(FactionGrew(who=faction.id, track=field) for _ in range(filled))]


def faction_parts(faction: Character, rolls: str, rival: Character | None) -> dict[str, int]:
    """What a faction adds to the dice. A `rival`'s number is taken off."""
    if rolls not in RAISES.values():
        return {}
    parts = {rolls.title(): getattr(faction.power, rolls)}
    if rival and rival.power:
        parts[f"their {rolls.title()}"] = -getattr(rival.power, rolls)
    return parts
