"""Each entry at its place in the story."""

from collections.abc import Sequence
from typing import NamedTuple

from journal.domain.event import Event
from journal.domain.state import State
from journal.history.history import EntryVersion
from journal.history.story import Story
from journal.rules.offers.taking import own_part
from journal.rules.story.sessions import SceneStarted, SessionEnded, SessionStarted
from journal.secrecy.filter import SecretFilter


class Moment(NamedTuple):
    entry: int
    session: int | None
    scene: int | None  # the entry that began it, if that is in view
    events: Sequence[Event]  # none, if it is secret


def moments_of(
    story: Story, secrets: SecretFilter, start: int, before: State
) -> list[tuple[Moment, EntryVersion]]:
    """Each moment from a position on, given the state `before` it, with its unfiltered version."""
    history, found, scene = story.history, [], None
    sessions, is_open = before.sessions, before.in_session
    for version in history.live(start):
        last = _frame(version.events)
        if last is SessionStarted:
            sessions, is_open, scene = sessions + 1, True, None
        elif last is SceneStarted:
            scene = version.slot
        shown = secrets.events(history.restated(version.slot, version.events))
        found.append((Moment(version.slot, sessions if is_open else None, scene, shown), version))
        if last is SessionEnded:
            is_open, scene = False, None
    return found


def start_of_chapter(story: Story, session: int) -> int:
    """A position in the session before this one, from which to find where its chapter begins."""
    history, begun = story.history, story.state.sessions
    for position, slot in history.backwards():
        frame = _frame(events) if (events := history.events(slot)) else None
        if begun < session and frame in (SessionStarted, SessionEnded):
            return position
        begun -= frame is SessionStarted
    return 0


def _frame(events: Sequence[Event]) -> type[Event]:
    """A start may come after the end that it causes."""
    return type(own_part(events)[-1] if type(events[0]) is SessionEnded else events[0])
