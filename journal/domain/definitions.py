"""The form of a move and of a playbook, in our data files and in house rules.

One vocabulary of effects serves them all. docs/playbooks.md explains each key.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, ValidationInfo, model_validator

from journal.domain.follow_up import EMPTY, Data
from journal.domain.marks import Quantity
from journal.domain.terms import (
    LOWEST,
    MAX_STATUS,
    OVERRIDE_HIGHEST,
    Circle,
    Edition,
    Outcome,
    Stat,
    Until,
)
from journal.text.values import MAX_NAME

HOUSE = "house"  # the context in which a table's own file is read
Score = Annotated[int, Field(strict=True, ge=LOWEST, le=OVERRIDE_HIGHEST)]
Scores = tuple[Score, Score, Score, Score]
Amount = Annotated[int, Field(strict=True, ge=0, le=99)]
Step = Annotated[int, Field(strict=True, ge=-99, le=99)]
Rolls = Stat | Circle | Literal["circle", "status", "home-status", "nothing", "size", "strength"]
Takes = Literal[
    "boosts",
    "stats",
    "ratings",
    "moves",
    "powers",
    "basic-move",
    "text",
    "gear",
    "debt",
    "pc",
    "person",
    "place",
    "faction",
    "group",
    "anything",
]
Trigger = Literal[
    "intimacy",
    "session_start",
    "first_session",
    "time_passes",
    "first_harm",
    "scatter",
    "death",
    "retirement",
    "corruption_advance",
]


def _ours_or_a_line(command: Any, info: ValidationInfo) -> Any:
    """A command's fields are no part of the public promise, so house rules cannot name them."""
    if info.context == HOUSE and not isinstance(command, str):
        raise ValueError("expected a line in quotes")
    return command


class Effect(Data):
    """What may follow, as one offer."""

    # To the roll itself
    rolls: Rolls | None = None
    result: Literal["miss", "weak", "strong", "twelve"] | None = None
    advanced: StrictBool = False
    # To a sheet
    bonus: dict[Stat | Literal["cap"], Amount] = EMPTY
    corruption: Step = 0
    harm: Amount = 0
    ap: StrictBool = False
    heal: Amount = 0
    hold: Step = 0
    mod: dict[Literal["forward", "ongoing", "armor"], Step] = EMPTY
    debt: Literal["owes", "owed"] | None = None
    mark: Circle | Literal["theirs"] | None = None
    track: dict[str, Step] = EMPTY
    track_to: dict[str, Amount] = EMPTY
    track_least: dict[str, Amount] = EMPTY
    link: str = ""
    # Any other command, under its words: a house rule's line, or in our files its verb and fields.
    do: dict[
        str, Annotated[str | dict[str, str | Quantity | bool], BeforeValidator(_ours_or_a_line)]
    ] = EMPTY
    note: str = ""
    due: str = ""  # the move that the note is a reminder to roll
    # How
    to: Literal["self", "other"] = "self"
    on: str = ""
    pool: str = ""
    when: str = ""
    until: Until | None = None
    given: str = ""
    optional: StrictBool = False
    mc: StrictBool = False
    choose: tuple["Effect", ...] = ()
    picks: Annotated[int, Field(strict=True, ge=1, le=9)] = 1
    mc_picks: Annotated[int, Field(strict=True, ge=0, le=9)] = 0  # of those
    each: StrictBool = False  # it can be taken again, for each PC who is there
    times: Annotated[int, Field(strict=True, ge=1, le=9)] = 1
    feature: str = ""  # the PC's patron or the like, who is meant unless someone else is named
    aside: StrictBool = False  # as on a follow-up
    unless: str = ""  # a move that takes it away


def _as_list(block: Any) -> Any:
    return [block] if isinstance(block, dict) else block


Block = Annotated[tuple[Effect, ...], BeforeValidator(_as_list)]


class Move(Data):
    name: Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
    editions: tuple[Edition, ...] = (1, 2)
    rolls: Rolls | None = None
    does: str = ""  # how the log tells it: "hits the streets"
    name_1e: str = ""
    also: tuple[str, ...] = ()  # other names that it goes by
    words: str = ""  # other words that find it
    basic: StrictBool = False  # it can be advanced
    own_verb: StrictBool = False  # it is logged by its own verb, not by `roll`
    marks: StrictBool = False  # it marks the Circle that it rolls
    city: Annotated[int, Field(strict=True, ge=0, le=3)] = 0  # the Status that a city move needs
    or_home: StrictBool = False  # with no Circle named, it is the home Circle
    less_theirs: StrictBool = False  # a faction's move takes off the target's number
    debt_bonus: Annotated[int, Field(strict=True, ge=0, le=9)] = 0
    corruption_on: tuple[Outcome, ...] = ()
    reminders: dict[Outcome, str] = EMPTY
    advice: dict[Outcome, str] = EMPTY  # after a reminder, for someone who types
    playbook: str = ""
    hub: str = ""  # it can be played once the city has this hub
    kind: Literal["chosen", "starting", "feature", "corruption", "power", "faction"] = "chosen"
    modifies: tuple[str, ...] = ()  # moves, or stats
    note: str = ""
    always: Block = ()
    use: Block = ()
    miss: Block = ()
    weak: Block = ()
    strong: Block = ()
    hit: Block = ()
    twelve: Block = ()

    def name_in(self, edition: Edition) -> str:
        return self.name_1e if edition == 1 and self.name_1e else self.name

    @property
    def goes_with_a_roll(self) -> bool:
        return bool(self.modifies) and any(effect.rolls or effect.result for effect in self.use)

    def after(self, band: str) -> tuple[Effect, ...]:
        """What follows a roll: a miss, a weak or a strong hit, or twelve or more."""
        if band == "twelve":
            return (*self.hit, *self.strong, *self.twelve)
        return self.miss if band == "miss" else (*self.hit, *getattr(self, band))


class Owing(Data):
    """How many Debts the PC owes someone, and how many that one owes the PC."""

    owes: Annotated[int, Field(strict=True, ge=0, le=9)] = 0
    owed: Annotated[int, Field(strict=True, ge=0, le=9)] = 0


class SetupStep(Owing):
    """One thing that a new PC is asked."""

    ask: Annotated[str, Field(min_length=1)]
    more: str = ""  # what else the player may say of a subject, after its name
    takes: Takes = "text"
    picks: Annotated[int, Field(strict=True, ge=1, le=12)] = 1
    feature: str = ""  # what its link, gear or detail is called
    optional: StrictBool = False
    only_with: str = ""  # a move
    in_a_hub: StrictBool = False
    # For a subject that it brings in
    circle: Circle | None = None
    status: Annotated[int, Field(strict=True, ge=0, le=MAX_STATUS)] | None = None
    size: Annotated[int, Field(strict=True, ge=1, le=4)] = 1
    strength: Annotated[int, Field(strict=True, ge=1, le=4)] = 1
    # For its Debts
    reason: str = ""
    cases: dict[str, Owing] = EMPTY  # where the player's answer decides them

    @model_validator(mode="after")
    def _has_debts_only_with_someone(self) -> Self:
        has_debts = bool(self.owes or self.owed or self.cases)
        if self.takes == "debt" and not has_debts:
            raise ValueError("a debt needs owes, owed or cases")
        if has_debts and self.takes not in ("debt", "person", "pc", "faction", "group"):
            raise ValueError("only a person or a faction can have Debts")
        return self


class Hub(Data):
    name: Annotated[str, Field(min_length=1, max_length=MAX_NAME)]


class Playbook(Data):
    home: Circle
    editions: tuple[Edition, ...] = (1, 2)
    stats: Scores | None = None
    ratings: Scores | None = None
    numbers_for: tuple[Edition, ...] = (1, 2)  # the editions that these numbers belong to
    corruption: str = ""  # its trigger
    intimacy: str = ""  # a reminder, where `on` has nothing to offer
    intimacy_advice: str = ""  # after it, for someone who types
    bonds: StrictBool = False  # its intimacy leaves a bond even under `option bonds wolf`
    tracks: dict[str, Annotated[int, Field(strict=True, ge=1, le=99)]] = EMPTY
    on: dict[Trigger, Block] = EMPTY
    early: tuple[str, ...] = ()
    late: tuple[str, ...] = ()
    setup: dict[str, SetupStep] = EMPTY
    advances_moves: Annotated[int, Field(strict=True, ge=1, le=9)] = 3  # in one `basic-moves` box
