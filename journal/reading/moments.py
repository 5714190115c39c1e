"""Each entry at its place in the story."""

from collections.abc import Sequence
from typing import NamedTuple

from journal.domain.event import Event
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
    story: Story, secrets: SecretFilter, start: int = 0
) -> list[tuple[Moment, EntryVersion]]:
    """Each moment from a position on, with the unfiltered version that it shows."""
    history, found, scene = story.history, [], None
    sessions, is_open = sessions_at(story, start)
    amended = history.amended
    for version in history.live(start):
        last = _frame(version.events)
        if last is SessionStarted:
            sessions, is_open, scene = sessions + 1, True, None
        elif last is SceneStarted:
            scene = version.slot
        shown = secrets.events([event.restated(amended) for event in version.events])
        found.append((Moment(version.slot, sessions if is_open else None, scene, shown), version))
        if last is SessionEnded:
            is_open, scene = False, None
    return found


def sessions_at(story: Story, position: int) -> tuple[int, bool]:
    """How many had begun, and whether the last was still open. It reads back from the end."""
    history, first = story.history, story.start
    if not position:
        return first.sessions, first.in_session
    later = sum(_frame(version.events) is SessionStarted for version in history.live(position))
    for slot in reversed(history.order[:position]):
        if (events := history.events(slot)) and type(events[0]) in (SessionStarted, SessionEnded):
            return story.state.sessions - later, _frame(events) is SessionStarted
    return first.sessions, first.in_session


def _frame(events: Sequence[Event]) -> type[Event]:
    """A start may come after the end that it causes."""
    return type(own_part(events)[-1] if type(events[0]) is SessionEnded else events[0])
