"""Where one session's share of the story ends, and the next one's begins."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from journal.domain.event import Event
from journal.domain.state import State
from journal.history.history import EntryVersion
from journal.reading.moments import Moment
from journal.rules.offers.taking import OffersTaken
from journal.rules.playbooks.advances import AdvanceTaken
from journal.rules.sheet.circles import RatingsShifted


class Chapter(NamedTuple):
    """Every moment is in exactly one. A campaign with no session yet is one chapter."""

    session: int | None
    before: list[Moment]  # the downtime that led up to it
    play: list[Moment]
    wrap_up: list[Moment]  # the shifts and advances straight after its end
    after: list[Moment]  # the downtime since, while there is no next session
    start: State  # as the last chapter left it; for the first, as play began
    end: State  # after its wrap-up


class Bounds(NamedTuple):
    """A session's places in the story. Each is the first of its part."""

    play: int
    wrap_up: int
    downtime: int


def bounds_of(
    story: Sequence[tuple[Moment, EntryVersion]], is_secret: Callable[[Event], bool]
) -> dict[int, Bounds]:
    found: dict[int, Bounds] = {}
    session, wrapping = 0, set[int]()
    for place, (moment, version) in enumerate(story):
        first = version.events[0]
        if moment.session:
            play = found[session].play if moment.session == session else place
            session, wrapping = moment.session, {moment.entry}
            found[session] = Bounds(play, place + 1, place + 1)
        elif wrapping and (
            isinstance(first, RatingsShifted | AdvanceTaken)
            or (isinstance(first, OffersTaken) and first.entry in wrapping)
        ):
            wrapping.add(moment.entry)
            found[session] = found[session]._replace(downtime=place + 1)
        elif not is_secret(first):  # or the players could tell that there was one
            wrapping = set()
    return found
