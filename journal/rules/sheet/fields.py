"""The fields of a sheet that the story may override or adjust.

FieldSet is the one event of a sheet that stores a total. An adjustment stays right after a
correction.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import model_validator

from journal.domain import terms
from journal.domain.command import anyone
from journal.domain.event import Event, Teller, TrackEvent
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import LABEL, WORDS, Public, Quantity, Words
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, State
from journal.errors import RefusedError, UsageError
from journal.rules.cast.joining import require_status
from journal.rules.sheet.harm import set_harm
from journal.text import values
from journal.text.matching import loose, quote
from journal.text.wording import aside, did_you_mean, either

Value = int | str | tuple[str, ...] | None


def _or_none(read: Callable[[str], str]) -> Callable[[str], str | None]:
    return lambda word: None if loose(word) == "none" else read(word)


def _list_of(read: Callable[[str], str]) -> Callable[[str], tuple[str, ...]]:
    return lambda word: tuple(dict.fromkeys(map(read, values.items(word))))


_COUNTS = [f"{a}.{b}" for a in ("advances", "corruption_advances") for b in ("pending", "taken")]
FIELDS: dict[str, Callable[[str], Value]] = {
    **{f"stats.{stat}": terms.read_score for stat in terms.STATS},
    **{f"ratings.{circle}": terms.read_score for circle in terms.CIRCLES},
    **{f"status.{circle}": terms.read_status for circle in terms.CIRCLES},
    "status": terms.read_status,  # in one's own Circle
    "harm": values.count,
    "armor": values.count,
    "corruption": values.number(0, terms.CORRUPTION_BOXES),
    "circle": _or_none(terms.read_circle),
    "playbook": _or_none(values.name),
    "player": _or_none(values.name),
    "marks": _list_of(terms.read_circle),
    "moves": _list_of(values.name),
    "advanced": _list_of(values.name),
    **dict.fromkeys(_COUNTS, values.count),
}
RANGES = {
    **dict.fromkeys(("stats", "ratings"), (terms.LOWEST, terms.OVERRIDE_HIGHEST)),
    **dict.fromkeys(("harm", "armor", "advances", "corruption_advances"), (0, values.MAX_AMOUNT)),
    "status": (0, terms.MAX_STATUS),
    "corruption": (0, terms.CORRUPTION_BOXES),
}
NPC_FIELDS = ("harm", "armor", "circle", "status")


def unknown_field(word: str) -> UsageError:
    others = [name for name in FIELDS if not name.startswith(("stats", "ratings", "status"))]
    return UsageError(
        f"{values.quoted(word)} is not something that can be set.",
        f"{did_you_mean(word, [*terms.STATS, *terms.CIRCLES, *others])}It takes a stat, a Circle, "
        f"status.CIRCLE, {either(others)}; drive, role or home; a faction's numbers; or a track. "
        "For other keys use `detail`. For scars use `scar` and `heal`.",
    )


def is_number(field: str) -> bool:
    return field.partition(".")[0] in RANGES


def limits(character: Character, field: str) -> tuple[int, int]:
    is_a_track = field == "harm" and character.is_pc
    return (0, terms.HARM_BOXES) if is_a_track else RANGES[field.partition(".")[0]]


def value_of(character: Character, field: str) -> Any:
    group, _, key = field.partition(".")
    if group == "stats":
        return character.stat(terms.read_stat(key))
    if group in ("ratings", "status"):
        return getattr(character, group).get(key or character.circle, 0)
    return getattr(character, field.replace(".", "_"))


class FieldSet(TrackEvent):
    """A field of a sheet was given a value outright."""

    kind = "field_set"
    field: Public
    value: Annotated[Value, WORDS, LABEL]
    why: Words = ""

    @model_validator(mode="after")
    def _fits_its_field(self) -> Self:
        # `apply` must never raise, so a value of the wrong type must not load.
        with suppress(KeyError, UsageError):
            if type(FIELDS[self.field](terms.shown(self.value))) is type(self.value):
                return self
        raise ValueError(f"{self.field} cannot be {self.value!r}")

    def wordless(self) -> Self | None:
        return self.but(why="") if is_number(self.field) or self.field == "marks" else None

    def change(self, character: Character, state: State) -> None:
        group, _, key = self.field.partition(".")
        value: Any = self.value
        if group == "stats":
            if character.stat(stat := terms.read_stat(key)) != value:
                character.stats[stat] = value + (terms.SCAR_ON[stat] in character.scars)
        elif group in ("ratings", "status"):
            if circle := terms.read_circle(key) if key else character.circle:
                getattr(character, group)[circle] = value
        elif group == "harm":
            set_harm(character, value)
        elif group == "circle" and not character.is_pc:
            # An NPC has a Status only in their own Circle, so it moves with them.
            has_status = value and not character.sort and state.edition == 2
            character.status = {value: sum(character.status.values())} if has_status else {}
            character.circle = value
        else:
            setattr(character, self.field.replace(".", "_"), value)

    def tell(self, say: Teller) -> str:
        change = terms.spelt(
            f"{terms.typed_field(self.field)} is now {terms.shown(self.value)}", say.state.edition
        )
        return f"{say.name(self.who)}'s {change}{aside(self.why)}"

    def recount(self, say: Teller) -> str:
        field, value = terms.in_words(self.field, say.state.edition), terms.shown(self.value)
        if self.field in ("circle", "playbook", "marks"):
            value = terms.spelt(value, say.state.edition).title() if self.value else value
        elif self.field.startswith(("stats.", "ratings.")):
            value = f"{self.value:+}"
        return f"{say.name(self.who)}'s {field} is now {value}{aside(self.why)}"


class FieldAdjusted(TrackEvent):
    """A number on a sheet changed by this much, within its range."""

    kind = "field_adjusted"
    field: Public
    by: Quantity
    why: Words = ""

    def change(self, character: Character, state: State) -> None:
        if is_number(self.field):
            low, high = limits(character, self.field)
            value = max(low, min(high, value_of(character, self.field) + self.by))
            FieldSet(who=self.who, field=self.field, value=value).change(character, state)

    def tell(self, say: Teller) -> str:
        field = terms.spelt(terms.typed_field(self.field), say.state.edition)
        return f"{say.name(self.who)}'s {field} {terms.moved(self.by)}{aside(self.why)}"

    def recount(self, say: Teller) -> str:
        field = terms.in_words(self.field, say.state.edition)
        return f"{say.name(self.who)}'s {field} {terms.moved(self.by)}{aside(self.why)}"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        now = value_of(anyone(say.state, self.who), self.field)
        if self.field.startswith(("stats.", "ratings.")):  # two often change in one entry
            trait = terms.title(self.field.partition(".")[2], say.state.edition)
            yield reminder(f"{trait} is now {now:+}.")
        else:
            yield reminder(f"It is now {now}.")


def basic_moves(rulebook: Rulebook, words: tuple[str, ...]) -> tuple[str, ...]:
    basics = [key for key, move in rulebook.moves().items() if move.basic]
    keys = {rulebook.move_key(word) or word: word for word in words}
    for key, word in keys.items():
        if key not in basics:
            raise RefusedError(
                f"{values.quoted(word)} is not a basic move.",
                f"Choose from {either(basics, 'and')}.",
            )
    return tuple(keys)


def own_field(state: State, character: Character, field: str) -> str:
    """The field, if this character has it. A bare `status` is that in their own Circle."""
    if character.sort and field != "circle":
        raise RefusedError(
            f"{character.name} is {character.called}, and has no {field}.",
            "For anything else, use `detail`.",
        )
    if not character.is_pc and field.partition(".")[0] not in NPC_FIELDS:
        raise RefusedError(
            f"{character.name} is an NPC, and has no {field}.",
            f"For an NPC, set {either(NPC_FIELDS)}.",
        )
    if not field.startswith("status"):
        return field
    require_status(state)
    own = f"status.{character.circle}"
    if not character.is_pc and (not character.circle or field not in ("status", own)):
        raise RefusedError(
            f"{character.name} is an NPC, with a Status only in their own Circle.",
            "First give them that Circle: set WHO circle CIRCLE",
        )
    return own if field == "status" else field


def adjusting(state: State, character: Character, field: str, by: int, why: str = "") -> Event:
    field = own_field(state, character, field)
    (low, high), now = limits(character, field), value_of(character, field)
    if not low <= now + by <= high:
        raise RefusedError(
            f"That would take {character.name}'s {field.removeprefix('stats.')} from {now} to "
            f"{now + by}.",
            f"It runs from {low} to {high}. See: sheet {quote(character.name)}",
        )
    return FieldAdjusted(who=character.id, field=field, by=by, why=why)
