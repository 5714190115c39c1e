"""What the events add up to. It is never the record: folding the history rebuilds it.

The containers hold only immutable values, which is what makes `State.copy` cheap.
"""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from journal._rules.terms import (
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
    scope: str | None = None  # a stat, Circle or move; for hold, the pool's name
    when: str | None = None
    until: Until | None = None
    why: str = ""


class LastRoll(NamedTuple):
    entry: int
    dice: tuple[int, int] | None
    modifier: int | None
    total: int | None
    outcome: Outcome
    advanced: bool
    refusing: str | None  # the Debt, if the roll was a refusal


class Debt(NamedTuple):
    id: str
    entry: int
    debtor: str
    creditor: str
    reason: str
    changed: int  # the last entry that touched it
    state: DebtState = "open"
    cornered: bool = False  # a refusal missed: the debtor must honor or forfeit


class Clock(NamedTuple):
    id: str
    name: str
    size: int
    owner: str | None
    filled: int = 0


@dataclass
class Character:
    id: str
    name: str
    is_pc: bool
    circle: Circle | None
    playbook: str | None = None
    player: str | None = None
    state: Literal["active", "dead", "retired"] = "active"
    aliases: tuple[str, ...] = ()
    stats: dict[Stat, int] = field(default_factory=lambda: dict.fromkeys(STATS, 0))  # unscarred
    ratings: dict[Circle, int] = field(default_factory=lambda: dict.fromkeys(CIRCLES, 0))
    status: dict[Circle, int] = field(default_factory=dict)
    armor: int = 0
    harm: int = 0
    injuries: tuple[tuple[Tier, str], ...] = ()
    scars: tuple[Scar, ...] = ()
    corruption: int = 0
    marks: tuple[Circle, ...] = ()
    advances_taken: int = 0
    advances_pending: int = 0
    corruption_advances_taken: int = 0
    corruption_advances_pending: int = 0
    moves: tuple[str, ...] = ()
    advanced: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    bonds: tuple[str, ...] = ()
    last_roll: LastRoll | None = None

    def stat(self, stat: Stat) -> int:
        """The stat as the sheet shows it and the dice use it."""
        scarred = self.stats[stat] - (SCAR_ON[stat] in self.scars)
        return max(LOWEST, min(OVERRIDE_HIGHEST, scarred))

    def copy(self) -> "Character":
        # `dataclasses.replace` is far slower, and each correction copies the whole cast.
        twin = object.__new__(Character)
        twin.__dict__ = self.__dict__.copy()
        twin.stats, twin.ratings = self.stats.copy(), self.ratings.copy()
        twin.status = self.status.copy()
        return twin


@dataclass
class State:
    entry: int = 0  # the entry being applied, or the last one applied
    title: str = ""
    edition: Edition = 2
    sessions: int = 0
    in_session: bool = False
    scene: str | None = None
    characters: dict[str, Character] = field(default_factory=dict)
    merged: dict[str, str] = field(default_factory=dict)  # a duplicate's id to the kept one's
    debts: dict[str, Debt] = field(default_factory=dict)  # open or called, oldest first
    spent: dict[str, Debt] = field(default_factory=dict)
    clocks: dict[str, Clock] = field(default_factory=dict)
    labels: tuple[str, ...] = ()  # moves known only from `roll --move`
    secrets: dict[str, int] = field(default_factory=dict)  # an id to the entry that hid it
    revealed: tuple[str, ...] = ()

    def character(self, who: str) -> Character | None:
        return self.characters.get(self.merged.get(who, who))

    def pcs(self) -> list[Character]:
        return [character for character in self.characters.values() if character.is_pc]

    def copy(self) -> "State":
        return replace(
            self,
            characters={who: character.copy() for who, character in self.characters.items()},
            merged=dict(self.merged),
            debts=dict(self.debts),
            spent=dict(self.spent),
            clocks=dict(self.clocks),
            secrets=dict(self.secrets),
        )
