"""Showing several states in one page. A *frame* is one of them: the end of a session, or now."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from journal.domain.state import State

K = TypeVar("K", bound=Hashable)


@dataclass
class Span:
    """Something that is shown from one frame to another, and so is in the page only once."""

    item: Any
    first: int
    last: int


def spans(
    states: Sequence[State],
    keys_of: Callable[[State], Iterable[K]],
    item_of: Callable[[State, K], Any] = lambda _, key: key,
) -> list[Span]:
    """An item is built afresh only in a frame in which its key is new."""
    found: list[Span] = []
    shown: dict[K, Span] = {}
    for frame, state in enumerate(states):
        before, shown = shown, {}
        for key in keys_of(state):
            if not (span := before.get(key)):
                found.append(span := Span(item_of(state, key), frame, frame))
            span.last, shown[key] = frame, span
    return found


def gaps(some: Iterable[Span], frames: int) -> list[Span]:
    """The frames in which none of these is shown."""
    found, frame = [], 0
    for first, last in sorted((span.first, span.last) for span in some):
        if first > frame:
            found.append(Span(None, frame, first - 1))
        frame = max(frame, last + 1)
    return found + [Span(None, frame, frames - 1)] * (frame < frames)
