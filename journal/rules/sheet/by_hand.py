"""`set` and `adjust`: changing by hand a field of a sheet, or a track."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Self, get_args

from journal.domain.command import CAST, Command, Context, Plan, Secret, Text, Who, Why, anyone
from journal.domain.definitions import Effect
from journal.domain.event import Event
from journal.domain.remarks import ReasonGiven
from journal.domain.state import State
from journal.domain.terms import CIRCLES, HARM_BOXES, read_circle, shown, spelt
from journal.errors import RefusedError, UsageError, either
from journal.language.syntax import Arg, Opt, Phrase
from journal.rules.cast.facts import USUAL_DETAILS, Detail
from journal.rules.city.clocks import Tick, own_clock
from journal.rules.city.factions import POWER_FIELDS, FactionGrew, Number, changing, power_of
from journal.rules.offers.effects import Offering
from journal.rules.sheet.adjustments import adjusting
from journal.rules.sheet.fields import (
    FIELDS,
    RANGES,
    FieldSet,
    basic_moves,
    field_path,
    is_number,
    own_field,
    unknown_field,
    value_of,
)
from journal.text import values
from journal.text.matching import bare, loose, quote

_READERS = FIELDS | POWER_FIELDS | dict.fromkeys(USUAL_DETAILS, values.sentence)


def _read_field(word: str) -> str:
    """Any other word may be the name of a track, which only the campaign can say."""
    if (path := field_path(word)) in _READERS:
        return path
    if not word[:1].isalpha():
        raise unknown_field(word)
    return values.name(word)


def _read_status_of(word: str) -> str:
    return f"status.{read_circle(word)}"


class _ByHand(Command):
    group = CAST
    who: Who
    field: Annotated[
        str,
        Arg("FIELD", _read_field),
        Phrase("_ status", _read_status_of),
        Phrase("status in? _", _read_status_of),
    ]
    track_size: int = 0  # if the field is a track

    def resolve(self, context: Context) -> Self:
        named = super().resolve(context)
        if self.field in _READERS:
            return named
        character = anyone(context.state, named.who)
        if clock := own_clock(context.state, character.id, self.field):
            return named.but(field=clock.name, track_size=clock.size)
        book = context.rulebook().book(character.playbook)
        for name, size in book.tracks.items() if book else ():
            if bare(name) == bare(self.field):
                return named.but(field=name, track_size=size)
        raise unknown_field(self.field)

    def now(self, state: State) -> Any:
        if self.field in POWER_FIELDS:
            return getattr(power_of(anyone(state, self.who), self.field), self.field)
        if not self.track_size:
            return value_of(anyone(state, self.who), self.field)
        clock = own_clock(state, self.who, self.field)
        return clock.filled if clock else 0

    def sequel(self, context: Context, events: Sequence[Event]) -> Plan:
        if not any(
            isinstance(event, FactionGrew) and event.track == "resources" for event in events
        ):
            return {}
        gain = Effect(do={"{who} gains an asset": "asset {who} {text}"})
        return {"": Offering(anyone(context.state, self.who)).add([gain]).offers}

    def ticking(self, state: State, entry: int, by: int) -> list[Event]:
        if not by and own_clock(state, self.who, self.field):
            raise RefusedError(f"{self.field} is already there.", "Nothing needs logging.")
        tick = Tick(name=self.field, owner=self.who, by=by, size=self.track_size)
        return tick.decide(state, entry)


class Set(_ByHand):
    """Make a field of a sheet show a value.

    FIELD is a stat, a Circle (its rating), status.CIRCLE, harm, armor, corruption, circle,
    playbook, player, marks, moves, advanced, advances or corruption_advances with .pending or
    .taken, or a track such as trauma. It is also drive, role or home; or a faction's size,
    strength, recruitment, resources or stance. A list has commas, and `none` is an empty one.
    """

    verb, example = "set", "set Ada armor 1 a borrowed vest"
    value: Annotated[str, Arg("VALUE", values.sentence, rest=True)]
    why: Why = ""
    at_least: Annotated[bool, Opt("--at-least", "Only if the number is now lower.")] = False
    secret: Secret = False
    signed: str = ""  # as typed, if it had a sign

    def tidied(self) -> Self:
        number = re.fullmatch(r"(?:to |= ?)?(\S?\d\S*?),?(?: +(\D.*))?", self.value, re.DOTALL)
        if not is_number(self.field) or not number or (number[2] and self.why):
            return self
        return self.but(value=number[1], why=self.why or number[2] or "")

    def check(self) -> None:
        if self.secret and self.field not in USUAL_DETAILS:
            raise UsageError(
                "Only a drive, role or home can be set in secret.", "Leave out --secret."
            )
        lowest, _ = RANGES.get(self.field.partition(".")[0], (None, None))
        if lowest == 0 and re.fullmatch(r"-\d+", loose(self.value)):
            raise UsageError(
                f"{values.quoted(self.value)} is out of range.",
                f"To lower it by that much: adjust {quote(self.who)} {self.field} {self.value}",
            )
        _READERS.get(self.field, str)(self.value)

    def resolve(self, context: Context) -> Self:
        named = super().resolve(context)
        value: Any = _READERS.get(self.field, values.number(0, named.track_size))(self.value)
        is_signed = isinstance(value, int) and value and loose(self.value)[0] in "+-"
        if value and self.field == "playbook":
            value, _ = context.rulebook().playbook(value, context.state.edition)
        elif self.field == "advanced":
            value = basic_moves(context.rulebook(), value)
        return named.but(value=shown(value), signed=f"{value:+}" if is_signed else "")

    def notices(self, context: Context) -> list[str]:
        if self.field in USUAL_DETAILS:
            return []  # what it was may be secret
        was = spelt(shown(self.now(context.state)), context.state.edition)
        field = self.field.removeprefix("stats.").removeprefix("ratings.")
        name = quote(anyone(context.state, self.who).name)
        change = (
            f" To change it by that much instead: undo, then: adjust {name} {field} {self.signed}"
        )
        return [f"It was {was}.{change if self.signed else ''}"]

    def decide(self, state: State, entry: int) -> list[Event]:
        character = anyone(state, self.who)
        if self.at_least and self.value.isdigit() and self.now(state) >= int(self.value):
            raise RefusedError(f"It is already {self.now(state)}.", "Nothing needs logging.")
        if self.field in USUAL_DETAILS:
            text = "" if loose(self.value) == "none" else self.value
            return Detail(who=self.who, key=self.field, text=text, secret=self.secret).decide(
                state, entry
            )
        if self.field in POWER_FIELDS:
            return changing(
                character, self.field, self.why, to=POWER_FIELDS[self.field](self.value)
            )
        if self.track_size:
            return self.ticking(state, entry, int(self.value) - self.now(state))
        field, value = own_field(state, character, self.field), FIELDS[self.field](self.value)
        if field == "harm" and character.is_pc and values.count(self.value) > HARM_BOXES:
            raise RefusedError("A PC has five harm boxes.", "Give 0 to 5. For a death: die WHO")
        if field == "circle" and value is None:
            if character.is_pc:
                raise RefusedError("A PC always has a home Circle.", f"Use {either(CIRCLES)}.")
            value = "mortalis" if state.edition == 1 else None
        return [FieldSet(who=character.id, field=field, value=value, why=self.why)]


class Adjust(_ByHand):
    """Raise or lower a number on a sheet, or a track. FIELD is as for `set`.

    It only changes the number: for a hit or for corruption gained, use `harm` or `corrupt`.
    """

    verb, example = "adjust", "adjust Ada armor +1 a borrowed vest"
    joiners = "by"
    by: Annotated[int, Arg("N", values.step), Phrase("_", values.with_sign)]
    why: Annotated[Text, Opt("--why", "The reason, for the log.", "TEXT", yields=True)] = ""

    def check(self) -> None:
        values.step(str(self.by))
        if (
            self.field in _READERS
            and not is_number(self.field)
            and self.field not in get_args(Number)
        ):
            raise UsageError(f"{self.field} is not a number.", f"Use: set WHO {self.field} VALUE")

    def decide(self, state: State, entry: int) -> list[Event]:
        if self.field in POWER_FIELDS:
            return changing(anyone(state, self.who), self.field, self.why, by=self.by)
        if self.track_size:
            return [
                *self.ticking(state, entry, self.by),
                *[ReasonGiven(text=self.why)] * bool(self.why),
            ]
        return [adjusting(state, anyone(state, self.who), self.field, self.by, self.why)]
