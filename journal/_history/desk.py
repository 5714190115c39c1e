"""Drafting an entry: deciding a command at some place in the story."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from journal._history.markers import EntryInserted, RollRevised, Section
from journal._history.story import Story
from journal._rules.aid import RollAided
from journal._rules.command import Command, Context
from journal._rules.dice import aided, roll_in
from journal._rules.event import Event
from journal._rules.rulebook import Rulebook
from journal._rules.state import State


class Draft(NamedTuple):
    sections: list[Section]
    command: Command | None = None
    notices: Sequence[str] = ()

    def events(self) -> tuple[Event, ...]:
        parts = (((marker, *events) if marker else events) for marker, events in self.sections)
        return tuple(event for part in parts for event in part)


class Desk(NamedTuple):
    """What one request is decided with."""

    story: Story
    rulebook: Callable[[], Rulebook]
    throw: Callable[[], tuple[int, int]]
    author: str
    mc: bool
    answers: Mapping[str, Any]  # to a question that the same request raised before

    @property
    def number(self) -> int:
        return self.story.history.head + 1

    def decide(
        self, command: Command, state: State, slot: int, *, resolved: bool = False
    ) -> tuple[Command, tuple[Event, ...], list[str]]:
        story = self.story
        context = Context(
            state,
            story.state,
            slot,
            self.rulebook,
            self.throw,
            date.today(),
            lambda: story.history.number("last"),
            self.mc,
        )
        if not resolved:
            command = command.resolve(context)
        if self.answers:
            command = command.but(**self.answers)
        return command, tuple(command.decide(state, slot)), command.notices(context)

    def play(self, command: Command) -> Draft:
        command, events, notices = self.decide(command, self.story.state, self.number)
        return Draft([(None, events)], command, notices)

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
            later = {beat.slot: beat.events for beat in history.beats(position + 1)} | new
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
