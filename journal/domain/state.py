"""What the events add up to. It is never the record: folding the history rebuilds it.

A new field needs only its type and its mark: copying, the checkpoint and the secret filter go by
those. Immutable records, such as named tuples, are the cheapest to copy.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from journal.domain.copying import copier
from journal.domain.marks import PUBLIC, GivenName, Person, Public, Thing, Words
from journal.domain.terms import (
    CIRCLES,
    LOWEST,
    OVERRIDE_HIGHEST,
    SCAR_ON,
    STATS,
    Circle,
    Edition,
    Outcome,
    Scar,
    Stat,
    Tier,
    Until,
)

ModifierKind = Literal["forward", "ongoing", "hold", "penalty"]
DebtState = Literal["open", "called", "honored", "forgiven", "erased"]


class Modifier(NamedTuple):
    id: int  # the entry that granted it
    kind: ModifierKind
    amount: int
    scope: Words | None = None  # a stat, Circle or move; for hold, the pool's name
    when: Words | None = None
    until: Until | None = None
    why: Words = ""


class Injury(NamedTuple):
    tier: Tier
    text: Words


class LastRoll(NamedTuple):
    entry: int
    dice: tuple[int, int] | None
    modifier: int | None
    total: int | None
    outcome: Outcome
    advanced: bool
    refusing: Thing | None = None  # the Debt, if the roll was a refusal


class Debt(NamedTuple):
    id: Thing
    entry: int
    debtor: Person
    creditor: Person
    reason: Words
    changed: int  # the last entry that touched it
    state: DebtState = "open"
    cornered: bool = False  # a refusal missed: the debtor must honor or forfeit


class Clock(NamedTuple):
    id: Thing
    name: Words
    size: int
    owner: Person | None
    filled: int = 0


@dataclass
class Character:
    id: Person
    name: GivenName
    is_pc: bool
    circle: Circle | None
    playbook: Public | None = None
    player: Words | None = None
    state: Literal["active", "dead", "retired"] = "active"
    aliases: tuple[GivenName, ...] = ()
    stats: dict[Stat, int] = field(default_factory=lambda: dict.fromkeys(STATS, 0))  # unscarred
    ratings: dict[Circle, int] = field(default_factory=lambda: dict.fromkeys(CIRCLES, 0))
    status: dict[Circle, int] = field(default_factory=dict)
    armor: int = 0
    harm: int = 0
    injuries: tuple[Injury, ...] = ()
    scars: tuple[Scar, ...] = ()
    corruption: int = 0
    marks: tuple[Circle, ...] = ()
    advances_taken: int = 0
    advances_pending: int = 0
    corruption_advances_taken: int = 0
    corruption_advances_pending: int = 0
    moves: tuple[Words, ...] = ()
    advanced: tuple[Public, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    bonds: tuple[Person, ...] = ()
    last_roll: LastRoll | None = None

    def stat(self, stat: Stat) -> int:
        """The stat as the sheet shows it and the dice use it."""
        scarred = self.stats[stat] - (SCAR_ON[stat] in self.scars)
        return max(LOWEST, min(OVERRIDE_HIGHEST, scarred))


@dataclass
class State:
    entry: Annotated[int, PUBLIC] = 0  # the entry being applied, or the last one applied
    title: Words = ""
    edition: Annotated[Edition, PUBLIC] = 2
    sessions: Annotated[int, PUBLIC] = 0
    in_session: Annotated[bool, PUBLIC] = False
    scene: Words | None = None
    characters: dict[Person, Character] = field(default_factory=dict)
    merged: dict[Person, Person] = field(default_factory=dict)  # a duplicate's id to the kept one's
    debts: dict[Thing, Debt] = field(default_factory=dict)  # open or called, oldest first
    spent: dict[Thing, Debt] = field(default_factory=dict)
    first_held: dict[Thing, Person] = field(default_factory=dict)  # of the Debts handed on
    clocks: dict[Thing, Clock] = field(default_factory=dict)
    labels: tuple[Words, ...] = ()  # moves known only from `roll --move`
    secrets: dict[Thing, int] = field(default_factory=dict)  # an id to the entry that hid it
    revealed: tuple[Thing, ...] = ()

    def character(self, who: str) -> Character | None:
        return self.characters.get(self.merged.get(who, who))

    def pcs(self) -> list[Character]:
        return [character for character in self.characters.values() if character.is_pc]

    def copy(self) -> "State":
        twin: State = copier(State)(self)
        return twin
