"""Drafting an entry: deciding a command at some place in the story."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import NamedTuple

from journal.domain.catalog import Catalog
from journal.domain.command import ChoiceDueError, Command, Context, prepared
from journal.domain.dice import Dice
from journal.domain.event import Event
from journal.domain.folding import fold, joined, parts
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.remarks import by_a_player, events_of
from journal.domain.rulebook import Rulebook
from journal.domain.several import Several, commands_in
from journal.domain.size import within_limit
from journal.domain.state import State
from journal.errors import RefusedError, UsageError
from journal.history.following_up import Followed, FollowingUp, LineReader
from journal.history.markers import Marker, RollRevised, Section, slot_of
from journal.history.story import Story
from journal.rules.offers.taking import OffersMade, Take, own_part
from journal.rules.rolls.aid import RollAided
from journal.rules.rolls.events import aided, band_of, roll_in
from journal.rules.story.imports import ImportRows
from journal.rules.story.prep import ImportNotes
from journal.rules.story.sessions import Init, Scene, Session, TimePasses


class Draft(NamedTuple):
    sections: list[Section]
    command: Command | None = None
    reminders: Sequence[FollowUp] = ()
    author: str | None = None  # if it is not the transaction's

    def events(self) -> tuple[Event, ...]:
        parts = (((marker, *events) if marker else events) for marker, events in self.sections)
        return tuple(event for part in parts for event in part)


class Correction(Command):
    """A request about other entries, which is decided on the history and not on the state."""

    can_be_secret = False

    def draft(self, decider: "Decider") -> Draft:
        raise NotImplementedError


@dataclass
class Decider:
    """What one command is decided with."""

    story: Story
    catalog: Catalog
    rulebook: Callable[[], Rulebook]
    throw: Callable[[], Dice]
    read: LineReader
    author: str
    mc: bool
    is_secret: Callable[[Event], bool]  # for its own sake
    player: str | None = None
    is_from_a_file: bool = False
    _earlier: dict[int, State] = field(default_factory=dict)

    @property
    def number(self) -> int:
        return self.story.history.head + 1

    def decide(self, command: Command) -> Draft:
        if isinstance(command, Correction):
            return command.draft(self)
        context = self.context(self.story.state, self.number)
        return self.with_aid(self.play(prepared(command, context), context))

    def context(self, state: State, slot: int) -> Context:
        world = self.rulebook, self.mc, self.throw, date.today()
        return Context(state, self.story.names, slot, *world, self.player, self._known_entries)

    def _known_entries(self) -> Iterator[tuple[int, Event]]:
        story = self.story
        for _, slot in story.history.backwards():
            if not (events := story.history.events(slot)):
                continue
            is_hidden = story.secrets.is_kept(slot) or story.secrets.hides_part(events)
            if self.player is None or not (is_hidden or self.is_secret(events[0])):
                yield slot, events[0]

    def context_at(self, number: int, *, after: bool = False) -> Context:
        """In the past: just before an entry that stands, or just after it."""
        history = self.story.history
        slot = history.standing(number).slot
        if (position := history.position(slot) + after) not in self._earlier:
            self._earlier[position] = self.story.state_at(position)
        return self.context(self._earlier[position], slot)

    def is_tonight(self, context: Context) -> bool:
        """Whether no session has started since, which would have ended its offers."""
        return context.state.sessions == self.story.state.sessions

    def play(
        self,
        command: Command,
        context: Context,
        marker: Marker | None = None,
        *,
        offering: bool = False,
    ) -> Draft:
        """A prepared command's events, under the marker that puts them in the story. Under one, it
        makes no offers unless it is `offering`."""
        if isinstance(command, Several):
            return self._in_turn(command, context, marker, offering)
        events = events_of(command, context.state, context.entry)
        if not isinstance(command, ImportRows | ImportNotes):  # which are held to it piece by piece
            within_limit(events)
        following = FollowingUp(self.catalog, context, self.author, self.read)
        followed = following.of(command, events, offering=offering or not marker)
        return Draft([(marker, (*events, *followed.events))], command, followed.reminders)

    def _in_turn(
        self, several: Several, context: Context, marker: Marker | None, offering: bool
    ) -> Draft:
        """Each part is prepared only when its turn comes, as it may rest on the one before."""
        state = context.state.copy()
        context = context._replace(state=state)
        played: list[Sequence[Event]] = []
        reminders: list[FollowUp] = []
        commands = commands_in(several, self.catalog)
        is_secret = any(command.secret for command in commands)  # all of a line is, or none
        for place, command in enumerate(commands):
            if isinstance(command, _ALONE):
                raise UsageError(
                    f"`{command.verb}` cannot share a line.", "Give it a line of its own."
                )
            try:
                command = prepared(command.but(secret=is_secret and command.can_be_secret), context)
                draft = self.play(command, context, marker, offering=offering)
            except ChoiceDueError as due:
                raise due.inside(partial(several.with_part, place)) from None
            several = several.with_part(place, command.proposed())
            played.append(draft.sections[0][1])
            reminders += draft.reminders
            fold(state, context.entry, played[-1])
        if any(aid.roll == context.entry for aid in _aid_in(joined(played))):
            raise RefusedError(
                "A roll and help with it cannot share a line.", "Log the roll first."
            )
        return Draft([(marker, within_limit(tuple(joined(played))))], several, reminders)

    def with_aid(self, draft: Draft) -> Draft:
        """The draft, with every roll whose help it adds, changes or removes reckoned again."""
        (marker, own), *others = draft.sections
        if not (marker or others or _aid_in(own)):  # as nearly all are
            return draft
        history = self.story.history
        markers = {slot_of(marker, self.number): marker for marker, _ in draft.sections}
        new = dict(zip(markers, (events for _, events in draft.sections), strict=True))
        rolls = {aid.roll for slot in new for aid in _aid_in((*new[slot], *history.events(slot)))}
        rolls |= {slot for slot in new if slot != self.number and _has_a_roll(new[slot])}
        # A helper's roll can be helped in its turn, so a change may run down a chain.
        while rolls:
            roll = rolls.pop()
            position = history.position(roll)
            events = new.get(roll, history.events(roll))
            later = {version.slot: version.events for version in history.live(position + 1)} | new
            given = [aid for e in later.values() for aid in _aid_in(e) if aid.roll == roll]
            some = parts(events)
            for place, amount in _aid_by_part(some, given).items():
                state = self.story.state_at(position)
                fold(state, roll, joined(some[:place]))
                some[place], reminders = self._aided(state, roll, some[place], amount)
                new[roll] = tuple(joined(some))
                draft = draft._replace(reminders=[*draft.reminders, *reminders])
                markers.setdefault(roll, RollRevised(entry=roll))
                rolls |= {aid.roll for aid in _aid_in(events)}
        return draft._replace(sections=[(markers[slot], new[slot]) for slot in new])

    def _aided(self, state: State, slot: int, events: Sequence[Event], amount: int) -> Followed:
        """A roll's entry with this much aid. Its offers change too, unless one was taken."""
        own = aided(state, own_part(events), amount)
        rest = events[len(own_part(events)) :]
        if not rest or not isinstance(made := rest[0], OffersMade):
            return Followed(own, [])
        if band_of(own) == made.band:
            return Followed([*own, *rest], [])
        if (open_now := self.story.state.offers.get(slot)) and open_now.taken:
            text = f"An offer of #{slot} was already taken, so its offers stay as they were."
            return Followed([*own, *rest], [reminder(text)])
        roller = by_a_player(events)  # it is their play, and not the helper's
        context = self.context(state, slot)._replace(player=roller.pc if roller else None)
        following = FollowingUp(self.catalog, context, made.author, self.read)
        followed = following.settle(own, made.offers)
        return Followed([*own, *followed.events], followed.reminders)


_ALONE = (Correction, Several, Init, Session, Scene, TimePasses, Take, ImportRows, ImportNotes)


def _aid_by_part(some: Sequence[Sequence[Event]], given: Sequence[RollAided]) -> dict[int, int]:
    """For each part whose roll has other aid than it should, what it should have."""
    found = ((place, roll) for place, part in enumerate(some) if (roll := roll_in(part)))
    rolls = {roll.who: (place, roll) for place, roll in found}  # help is for a PC's latest
    due = {}
    for place, roll in rolls.values():
        own = (aid for aid in given if len(rolls) == 1 or aid.other == roll.who)
        # An amendment can hand the roll to the helper, and no one helps themselves.
        if (amount := sum(aid.amount for aid in own if aid.who != roll.who)) != roll.aid:
            due[place] = amount
    return due


def _has_a_roll(events: Sequence[Event]) -> bool:
    return any(map(roll_in, parts(events)))


def _aid_in(events: Sequence[Event]) -> list[RollAided]:
    return [event for event in events if type(event) is RollAided]
