"""The story's entries with their sessions and scenes, and where each chapter begins."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from journal.domain.event import Event
from journal.domain.folding import parts
from journal.domain.state import State
from journal.history.replay import Replay
from journal.history.slot import EntryVersion
from journal.rules.offers.taking import OffersTaken
from journal.rules.playbooks.advances import AdvanceTaken
from journal.rules.sheet.circles import RatingsShifted
from journal.rules.story.sessions import SceneStarted, SessionEnded, SessionStarted
from journal.rules.story.stars import NO_PLAY
from journal.secrecy.filter import SecretFilter


class Moment(NamedTuple):
    entry: int
    session: int | None
    scene: int | None  # the entry that began it, if that is in view
    events: Sequence[Event]  # none, if it is secret

    @property
    def leads(self) -> list[Event]:
        """The main event of each thing that its line said."""
        return [part[0] for part in parts(self.events)]

    @property
    def starts_a_session(self) -> bool:
        return SessionStarted in map(type, self.events)


def moments_of(
    secrets: SecretFilter, start: int, before: State, stop: int | None = None
) -> list[tuple[Moment, EntryVersion]]:
    """Each moment from a position on, given the state `before` it, with the events to fold."""
    found, scene = [], None
    number, is_open = before.session, before.in_session
    for version, shown in secrets.live(start, stop):
        last = frame_of(version.events)
        if last is SessionStarted:
            started = next(event for event in version.events if type(event) is SessionStarted)
            number, is_open, scene = started.number_after(number), True, None
        elif last is SceneStarted:
            scene = version.slot
        found.append((Moment(version.slot, number if is_open else None, scene, shown), version))
        if last is SessionEnded:
            is_open, scene = False, None
    return found


def start_of_latest(secrets: SecretFilter, count: int) -> int:
    """Secret entries do not count, or the players could tell how many there are."""
    history = secrets.story.history
    if not secrets.hidden or count >= history.length:
        return max(0, history.length - count)
    for position, slot in history.backwards():
        count -= bool(secrets.events(history.events(slot)))
        if count <= 0:
            return position
    return 0


def start_of_chapter(story: Replay, session: int) -> int:
    """A position in the session before this one, from which to find where its chapter begins."""
    history, since = story.history, sum(n >= session for n in story.state.session_numbers)
    for position, slot in history.backwards():
        frame = frame_of(events) if (events := history.events(slot)) else None
        if frame in (SessionStarted, SessionEnded) and story.known(slot, events):
            if not since:
                return position
            since -= frame is SessionStarted
    return 0


def frame_of(events: Sequence[Event]) -> type[Event]:
    """A start may come after the end that it causes."""
    if type(events[0]) is SessionEnded and SessionStarted in map(type, events):
        return SessionStarted
    return type(events[0])


class Chapter(NamedTuple):
    """Every moment is in exactly one. A campaign with no session yet is one chapter."""

    session: int | None
    before: list[Moment]  # the downtime that led up to it
    play: list[Moment]
    wrap_up: list[Moment]  # the shifts and advances straight after its end
    after: list[Moment]  # the downtime since, while there is no next session
    start: State  # as the last chapter left it; for the first, as play began
    end: State  # after its wrap-up

    @property
    def moments(self) -> list[Moment]:
        return [*self.before, *self.play, *self.wrap_up, *self.after]

    @property
    def opened_by(self) -> int:
        """Its session's start, by which it is known, as a session's number can change."""
        return next((m.entry for m in self.play if m.starts_a_session), 1)


class Bounds(NamedTuple):
    """A session's places in the story. Each is the first of its part."""

    play: int
    wrap_up: int
    downtime: int


def bounds_of(
    story: Sequence[tuple[Moment, EntryVersion]], is_secret: Callable[[Sequence[Event]], bool]
) -> dict[int, Bounds]:
    found: dict[int, Bounds] = {}
    session, wrapping = -1, set[int]()
    for place, (moment, version) in enumerate(story):
        first = moment.events[0] if moment.events else None
        if moment.session is not None:
            play = found[session].play if moment.session == session else place
            session, wrapping = moment.session, {moment.entry}
            found[session] = Bounds(play, place + 1, place + 1)
        elif wrapping and (
            isinstance(first, RatingsShifted | AdvanceTaken)
            or (isinstance(first, OffersTaken) and first.entry in wrapping)
        ):
            wrapping.add(moment.entry)
            found[session] = found[session]._replace(downtime=place + 1)
        # A secret entry does not end the wrap-up, or the players could tell that there was one.
        # Nor does a star or some prep, which is no play.
        elif first and not (is_secret(version.events) or type(first) in NO_PLAY):
            wrapping = set()
    return found
