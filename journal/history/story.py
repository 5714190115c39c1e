"""The state at any point of the live history."""

from collections.abc import Iterable

from journal.domain.event import Event, fold
from journal.domain.marks import NAME, marked
from journal.domain.state import State
from journal.history.entry import Entry
from journal.history.history import Changes, History
from journal.rules.cast.identity import NpcsMerged
from journal.rules.rolls.rolling import Rolled
from journal.rules.story.reveal import SecretRevealed

# Copies of the state near the head, so that undo and late corrections need no long replay.
_SAVE_EVERY = 48
_SAVES = 8


class Story:
    def __init__(self, history: History | None = None) -> None:
        self.history = history or History()
        self._saved: dict[int, State] = {}  # by position; never changed in place
        self._head: State | None = None
        self._names: State | None = None  # an earlier present, while its names still hold

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Story":
        story = cls()
        for entry in entries:
            story.history.add(entry)
        return story

    @property
    def state(self) -> State:
        """The present. New play changes it in place; a correction replaces it."""
        if self._head is None:
            self._head = self.state_at(self.history.length)
        return self._head

    @property
    def names(self) -> State:
        """A state with the present names, and perhaps nothing else of the present. It spares a run
        of corrections a replay after each."""
        return self._head or self._names or self.state

    def state_at(self, position: int) -> State:
        """A state of one's own, with the slots before this position applied."""
        origin = self.history.origin_before(position)
        known = {origin.position: origin.state} | self._saved
        at = max(saved for saved in known if saved <= position)
        state = known[at].copy()
        near = position - _SAVE_EVERY * _SAVES
        while at < position:
            stop = min(position, (max(at, near) // _SAVE_EVERY + 1) * _SAVE_EVERY)
            for version in self.history.live(at, stop):
                fold(state, version.slot, version.events)
            at = stop
            self._save(at, state)
        return state

    def add(self, entry: Entry) -> Changes:
        end = self.history.length
        changes = self.history.add(entry)
        slots_events = (e for n, old in changes.items() for e in (*old, *self.history.events(n)))
        self._names = None if any(map(_bears_on_names, slots_events)) else self._head or self._names
        if len(changes) == 1 and self.history.slots(end) == [entry.number]:
            if self._head:
                fold(self._head, entry.number, self.history.events(entry.number))
                self._save(end + 1, self._head)
        elif changes and (self._head or self._saved):
            earliest = self.earliest(changes)
            self._saved = {at: state for at, state in self._saved.items() if at <= earliest}
            self._head = None
        return changes

    def earliest(self, slots: Iterable[int]) -> int:
        """The position of the first of these slots."""
        left, position, later = set(slots), self.history.length, self.history.backwards()
        while left:
            position, slot = next(later)
            left.discard(slot)
        return position

    def _save(self, position: int, state: State) -> None:
        if position % _SAVE_EVERY == 0 and position not in self._saved:
            self._saved[position] = state.copy()
            for old in sorted(self._saved)[: -_SAVES - 1]:
                del self._saved[old]


def _bears_on_names(event: Event) -> bool:
    kind = type(event)
    is_a_label = isinstance(event, Rolled) and event.move and not event.does
    return bool(is_a_label or kind in (NpcsMerged, SecretRevealed) or marked(kind, NAME))
