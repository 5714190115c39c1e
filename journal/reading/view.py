"""All that a projection may see: the history as corrected, with the secrets taken out.

Nothing unfiltered leaves a `View`, so a projection cannot forget about secrets or corrections.
"""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import accumulate, pairwise, starmap
from typing import NamedTuple, TypeVar, cast

from journal.domain.event import Event
from journal.domain.folding import fold
from journal.domain.state import State
from journal.errors import RefusedError, UsageError
from journal.history.slot import EntryVersion
from journal.reading.hidden import Hidden, hidden_in
from journal.reading.log import LogRow, Signature, audit_rows, signature, story_rows
from journal.reading.moments import (
    Bounds,
    Chapter,
    Moment,
    bounds_of,
    frame_of,
    moments_of,
    start_of_chapter,
    start_of_latest,
)
from journal.reading.past_offers import PastOffer, past_offers
from journal.reading.present import Present
from journal.reading.tracks import Tracked, Tracks, tracked
from journal.reading.walk import Walk
from journal.rules.cast.identity import merge
from journal.rules.story.sessions import SessionEnded
from journal.text.values import EntryRef

E = TypeVar("E", bound=Event)


class _When(NamedTuple):
    logged: int | None  # the latest entry that counts, if later corrections do not
    stop: int  # a position in today's story
    is_over: bool  # it is the end of a session, and another has begun since


class View(Present):
    _when: _When | None = None
    _start = 0  # the position in the story from which its past is in view
    _stop: int | None = None  # and that at which its present is, if not at the end

    def _from(self, position: int) -> "View":
        later = View(self._repository, mc=self.mc, story=self._story)
        later._start, later.state = position, self.state
        return later

    def latest(self, count: int) -> "View":
        """A view whose past is only its last so many entries, and costs only as much."""
        return self._from(start_of_latest(self._secrets, count))

    def last_moments(self, count: int) -> list[Moment]:
        """Up to this view's present, which may be in the past."""
        return (self if self._when else self.latest(count)).moments[-count:]

    def backwards(self) -> Iterator[Moment]:
        """The present story, the latest first, read only as far as it is wanted. Its moments have
        no session or scene."""
        moments = (self._moment(slot) for _, slot in self._story.history.backwards())
        return (moment for moment in moments if moment.events)

    def _moment(self, slot: int) -> Moment:
        return Moment(slot, None, None, self._secrets.events(self._story.history.events(slot)))

    def chapter(self, session: int | None = None) -> Chapter:
        """One session's, or the latest's."""
        session = self.state.session if session is None else session
        if session is None:
            return next(self.chapters())
        later = self._from(start_of_chapter(self._secrets.story, session))
        # An end whose start was struck ends no session, and so is no bound.
        is_enough = min(later._bounds, default=session) < session or not later._start
        return next((later if is_enough else self).chapters(session))

    def own_latest(self, pc: str) -> Moment | None:
        """What `undo` would take back for this PC's player."""
        slot = next(self._story.own_entries(pc), None)
        return None if slot is None else self._moment(slot)

    def at(
        self, entry: EntryRef | None = None, session: int | None = None, *, as_logged: bool = False
    ) -> "View":
        """A view in which things stand as they did after an entry or a session: as now corrected,
        or as the table saw it."""
        if entry is not None and session is not None:
            raise UsageError("--at and --session do not go together.", "Give one of them.")
        if entry is None and session is None:
            return self
        if entry is None:
            last, number = self._end_of(session or 0)
        else:
            last = number = self._story.history.number(entry)
        is_over = session not in (None, self.state.session)
        return self._then(
            _When(number if as_logged else None, self._story.history.span(last)[1], is_over)
        )

    def for_the_players(self) -> "View":
        """The same moment, without the secrets."""
        theirs = View(self._repository)
        return theirs._then(self._when) if self._when else theirs

    def _then(self, when: _When) -> "View":
        story = self._story.as_logged(when.logged) if when.logged else self._story
        then = View(self._repository, mc=self.mc, story=story)
        then._when, then._today = when, self.state
        stop = story.history.length if when.logged else when.stop
        then._unmasked = state = then._secrets.story.state_at(stop)
        if when.is_over:
            _close(state)
        if when.logged:
            then.state = then._secrets.state(state)
            return then
        for who, one in state.characters.items():
            if (now := self.state.characters.get(who)) and now.name != one.name:
                one.aliases += (one.name,)
        then._stop, then.state, then._merges = stop, self._past(state), self._merges
        return then

    def _past(self, state: State) -> State:
        """A state of our own from earlier in the story, filtered, and under today's names."""
        merge(state, self._merges)
        for who, character in state.characters.items():
            if now := self.state.characters.get(who):
                character.name = now.name
        return self._secrets.state(state)

    @cached_property
    def _merges(self) -> dict[str, str]:
        return self.state.merged

    def _end_of(self, session: int) -> tuple[int, int]:
        """A session's last entry in the story, and the last one typed before it was over."""
        self.check_session(session)
        story, stop = self._told, self._bounds[session].downtime
        last, version = story[stop - 1]
        if last.session is None or frame_of(version.events) is SessionEnded:
            return last.entry, last.entry
        return last.entry, story[stop][0].entry - 1 if stop < len(story) else self.head

    @cached_property
    def _bounds(self) -> dict[int, Bounds]:
        return bounds_of(self._told, self._secrets.players.hides_any_part)

    def chapters(self, only: int | None = None) -> Iterator[Chapter]:
        """The story by sessions, or `only` one of them."""
        story, state, at, first = self._told, self._before.copy(), 0, 0

        def shown(start: int, stop: int) -> list[Moment]:
            return [moment for moment, _ in story[start:stop] if moment.events]

        def state_before(place: int, *, is_over: bool) -> State:
            nonlocal at
            for _, version in story[at:place]:
                fold(state, version.slot, version.events)
            at, seen = place, state.but(spent={}, hidden_by={}, seen={}, offers={}).copy()
            if is_over:
                _close(seen)
            return self._past(seen)

        if not self._bounds:
            yield Chapter(None, [], shown(0, len(story)), [], [], State(), self.state)
        end = None
        for session, (play, wrap_up, downtime) in self._bounds.items():
            if only in (None, session):
                is_latest = session == self.state.session
                stop = len(story) if is_latest else downtime
                parts = starmap(shown, pairwise((first, play, wrap_up, downtime, stop)))
                before, played, wrapped, after = parts
                start = end or state_before(first or play, is_over=True)
                end = state_before(downtime, is_over=not is_latest)
                _share_the_unchanged(start, end)
                yield Chapter(session, before, played, wrapped, after, start, end)
            first = downtime

    def chapter_ends(self) -> dict[int, int]:
        """For each session, how many `moments` there are up to the end of its wrap-up."""
        counts = [0, *accumulate(bool(moment.events) for moment, _ in self._told)]
        return {session: counts[bounds.downtime] for session, bounds in self._bounds.items()}

    def between(self, first: EntryRef | None, last: EntryRef | None) -> set[int]:
        """The entries that stand from one to the other in the story."""
        history = self._story.history
        start = 0 if first is None else history.span(history.number(first))[0]
        stop = history.length if last is None else history.span(history.number(last))[1]
        if start > stop:
            raise RefusedError("--from comes after --to in the story.", "Swap them.")
        return set(history.slots(start, stop))

    @cached_property
    def _before(self) -> State:
        return self._secrets.story.state_at(self._start)

    @cached_property
    def _told(self) -> list[tuple[Moment, EntryVersion]]:
        return moments_of(self._secrets, self._start, self._before, self._stop)

    @cached_property
    def moments(self) -> list[Moment]:
        return [moment for moment, _ in self._told if moment.events]

    def events(self, kind: type[E]) -> Iterator[tuple[Moment, E]]:
        return cast(Iterator[tuple[Moment, E]], iter(self._by_kind.get(kind, ())))

    def events_among(self, kinds: Collection[type[Event]]) -> Iterator[tuple[Moment, Event]]:
        return ((m, event) for m in self.moments for event in m.events if type(event) in kinds)

    def tracks(self, kind: type[E]) -> Iterator[tuple[Moment, E, Tracks, Tracks]]:
        """Those events, each with its character's tracks before it and after it."""
        found = (one for one in self._tracked if type(one.event) is kind)
        return cast(Iterator[tuple[Moment, E, Tracks, Tracks]], found)

    @cached_property
    def _tracked(self) -> list[Tracked]:
        return list(tracked(self._told, self._before.copy(), self._secrets))

    def offers_made(self) -> Iterator[PastOffer]:
        return past_offers(self._told, self._unmasked, self._secrets)

    @cached_property
    def _by_kind(self) -> dict[type[Event], list[tuple[Moment, Event]]]:
        found: dict[type[Event], list[tuple[Moment, Event]]] = {}
        for moment in self.moments:
            for event in moment.events:
                found.setdefault(type(event), []).append((moment, event))
        return found

    def signature(self, moment: Moment) -> Signature:
        return signature(self._story.history.entry(moment.entry))

    def log(self) -> Iterator[LogRow]:
        return story_rows(self._story, self.moments, self.say, mc=self.mc)

    def hidden(self) -> Iterator[Hidden]:
        """For the MC's view: all that the players' lacks."""
        return hidden_in(self._story, self.moments, self._secrets.players) if self.mc else iter(())

    def audit(self, after: int = 0) -> Iterator[LogRow]:
        """Every entry after this one in the order typed, with what has become of it."""
        if after < self.head:
            yield from audit_rows(self._story, self.state, max(after, 0), mc=self.mc)

    def walk(self) -> Iterator[tuple[Moment | None, Walk]]:
        """Each moment, secret ones included, with the sheets just before it; and then None, with
        the sheets at the end."""
        start = self._before.copy()
        walk = Walk(start, self._past, self._merges)
        for moment, version in self._told:
            yield moment, walk
            walk.step(version.slot, version.events)
        yield None, walk


def _share_the_unchanged(start: State, end: State) -> None:
    """A report holds the whole cast after every session, and most of it is as it was."""
    for who, was in start.characters.items():
        if (now := end.characters.get(who)) and vars(now) == vars(was):
            end.characters[who] = was


def _close(state: State) -> None:
    """A session that was left open ended as the next one began."""
    if state.in_session:
        SessionEnded().apply(state)
