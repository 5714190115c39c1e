"""Drafting an entry: deciding a command at some place in the story."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from journal.domain.catalog import Catalog
from journal.domain.command import HISTORY, Command, Context
from journal.domain.dice import Dice
from journal.domain.event import Event
from journal.domain.rulebook import Rulebook
from journal.domain.state import State
from journal.errors import RefusedError, UsageError
from journal.history.markers import EntryInserted, Marker, RollRevised, Section
from journal.history.story import Story
from journal.language.parser import ParsedLine
from journal.language.syntax import Verb
from journal.rules.aid import RollAided
from journal.rules.rolling import aided, roll_in
from journal.rules.sessions import Init


class Draft(NamedTuple):
    sections: list[Section]
    command: Command | None = None
    notices: Sequence[str] = ()

    def events(self) -> tuple[Event, ...]:
        parts = (((marker, *events) if marker else events) for marker, events in self.sections)
        return tuple(event for part in parts for event in part)


class Correction(Verb):
    """A request about other entries. The command inside it is resolved at its place in the past."""

    group, appends = HISTORY, True

    def draft(self, decider: "Decider") -> Draft:
        raise NotImplementedError


class Decider(NamedTuple):
    """What one line is decided with."""

    story: Story
    catalog: Catalog
    rulebook: Callable[[], Rulebook]
    throw: Callable[[], Dice]
    author: str
    line: ParsedLine
    is_secret: Callable[[Event], bool]  # for its own sake

    @property
    def number(self) -> int:
        return self.story.history.head + 1

    def resolve(self, verb: Verb) -> Command | Correction:
        if not isinstance(verb, Command | Correction):
            raise UsageError(f"`{verb.verb}` logs nothing.", "Give a command of play.")
        if self.number == 1 and not isinstance(verb, Init):
            raise RefusedError("The campaign has not begun.", "Start with: init TITLE")
        if isinstance(verb, Correction):
            return verb
        return verb.resolve(self.context(self.story.state, self.number))

    def decide(self, request: Command | Correction) -> Draft:
        if isinstance(request, Correction):
            return request.draft(self)
        return self.with_aid(self.play(request, self.context(self.story.state, self.number), None))

    def context(self, state: State, slot: int) -> Context:
        story = self.story
        return Context(
            state,
            story.state,
            slot,
            self.rulebook,
            self.throw,
            date.today(),
            lambda: story.history.number("last"),
            self.line.mc,
        )

    def play(self, command: Command, context: Context, marker: Marker | None) -> Draft:
        """A resolved command's events, under the marker that puts them in the story."""
        if self.line.answers:
            command = command.but(**self.line.answers)
        events = tuple(command.decide(context.state, context.entry))
        return Draft([(marker, events)], command, command.notices(context))

    def with_aid(self, draft: Draft) -> Draft:
        """The draft, with every roll whose help it adds, changes or removes reckoned again."""
        history = self.story.history
        markers = {
            self.number
            if marker is None or isinstance(marker, EntryInserted)
            else marker.entry: marker
            for marker, _ in draft.sections
        }
        new = dict(zip(markers, (events for _, events in draft.sections), strict=True))
        rolls = {aid.roll for slot in new for aid in _aid_in((*new[slot], *history.events(slot)))}
        rolls |= {slot for slot in new if slot != self.number and roll_in(new[slot])}
        # A helper's roll can be helped in its turn, so a change may run down a chain.
        while rolls:
            roll = rolls.pop()
            position = history.position(roll)
            events = new.get(roll, history.events(roll))
            later = {version.slot: version.events for version in history.live(position + 1)} | new
            rolled = roll_in(events)
            given = [aid for e in later.values() for aid in _aid_in(e) if aid.roll == roll]
            # An amendment can hand the roll to the helper, and no one helps themselves.
            amount = sum(aid.amount for aid in given if rolled and aid.who != rolled.who)
            if rolled and rolled.aid != amount:
                new[roll] = tuple(aided(self.story.state_at(position), events, amount))
                markers.setdefault(roll, RollRevised(entry=roll))
                rolls |= {aid.roll for aid in _aid_in(events)}
        return draft._replace(sections=[(markers[slot], new[slot]) for slot in new])


def _aid_in(events: Sequence[Event]) -> list[RollAided]:
    return [event for event in events if type(event) is RollAided]
