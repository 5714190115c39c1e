"""`set` and `adjust`: changing by hand a field of a sheet, or a track."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self, get_args

from journal.domain.command import Command, Context, Name, Sentence, Step, Text, anyone, without
from journal.domain.definitions import Effect
from journal.domain.event import Event
from journal.domain.follow_up import FollowUp, propose, reminder
from journal.domain.marks import LABEL, Person, Quantity
from journal.domain.remarks import ReasonGiven
from journal.domain.state import Clock, State
from journal.domain.terms import CIRCLES, HARM_BOXES, field_path, shown, spelt, typed_field
from journal.errors import RefusedError, UsageError
from journal.rules.cast.facts import USUAL_DETAILS, Detail
from journal.rules.city.clocks import ChangeClock
from journal.rules.city.factions import POWER_FIELDS, FactionGrew, Number, changing, power_of
from journal.rules.offers.effects import Offering
from journal.rules.sheet import fields
from journal.text import values
from journal.text.matching import bare, loose
from journal.text.wording import either

READERS = fields.FIELDS | POWER_FIELDS | dict.fromkeys(USUAL_DETAILS, values.sentence)


class _ByHand(Command):
    who: Person
    field: Name
    why: Text = ""
    track_size: Quantity = 0  # if the field is a track
    is_public: bool = False  # a playbook's track, which no secret clock can stand in for

    def prepare(self, context: Context) -> Self:
        if (path := field_path(self.field)) in READERS:
            return self.but(field=path)
        book = context.rulebook().book(anyone(context.state, self.who).playbook)
        tracks = [one for one in (book.tracks if book else ()) if bare(one) == bare(self.field)]
        known = self.but(is_public=bool(tracks) and not (self.secret or context.mc))
        if clock := known._clock(context.state):
            return known.but(field=clock.name, track_size=clock.size)
        if book and tracks:
            return known.but(field=tracks[0], track_size=book.tracks[tracks[0]])
        raise fields.unknown_field(self.field)

    def _is_a_number(self) -> bool:
        is_a_track = self.field not in READERS
        return is_a_track or fields.is_number(self.field) or self.field in get_args(Number)

    def now(self, state: State) -> Any:
        if self.field in POWER_FIELDS:
            return getattr(power_of(state, anyone(state, self.who), self.field), self.field)
        if not self.track_size:
            return fields.value_of(anyone(state, self.who), self.field)
        clock = self._clock(state)
        return clock.filled if clock else 0

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        if any(isinstance(event, FactionGrew) and event.track == "resources" for event in events):
            gain = {"verb": "asset", "who": "{who}", "text": "{text}"}
            effect = Effect.model_validate({"do": {"{who} gains an asset": gain}})
            yield from Offering(anyone(context.state, self.who)).add([effect]).follow_ups

    def ticking(self, state: State, entry: int, by: int) -> list[Event]:
        if not by and self._clock(state):
            raise RefusedError(f"{self.field} is already there.", "Nothing needs logging.")
        return self.with_why(self._tick().but(by=by, size=self.track_size).decide(state, entry))

    def with_why(self, events: list[Event]) -> list[Event]:
        """For events that have no place for a reason."""
        return [*events, ReasonGiven(text=self.why)] if self.why else events

    def _tick(self) -> ChangeClock:
        return ChangeClock(
            name=self.field, owner=self.who, secret=self.secret, is_public=self.is_public
        )

    def _clock(self, state: State) -> Clock | None:
        own = (clock for clock in self._tick().in_reach(state) if clock.owner == self.who)
        return next((clock for clock in own if bare(clock.name) == bare(self.field)), None)


class Set(_ByHand):
    """Change anything on a sheet by hand."""

    verb = "set"
    upcasters = (without("signed"),)
    value: Annotated[Sentence, LABEL]
    at_least: bool = False

    def check(self) -> None:
        lowest, _ = fields.RANGES.get(self.field.partition(".")[0], (None, None))
        if lowest == 0 and re.fullmatch(r"-\d+", loose(self.value)):
            raise UsageError(
                f"{values.quoted(self.value)} is out of range.",
                f"To lower it by that much: set WHO {self.field} --by {self.value}",
            )
        READERS.get(self.field, str)(self.value)

    def prepare(self, context: Context) -> Self:
        known = super().prepare(context)
        value: Any = READERS.get(known.field, values.number(0, known.track_size))(self.value)
        if value and self.field == "playbook":
            value, _ = context.rulebook().playbook(value, context.state.edition)
        elif self.field == "advanced":
            value = fields.basic_moves(context.rulebook(), value)
        elif isinstance(value, int) and value and loose(self.value)[0] in "+-":
            value = f"{value:+}"  # the sign is kept, as it may have been meant for `adjust`
        return known.but(value=shown(value))

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        yield from super().follow_ups(context, events)
        if self.field in USUAL_DETAILS:
            return  # what it was may be secret
        was = f"It was {spelt(shown(self.now(context.state)), context.state.edition)}."
        if re.fullmatch(r"[+-]\d+", self.value):
            adjust = propose(
                "adjust", who=self.who, field=typed_field(self.field), by=int(self.value)
            )
            yield reminder(was, "To change it by that much instead: undo, then: {0}", adjust)
        else:
            yield reminder(was)

    def decide(self, state: State, entry: int) -> list[Event]:
        character = anyone(state, self.who)
        is_a_floor = self.at_least and self.value.lstrip("+").isdigit()
        if is_a_floor and self._is_a_number() and self.now(state) >= int(self.value):
            raise RefusedError(f"It is already {self.now(state)}.", "Nothing needs logging.")
        if self.field in USUAL_DETAILS:
            text = "" if loose(self.value) == "none" else self.value
            detail = Detail(who=self.who, key=self.field, text=text, secret=self.secret)
            return self.with_why(detail.decide(state, entry))
        if read := POWER_FIELDS.get(self.field):
            return changing(state, character, self.field, self.why, to=read(self.value))
        if self.track_size:
            return self.ticking(state, entry, int(self.value) - self.now(state))
        field = fields.own_field(state, character, self.field)
        value = fields.FIELDS[self.field](self.value)
        if field == "harm" and character.is_pc and values.count(self.value) > HARM_BOXES:
            raise RefusedError("A PC has five harm boxes.", "Give 0 to 5. For a death: die WHO")
        if field == "circle" and value is None:
            if character.is_pc:
                raise RefusedError("A PC always has a home Circle.", f"Use {either(CIRCLES)}.")
            value = "mortalis" if state.edition == 1 else None
        return [fields.FieldSet(who=character.id, field=field, value=value, why=self.why)]


class Adjust(_ByHand):
    """Raise or lower a number on a sheet, or a track. FIELD is as for `set`."""

    verb = "adjust"
    by: Step

    def check(self) -> None:
        if not self._is_a_number():
            raise UsageError(f"{self.field} is not a number.", f"Use: set WHO {self.field} VALUE")

    def decide(self, state: State, entry: int) -> list[Event]:
        if self.field in POWER_FIELDS:
            return changing(state, anyone(state, self.who), self.field, self.why, by=self.by)
        if self.track_size:
            return self.ticking(state, entry, self.by)
        return [fields.adjusting(state, anyone(state, self.who), self.field, self.by, self.why)]
