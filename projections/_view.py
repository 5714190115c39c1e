"""All that a projection may see: the history as corrected, with the veil already drawn.

A projection that takes a `View` cannot forget about secrets or corrections.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

from journal._errors import RefusedError, UsageError, counted
from journal._history.history import Beat
from journal._history.story import Story
from journal._journal import Journal
from journal._language.values import EntryRef
from journal._rules.event import PERSON, Event, Teller, fold
from journal._rules.names import find_as_of
from journal._rules.state import Character, State
from journal._rules.story import SceneStarted, SessionEnded, SessionStarted
from journal._veil import Veil

E = TypeVar("E", bound=Event)

# Gives the state, fit for reading the sheets of these characters (or of all, for None).
Look = Callable[[Collection[str] | None], State]


class Moment(NamedTuple):
    """An entry at its place in the story."""

    entry: int
    session: int | None
    scene: int | None  # the entry that began it
    events: Sequence[Event]  # none, if it is secret


def _not_yet(known: Character) -> RefusedError:
    return RefusedError(
        f"{known.name} had not joined the cast by then.",
        f"Choose entry {known.id.partition('.')[0]} or later.",
    )


class View:
    def __init__(self, journal: Journal, *, mc: bool = False) -> None:
        self.journal = journal
        self.mc = mc

    @cached_property
    def state(self) -> State:
        story = self.journal.story
        return Veil(story, mc=self.mc).state(story.state)

    @cached_property
    def say(self) -> Teller:
        return Teller(self.state)

    @cached_property
    def veil(self) -> Veil:
        """The veil for the past."""
        return Veil(self.journal.whole(), mc=self.mc)

    @cached_property
    def audit_veil(self) -> Veil:
        return Veil(self.journal.whole(), mc=self.mc, audit=True)

    def find(self, name: str, state: State | None = None) -> Character:
        """A character of the present, or of a past state by today's name or that of the time."""
        return find_as_of(state or self.state, self.state, name, _not_yet)

    def involves(self, events: Sequence[Event], who: str) -> bool:
        merged = self.state.merged
        return any(merged.get(key, key) == who for event in events for key in event.ids(PERSON))

    def check_session(self, session: int | None) -> None:
        if session and session > self.state.sessions:
            raise RefusedError(
                f"There is no session {session}.",
                f"The campaign has {counted(self.state.sessions, 'session')}; see: stats sessions",
            )

    def at(
        self, entry: EntryRef | None = None, session: int | None = None, *, as_logged: bool = False
    ) -> State:
        """The state after an entry or a session: as now corrected, or as the table saw it."""
        if entry is not None and session is not None:
            raise UsageError("--at and --session do not go together.", "Give one of them.")
        if entry is None and session is None:
            return self.state
        story = self.journal.whole()
        history = story.history
        if entry is None:
            last, number = self._end_of(session or 0)
            position = history.span(last)[1]
        else:
            number = history.number(entry)
            position = history.span(number)[1]
        state = Story.of(history.entries[:number]).state if as_logged else story.state_at(position)
        if session and session < self.state.sessions:  # the next one's start may have ended it
            SessionEnded().apply(state)
        if as_logged:
            return self.audit_veil.state(state)
        for who, then in state.characters.items():
            if (now := self.state.characters.get(who)) and now.name != then.name:
                then.aliases += (then.name,)
        return self.past(state)

    def past(self, state: State, about: Collection[str] | None = None) -> State:
        """A state of one's own from earlier in the story, veiled, and under today's names."""
        for who, character in state.characters.items():
            if now := self.state.characters.get(who):
                character.name = now.name
        return self.veil.state(state, about)

    def _end_of(self, session: int) -> tuple[int, int]:
        """A session's last entry in the story, and the last one typed before it was over."""
        if session < 1:
            raise UsageError("Sessions count from 1.", "See them with: stats sessions")
        self.check_session(session)
        moments = [moment for moment, _ in self._beats]
        end = max(index for index, moment in enumerate(moments) if moment.session == session)
        last = moments[end].entry
        if any(type(event) is SessionEnded for event in self._beats[end][1].events[-1:]):
            return last, last
        head = self.journal.whole().history.head
        return last, moments[end + 1].entry - 1 if end + 1 < len(moments) else head

    @cached_property
    def _beats(self) -> list[tuple[Moment, Beat]]:
        found, sessions, is_open, scene = [], 0, False, None
        shown = self.veil.events
        for beat in self.journal.whole().history.beats():
            last = type(beat.events[-1])
            if last is SessionStarted:
                sessions, is_open, scene = sessions + 1, True, None
            elif last is SceneStarted:
                scene = beat.slot
            found.append(
                (Moment(beat.slot, sessions if is_open else None, scene, shown(beat.events)), beat)
            )
            if last is SessionEnded:
                is_open, scene = False, None
        return found

    @cached_property
    def moments(self) -> list[Moment]:
        return [moment for moment, _ in self._beats if moment.events]

    def events(self, kind: type[E]) -> Iterator[tuple[Moment, E]]:
        return cast(Iterator[tuple[Moment, E]], iter(self._by_kind.get(kind, ())))

    @cached_property
    def _by_kind(self) -> dict[type[Event], list[tuple[Moment, Event]]]:
        found: dict[type[Event], list[tuple[Moment, Event]]] = {}
        for moment in self.moments:
            for event in moment.events:
                found.setdefault(type(event), []).append((moment, event))
        return found

    def walk(self) -> Iterator[tuple[Moment, Look]]:
        """Each moment, secret ones included, with a look at the state just before it.

        A look shows the state where the walk stands, so after the last step it shows the end.
        """
        state = State()

        def look(about: Collection[str] | None) -> State:
            return self.past(state if about is not None else state.copy(), about)

        for moment, beat in self._beats:
            yield moment, look
            fold(state, beat.slot, beat.events)
