"""What each event did to a character's harm and marks. It is far quicker than a whole `Walk`."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from journal.domain.event import Event, TrackEvent
from journal.domain.state import State
from journal.history.slot import EntryVersion
from journal.reading.moments import Moment
from journal.rules.cast.identity import NpcsMerged
from journal.rules.cast.joining import Joined
from journal.rules.setup.pcs import NpcBecamePc
from journal.secrecy.filter import SecretFilter


class Tracks(NamedTuple):
    harm: int
    marks: tuple[str, ...]


class Tracked(NamedTuple):
    moment: Moment
    event: Event
    before: Tracks
    after: Tracks


@cache
def _bears_on_tracks(kind: type) -> bool:
    return issubclass(kind, TrackEvent | Joined | NpcBecamePc | NpcsMerged)


def tracked(
    story: Iterable[tuple[Moment, EntryVersion]], state: State, secrets: SecretFilter
) -> Iterator[Tracked]:
    """Each event that is shown and moves a track, given a state of our own from before them."""
    history = secrets.story.history
    for moment, version in story:
        if not any(map(_bears_on_tracks, map(type, version.events))):
            continue
        state.entry = moment.entry
        for event in moment.events:
            if one := state.character(event.track_of() or ""):
                before = Tracks(one.harm, one.marks)
                event.apply(state)
                yield Tracked(moment, event, before, Tracks(one.harm, one.marks))
            elif _bears_on_tracks(type(event)):
                event.apply(state)
        if len(moment.events) < sum(not event.is_internal for event in version.events):
            for event in secrets.overheard(history.events(moment.entry), moment.entry):
                event.apply(state)
