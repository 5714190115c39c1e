"""A number on a sheet goes up or down. Unlike an override, it stays right after a
correction."""

from collections.abc import Iterator

from journal.domain.command import anyone
from journal.domain.event import Event, SheetEvent, Teller, aside
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import Public, Words
from journal.domain.state import Character, State
from journal.domain.terms import in_words, spelt
from journal.errors import RefusedError
from journal.rules.sheet.fields import FieldSet, is_number, limits, own_field, value_of
from journal.text.matching import quote


class FieldAdjusted(SheetEvent):
    """A number on a sheet changed by this much, within its range."""

    kind = "field_adjusted"
    field: Public
    by: int
    why: Words = ""

    def change(self, character: Character, state: State) -> None:
        if is_number(self.field):
            low, high = limits(character, self.field)
            value = max(low, min(high, value_of(character, self.field) + self.by))
            FieldSet(who=self.who, field=self.field, value=value).change(character, state)

    def tell(self, say: Teller) -> str:
        field = spelt(self.field.removeprefix("stats.").removeprefix("ratings."), say.state.edition)
        way = "rises" if self.by > 0 else "falls"
        return f"{say.name(self.who)}'s {field} {way} by {abs(self.by)}{aside(self.why)}"

    def recount(self, say: Teller) -> str:
        way = "rises" if self.by > 0 else "falls"
        field = in_words(self.field, say.state.edition)
        return f"{say.name(self.who)}'s {field} {way} by {abs(self.by)}{aside(self.why)}"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        yield reminder(f"It is now {value_of(anyone(say.state, self.who), self.field)}.")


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
