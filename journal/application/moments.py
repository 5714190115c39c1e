"""Each entry at its place in the story."""

from collections.abc import Sequence
from typing import NamedTuple

from journal.application.secrets import SecretFilter
from journal.domain.event import Event
from journal.history.history import EntryVersion
from journal.history.story import Story
from journal.rules.offers import own_part
from journal.rules.sessions import SceneStarted, SessionEnded, SessionStarted


class Moment(NamedTuple):
    entry: int
    session: int | None
    scene: int | None  # the entry that began it
    events: Sequence[Event]  # none, if it is secret


def moments_of(story: Story, secrets: SecretFilter) -> list[tuple[Moment, EntryVersion]]:
    """Each moment, with the unfiltered version that it shows."""
    history, start = story.history, story.start
    found, sessions, is_open, scene = [], start.sessions, start.in_session, None
    amended = history.amended
    for version in history.live():
        last = type(own_part(version.events)[-1])
        if last is SessionStarted:
            sessions, is_open, scene = sessions + 1, True, None
        elif last is SceneStarted:
            scene = version.slot
        shown = secrets.events(
            [event.restated(amended) for event in version.events if not event.is_internal]
        )
        found.append((Moment(version.slot, sessions if is_open else None, scene, shown), version))
        if last is SessionEnded:
            is_open, scene = False, None
    return found
