"""Resolving the log, corrections and all, into the live history.

Each entry of play opens a *slot* in the story, known by that entry's number. A slot holds a stack
of versions: amending pushes a new one, striking pushes an empty one, and undo pops whatever the
undone entry pushed. The top of each stack, in the slots' order, is the story.

A history may be loaded from a checkpoint on. Its users need not know: a question about what lies
before raises BeyondWindowError, and the repository then loads it all and has the work done again.
"""

from collections.abc import Iterator
from typing import NamedTuple

from journal.domain.event import Event, entry_of
from journal.domain.marks import NAME, PERSON, marked
from journal.domain.remarks import by_a_player
from journal.errors import DamagedError, RefusedError
from journal.history.entry import Entry
from journal.history.markers import (
    EntryInserted,
    EntryRedone,
    EntryStruck,
    EntryUndone,
    FileAccepted,
    RollRevised,
    is_plain,
    sections,
)
from journal.rules.story.sessions import SessionEnded, SessionStarted
from journal.text.values import EntryRef


class EntryVersion(NamedTuple):
    """One version of a slot. A struck slot's has no events."""

    slot: int
    events: tuple[Event, ...]
    decided_by: int  # the entry that holds its command
    put_by: int  # the entry that holds its events


class BeyondWindowError(Exception):
    """The answer lies before the entries that were loaded. Load them all, and ask again."""


# The slots that an entry changed, each with the events that it had before.
Changes = dict[int, tuple[Event, ...]]


class History:
    def __init__(self, first: int = 1, settled: int = 0) -> None:
        """To start at a checkpoint, give the `first` entry to be loaded, and the last entry whose
        effect on the slots before that one is `settled` in the checkpoint."""
        self.first = first
        self._settled = settled
        self.entries: list[Entry] = []
        self.order: list[int] = []
        self.done: list[int] = []
        self.undone: list[int] = []
        # Every id that was ever secret, live or not, with all the names that it has been given.
        self.secrets: dict[str, tuple[str, ...]] = {}
        self.said: dict[int, tuple[str, ...]] = {}  # players' own words, by entry, live or not
        self.corrections: list[int] = []  # the entries with a marker
        self.last_outside = 0  # the latest entry that corrects a slot that is not loaded
        self._ever: dict[int, list[tuple[Event, ...]]] = {}  # of the slots that were corrected
        self._uuids: dict[str, Entry] = {}  # filled when asked
        self._changed: dict[int, int] = {}
        self._versions: dict[int, list[EntryVersion]] = {}

    @property
    def head(self) -> int:
        return self.first + len(self.entries) - 1

    @property
    def is_whole(self) -> bool:
        return self.first == 1

    def _require_whole(self) -> None:
        if not self.is_whole:
            raise BeyondWindowError

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= self.head:
            raise RefusedError(
                f"There is no entry {number}.", f"They run from 1 to {self.head}; see `log`."
            )
        if number < self.first:
            raise BeyondWindowError
        return self.entries[number - self.first]

    def find(self, uuid: str) -> Entry | None:
        self._uuids |= {entry.uuid: entry for entry in self.entries[len(self._uuids) :]}
        if uuid not in self._uuids:
            self._require_whole()
        return self._uuids.get(uuid)

    def is_slot(self, number: int) -> bool:
        return number in self._versions

    def version(self, slot: int) -> EntryVersion | None:
        """The slot's present version, or None if the entry that opened it is undone."""
        stack = self._versions.get(slot)
        return stack[-1] if stack else None

    def events(self, slot: int) -> tuple[Event, ...]:
        stack = self._versions.get(slot)
        return stack[-1].events if stack else ()

    def versions_ever(self, slot: int) -> list[tuple[Event, ...]]:
        """All that a slot has held, or an entry's own events."""
        own = (
            [events for _, events in sections(self.entry(slot).events)]
            if slot >= self.first
            else []
        )
        return own + self._ever.get(slot, [])

    def corrected(self) -> Iterator[tuple[Event, ...]]:
        """All that has ever stood in a slot that is loaded and was corrected."""
        return (events for slot in self._changed for events in self.versions_ever(slot))

    def last_changed(self, slot: int) -> int:
        """The latest entry that changed a slot, or might have."""
        return self._changed.get(slot, self._settled if slot < self.first else slot)

    def amended(self, key: str) -> Event | None:
        """The event that now brings in this id, if a correction has touched its entry."""
        if not self._ever or (slot := entry_of(key)) not in self._ever:
            return None
        return next((event for event in self.events(slot) if vars(event).get("id") == key), None)

    def live(self, start: int = 0, stop: int | None = None) -> Iterator[EntryVersion]:
        """The live story between two positions of `order`."""
        for slot in self.order[start:stop]:
            if (stack := self._versions[slot]) and stack[-1].events:
                yield stack[-1]

    def number(self, ref: EntryRef) -> int:
        if ref != "last":
            return self.entry(ref).number
        for entry in reversed(self.entries):
            if self.events(entry.number):
                return entry.number
        self._require_whole()
        raise RefusedError("There is no entry yet.", "Start with: init TITLE")

    def position(self, slot: int) -> int:
        if slot not in self._versions:
            raise BeyondWindowError
        # A slot is at its number, less the corrections and plus the insertions before it.
        near = max(0, slot - self.first - len(self.corrections))
        try:
            return self.order.index(slot, near)
        except ValueError:  # it was inserted far back
            return self.order.index(slot)

    def span(self, number: int) -> tuple[int, int]:
        """The positions just before and after an entry. A correction is where it was typed."""
        if self.is_slot(self.entry(number).number):
            return self.position(number), self.position(number) + 1
        while not (self.is_slot(number) and not self.is_inserted(number)):
            number = self.entry(number - 1).number
        return self.position(number) + 1, self.position(number) + 1

    def standing(self, number: int) -> EntryVersion:
        """An entry of play that a correction may be about."""
        self.entry(number)
        if not self.is_slot(number):
            if self.is_inserted(number):
                self._require_whole()
            target = vars(self.entry(number).events[0]).get("entry", "N")
            raise RefusedError(
                f"Entry {number} is itself a correction.",
                f"`undo` takes corrections back. Or correct the entry that it is about, #{target}.",
            )
        version = self.version(number)
        if version is None:
            raise RefusedError(
                f"Entry {number} was undone.",
                "`redo` brings back the latest undo; or log it again.",
            )
        if not version.events:
            raise RefusedError(
                f"Entry {number} is already struck, by #{version.put_by}.",
                "`undo` takes back the latest strike; or log it again with `insert`.",
            )
        return version

    def to_undo(self, count: int) -> list[int]:
        """Up to so many, the latest first. Entry 1 stays."""
        return self._top([number for number in self.done[-count:] if number != 1], count)

    def to_redo(self, count: int) -> list[int]:
        return self._top(self.undone[-count:], count)

    def _top(self, numbers: list[int], count: int) -> list[int]:
        if len(numbers) < count:
            self._require_whole()
        return numbers[::-1]

    def since(self, after: int) -> list[Entry]:
        return [self.entry(number) for number in range(after + 1, self.head + 1)]

    def corrections_in_reach(self) -> list[Entry]:
        """Those that are sure to be about entries that can be looked up."""
        return [self.entry(number) for number in self.corrections if number > self.last_outside]

    def own_entries(self, pc: str) -> Iterator[int]:
        """What a PC's player has logged since a session last began or ended, the latest first."""
        for slot in reversed(self.order):
            if events := self.events(slot):
                if isinstance(events[0], SessionStarted | SessionEnded):
                    return
                if (player := by_a_player(self.entry(slot).events)) and player.pc == pc:
                    yield slot
        self._require_whole()

    def is_inserted(self, number: int) -> bool:
        return type(self.entry(number).events[0]) is EntryInserted

    def add(self, entry: Entry) -> Changes:
        number, first = entry.number, type(entry.events[0])
        self.entries.append(entry)
        changes: Changes = {}
        if (player := by_a_player(entry.events)) and player.words:
            self.said[number] = player.words
        if not is_plain(entry.events):
            self.corrections.append(number)
        elif first is not FileAccepted:  # as nearly all are
            self._note_secrets(entry)
            self.order.append(number)
            self._versions[number] = [EntryVersion(number, entry.events, number, number)]
            self.done.append(number)
            self.undone.clear()
            return {number: ()}
        if first is EntryUndone or first is EntryRedone:
            for marker, _ in sections(entry.events):
                assert marker
                self._step(marker.entry, number, changes, back=first is EntryUndone)
        elif first is not FileAccepted:
            self._note_secrets(entry)
            self._push(entry, number, changes)
            self.done.append(number)
            self.undone.clear()
        if len(changes) > 1 or number not in changes:
            self._changed |= dict.fromkeys(changes, number)
        return changes

    def _note_secrets(self, entry: Entry) -> None:
        for event in entry.events:
            if event.__dict__.get("secret"):
                self.secrets.setdefault(event.__dict__["id"], ())
            if (
                self.secrets
                and marked(type(event), NAME)
                and (who := event.ids(PERSON)[0]) in self.secrets
            ):
                self.secrets[who] = tuple(dict.fromkeys((*self.secrets[who], *event.ids(NAME))))

    def _step(self, target: int, now: int, changes: Changes, *, back: bool) -> None:
        source, other = (self.done, self.undone) if back else (self.undone, self.done)
        if source and source[-1] == target:
            source.pop()
        elif target >= self.first:
            raise DamagedError(now, f"it takes back or brings back entry {target} out of turn")
        other.append(target)
        if target < self.first:
            self._outside(now)
        elif not back:
            self._push(self.entry(target), now, changes)
        else:
            for marker, _ in sections(self.entry(target).events):
                slot = target if marker is None or type(marker) is EntryInserted else marker.entry
                if stack := self._versions.get(slot):
                    changes.setdefault(slot, stack.pop().events)
                else:
                    self._outside(now)

    def _push(self, entry: Entry, now: int, changes: Changes) -> None:
        number = entry.number
        for marker, events in sections(entry.events):
            opens = marker is None or type(marker) is EntryInserted
            slot = number if marker is None or opens else marker.entry
            if marker and marker.entry not in self._versions:
                self._outside(now)
                continue
            if slot not in self._versions:
                self.order.insert(self.position(marker.entry) if marker else len(self.order), slot)
                self._versions[slot] = []
            stack = self._versions[slot]
            changes.setdefault(slot, stack[-1].events if stack else ())
            if not opens:
                self._ever.setdefault(slot, []).append(events)
            keeps_command = stack and type(marker) in (RollRevised, EntryStruck)
            stack.append(
                EntryVersion(
                    slot, events, stack[-1].decided_by if keeps_command else number, number
                )
            )

    def _outside(self, now: int) -> None:
        """Entry `now` reaches a slot that is not loaded, which the checkpoint must have seen."""
        if self.is_whole:
            raise DamagedError(now, "it corrects something that is not an entry of play")
        if now > self._settled:
            raise BeyondWindowError
        self.last_outside = now
