"""Folding the live history, with copies of the state kept so that no replay need be long."""

from collections.abc import Iterator, Sequence

from journal.domain.event import Event
from journal.domain.folding import fold
from journal.domain.state import State
from journal.history.history import History
from journal.history.slot import EntryVersion

# Copies of the state near the head, so that undo and late corrections need no long replay.
_SAVE_EVERY = 48
_SAVES = 8


class Replay:
    """The state at any point of the live history, to someone who knows all of it."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._saved: dict[int, State] = {}  # by position; never changed in place
        self._head: State | None = None
        self._folded = 0  # the position that `_head` has reached

    def known(self, slot: int, events: Sequence[Event]) -> Sequence[Event]:
        """Those of a slot's events that count in this replay."""
        return events

    def live(self, start: int = 0, stop: int | None = None) -> Iterator[EntryVersion]:
        return self.history.live(start, stop)

    def _origin_before(self, position: int) -> tuple[int, State]:
        origin = self.history.origin_before(position)
        return origin.position, origin.state

    @property
    def state(self) -> State:
        """The present. New play changes it in place; a correction replaces it."""
        end = self.history.length
        if self._head is None:
            self._head = self.state_at(end)
        elif self._folded < end:
            self._fold(self._head, self._folded, end)
        self._folded = end
        return self._head

    def state_at(self, position: int) -> State:
        """A state of one's own, with the slots before this position applied."""
        at = max((saved for saved in self._saved if saved <= position), default=-1)
        if at >= self.history.origin.position:
            state = self._saved[at]
        else:
            first, state = self._origin_before(position)
            at, state = (at, self._saved[at]) if at > first else (first, state)
        return self._fold(state.copy(), at, position)

    def _fold(self, state: State, at: int, position: int) -> State:
        near = position - _SAVE_EVERY * _SAVES
        while at < position:
            stop = min(position, (max(at, near) // _SAVE_EVERY + 1) * _SAVE_EVERY)
            for version in self.live(at, stop):
                fold(state, version.slot, version.events)
            at = stop
            self._save(at, state)
        return state

    def forget_from(self, position: int) -> None:
        """The slot at this position, and any after it, may have changed."""
        self._saved = {at: state for at, state in self._saved.items() if at <= position}
        if position < self._folded:
            self._head = None

    def _save(self, position: int, state: State) -> None:
        if position % _SAVE_EVERY == 0 and position not in self._saved:
            self._saved[position] = state.copy()
            for old in sorted(self._saved)[: -_SAVES - 1]:
                del self._saved[old]
