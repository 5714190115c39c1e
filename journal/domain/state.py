"""What the events add up to. It is never the record: folding the history rebuilds it.

A new field needs only its type and its mark: copying, the checkpoint and the masking of names go
by those. Immutable records, such as named tuples, are the cheapest to copy.
"""

import datetime
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from journal.domain import terms
from journal.domain.copying import copier
from journal.domain.dice import Dice
from journal.domain.follow_up import FollowUp
from journal.domain.marks import PUBLIC, GivenName, Person, Public, Thing, Words
from journal.domain.terms import Circle, Edition, Outcome, Scar, Stat, Tier, Until

ModifierKind = Literal["forward", "ongoing", "hold", "penalty"]
Stance = Literal["striving", "maintaining", "collapsing"]
FactSort = Literal["detail", "link", "gear", "asset"]
ThreadSort = Literal["thread", "rumor", "threat"]
DebtState = Literal["open", "called", "honored", "forgiven", "erased"]


class Modifier(NamedTuple):
    id: int  # the entry that granted it
    kind: ModifierKind
    amount: int
    scope: Words | None = None  # a stat, Circle or move; for hold, the pool's name
    when: Words | None = None
    until: Until | None = None
    why: Words = ""
    place: int = 1  # among what that entry granted them


class Injury(NamedTuple):
    tier: Tier
    text: Words
    entry: int


class LastRoll(NamedTuple):
    entry: int
    dice: Dice | None
    modifier: int | None
    total: int | None
    outcome: Outcome
    advanced: bool
    refusing: Thing | None = None  # the Debt, if the roll was a refusal
    session: int = 0  # how many had begun


class Debt(NamedTuple):
    id: Thing
    entry: int
    debtor: Person
    creditor: Person
    reason: Words
    changed: int  # the last entry that touched it
    state: DebtState = "open"
    cornered: bool = False  # a refusal missed: the debtor must honor or forfeit
    asked: Words = ""  # what it was last cashed in for


class Clock(NamedTuple):
    id: Thing
    name: Words
    size: int
    owner: Person | None
    filled: int = 0


class ClockStep(NamedTuple):
    id: Thing
    clock: Thing
    number: int
    text: Words

    @property
    def prose(self) -> str:
        return self.text


class Power(NamedTuple):
    """A faction's numbers."""

    size: int = 1
    strength: int = 1
    recruitment: int = 0
    resources: int = 0
    stance: Stance = "maintaining"


class Fact(NamedTuple):
    """Something known of a subject."""

    id: Thing
    sort: FactSort
    subject: Person
    other: Person | None  # of a link
    key: Words  # of a detail; for an asset, secure or vulnerable
    text: Words


class Thread(NamedTuple):
    id: Thing
    entry: int
    sort: ThreadSort
    session: int | None  # the number of the latest that had begun
    text: Words
    outcome: Words | None = None  # once it is resolved

    @property
    def prose(self) -> str:
        return self.text


class Note(NamedTuple):
    id: Thing
    text: Words

    @property
    def prose(self) -> str:
        return self.text


class LastSession(NamedTuple):
    title: Words
    date: datetime.date


class Offers(NamedTuple):
    author: Public
    offers: tuple[FollowUp, ...]
    taken: tuple[int, ...] = ()  # their numbers, from 1
    by_players: tuple[int, ...] = ()  # those of them that a player took


class Advancement(NamedTuple):
    choice: Public
    text: Words
    corruption: bool
    status: int  # before it, if it raised a Status
    is_home: bool = False  # whether that was in the home Circle


class Picked(NamedTuple):
    """An answer to one of the steps of setting a PC up."""

    step: Words
    is_skipped: bool
    entry: int


@dataclass
class Character:
    """Any subject: a PC, an NPC, a place or a faction. They share one space of names."""

    id: Person
    name: GivenName
    is_pc: bool
    circle: Circle | None
    playbook: Public | None = None
    player: Words | None = None
    state: Literal["active", "dead", "retired"] = "active"
    aliases: tuple[GivenName, ...] = ()
    nicknames: tuple[GivenName, ...] = ()  # the aliases that are no slip or former name
    stats: dict[Stat, int] = field(default_factory=lambda: dict.fromkeys(terms.STATS, 0))
    ratings: dict[Circle, int] = field(default_factory=lambda: dict.fromkeys(terms.CIRCLES, 0))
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
    advancements: tuple[Advancement, ...] = ()
    picked: tuple[Picked, ...] = ()
    moves: tuple[Words, ...] = ()
    advanced: tuple[Public, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    lapsed: tuple[Public, ...] = ()  # what the penalties were for that ended as time last passed
    bonds: tuple[Person, ...] = ()
    pc_since: int = 0  # the entry that made a PC of an NPC
    facts: tuple[Thing, ...] = ()  # an index, which may also list some that are no longer theirs
    last_roll: LastRoll | None = None
    shifted: int | None = None  # how many sessions had begun at their last shift
    sort: Literal["place", "faction"] | None = None
    power: Power | None = None
    hub: Words | None = None  # the one that a place is

    @property
    def kind(self) -> str:
        return self.sort or ("pc" if self.is_pc else "npc")

    @property
    def called(self) -> str:
        if self.sort == "faction" and not self.power:
            return "a group"
        return f"a {self.sort}" if self.sort else "a PC" if self.is_pc else "an NPC"

    def answers_to(self, step: str) -> list[int]:
        """The entry of each pick for a step of setting up."""
        return [one.entry for one in self.picked if one.step == step and not one.is_skipped]

    def has_skipped(self, step: str) -> bool:
        return any(one.step == step and one.is_skipped for one in self.picked)

    def stat(self, stat: Stat) -> int:
        """As the sheet shows it and the dice use it: `stats` has it before any scar."""
        scarred = self.stats[stat] - (terms.SCAR_ON[stat] in self.scars)
        return max(terms.LOWEST, min(terms.OVERRIDE_HIGHEST, scarred))


@dataclass
class State:
    entry: Annotated[int, PUBLIC] = 0  # the entry being applied, or the last one applied
    title: Words = ""
    edition: Annotated[Edition, PUBLIC] = 2
    sessions: Annotated[int, PUBLIC] = 0  # how many have begun
    session_numbers: Annotated[tuple[int, ...], PUBLIC] = ()  # theirs, which only rise
    in_session: Annotated[bool, PUBLIC] = False
    adrift: Annotated[int, PUBLIC] = 0  # the first entry of play since the last session ended
    scene: Words | None = None
    characters: dict[Person, Character] = field(default_factory=dict)
    merged: dict[Person, Person] = field(default_factory=dict)  # a duplicate's id to the kept one's
    debts: dict[Thing, Debt] = field(default_factory=dict)  # open or called, oldest first
    spent: dict[Thing, Debt] = field(default_factory=dict)
    first_held: dict[Thing, Person] = field(default_factory=dict)  # of the Debts handed on
    clocks: dict[Thing, Clock] = field(default_factory=dict)
    steps: dict[Thing, ClockStep] = field(default_factory=dict)  # of those clocks, oldest first
    countdowns: dict[Thing, Thing] = field(default_factory=dict)  # a clock to its threat
    absent: tuple[Person, ...] = ()
    hurt: tuple[Person, ...] = ()  # the PCs who have taken harm in this scene
    options: dict[Public, Public] = field(default_factory=dict)
    offers: dict[int, Offers] = field(default_factory=dict)  # by the entry that made them
    facts: dict[Thing, Fact] = field(default_factory=dict)
    threads: dict[Thing, Thread] = field(default_factory=dict)  # open or not, oldest first
    seen: dict[Person, int] = field(default_factory=dict)  # how many sessions had begun by then
    notes: tuple[Note, ...] = ()  # the latest
    stars: Annotated[tuple[int, ...], PUBLIC] = ()  # the entries that are starred
    last_night: LastSession | None = None
    last_scene: Words | None = None
    labels: tuple[Words, ...] = ()  # moves known only from `roll --move`
    secrets: dict[Thing, int] = field(default_factory=dict)  # an id to the entry that hid it
    revealed: tuple[Thing, ...] = ()
    # What came of a secret, such as a secret faction's asset, with the secrets that it waits on.
    hidden_by: dict[Thing, tuple[Thing, ...]] = field(default_factory=dict)

    @property
    def session(self) -> int | None:
        """The number of the latest session to begin."""
        return self.session_numbers[-1] if self.session_numbers else None

    def present_id(self, who: str) -> str:
        """Theirs, or that of whoever they were merged into."""
        return self.merged.get(who, who)

    def character(self, who: str) -> Character | None:
        return self.characters.get(self.merged.get(who, who))

    def people(self) -> list[Character]:
        return [character for character in self.characters.values() if not character.sort]

    def pcs(self) -> list[Character]:
        return [character for character in self.characters.values() if character.is_pc]

    def active_pcs(self) -> list[Character]:
        return [pc for pc in self.pcs() if pc.state == "active"]

    def hubs(self) -> dict[str, Character]:
        return {place.hub: place for place in self.characters.values() if place.hub}

    def clocks_of(self, thread: Thread) -> list[Clock]:
        return [c for c in self.clocks.values() if self.countdowns.get(c.id) == thread.id]

    def secrets_behind(self, keys: Iterable[str | None]) -> set[str]:
        """Those that must be revealed before the players know of all of these."""
        found: set[str] = set()
        for key in keys:
            if key in self.secrets:
                found.add(key)
            if key in self.hidden_by:
                found.update(self.hidden_by[key])
        return found

    def is_secret(self, *keys: str | None, named: Collection[str] = ()) -> bool:
        """Whether any is. To one who has `named` someone secret, what is theirs is no secret."""
        return bool(self.secrets and self.secrets_behind(keys) - self.secrets_behind(named))

    def replace_secrets(
        self, old: Collection[str], new: Collection[str] = (), *, of: str | None = None
    ) -> None:
        """What waited on the old secrets now waits on the new. With `of`, only that one thing."""
        for key in [of] if of else list(self.hidden_by):
            behind = set(self.hidden_by.get(key, ()))
            if not behind.isdisjoint(old):
                self.hidden_by[key] = tuple(sorted(behind.difference(old).union(new)))
                if not self.hidden_by[key]:
                    del self.hidden_by[key]

    def but(self, **changes: Any) -> "State":
        """With these fields, and sharing all the others. It is `dataclasses.replace`, but quick."""
        other = object.__new__(State)
        other.__dict__ = vars(self) | changes
        return other

    def copy(self) -> "State":
        twin: State = copier(State)(self)
        return twin
