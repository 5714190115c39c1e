"""Showing several states in one page. A *frame* is one of them: the end of a session, or now."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from journal.viewing import Sheets


@dataclass
class Shown:
    """Something that is shown from one frame to another, and so is in the page only once."""

    item: Any
    first: int
    last: int


def across(
    frames: Sequence[Sheets],
    sources_of: Callable[[Sheets], Mapping[Any, object]],
    item_of: Callable[[Sheets, Any], Any],
) -> list[Shown]:
    """The item for each key is built afresh only in a frame in which its sources have changed."""
    found: list[Shown] = []
    latest: dict[Any, Shown] = {}
    before: Mapping[Any, object] = {}
    for number, frame in enumerate(frames):
        now = sources_of(frame)
        for key, sources in now.items():
            if before.get(key) != sources:
                latest[key] = Shown(item_of(frame, key), number, number)
                found.append(latest[key])
            latest[key].last = number
        before = now
    return found


def gaps(some: Iterable[Shown], frames: int) -> list[Shown]:
    """The frames in which none of these is shown."""
    found, frame = [], 0
    for first, last in sorted((shown.first, shown.last) for shown in some):
        if first > frame:
            found.append(Shown(None, frame, first - 1))
        frame = max(frame, last + 1)
    if frame < frames:
        found.append(Shown(None, frame, frames - 1))
    return found
