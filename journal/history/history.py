"""Resolving the log, corrections and all, into the live history.

Each entry of play opens a *slot* in the story, known by that entry's number. A slot holds a stack
of versions: amending pushes a new one, striking pushes an empty one, and undo pops whatever the
undone entry pushed. The top of each stack, in the slots' order, is the story.

A history may begin at a checkpoint. Its users need not know: asked about what lies before, it
reads that first. Positions count from the very start, so they hold when it does.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from journal.domain.event import Event, Introduction
from journal.domain.ids import entry_of, id_of
from journal.domain.marks import NAME, PERSON, marked
from journal.domain.remarks import by_a_player
from journal.domain.state import State
from journal.errors import DamagedError, RefusedError
from journal.history import markers
from journal.history.entry import Entry
from journal.history.markers import EntryInserted, EntryUndone, UndoOrRedo, sections, slot_of
from journal.history.slot import EntryVersion, Slot
from journal.text.values import EntryRef


class Origin(NamedTuple):
    """Where a history begins, with all that it must know of the entries before."""

    first: int  # the first entry that is read
    position: int  # how many slots come before
    settled: int  # the last entry whose corrections to those slots are counted in here
    state: State  # after those slots
    secrets: dict[str, tuple[str, ...]]
    said: dict[int, tuple[str, ...]]
    changed: dict[int, int]  # of the slots that brought in secrets
    told: State | None = None  # as the players know it, if that differs
    hidden: frozenset[str] = frozenset()  # what they did not know of, when `told` was folded


# The slots that an entry changed, each with the events that it had before.
Changes = dict[int, tuple[Event, ...]]
Longer = Callable[["History", bool], "History"]


@cache
def _may_bring_a_secret(kind: type[Event]) -> bool:
    return issubclass(kind, Introduction) or bool(marked(kind, NAME))


@cache
def _repeats_words(kind: type[Event]) -> bool:
    return bool(kind.repeats)


class History:
    def __init__(self, origin: Origin | None = None, longer: "Longer | None" = None) -> None:
        """With an `origin`, give `longer`, which reads a history again from an earlier one, or
        from the very start."""
        self.origin = origin = origin or Origin(1, 0, 0, State(), {}, {}, {})
        self._longer = longer
        self.loaded: list[Entry] = []
        # Every id that was ever secret, live or not, with all the names that it has been given.
        self.secrets = dict(origin.secrets)
        self.said = dict(origin.said)  # players' own words, by entry, live or not
        self._order: list[int] = []
        self._done: list[int] = []
        self._undone: list[int] = []
        self._corrections: list[int] = []  # the entries with a marker
        self._outside: set[int] = set()  # those of them that correct a slot before the origin
        self._ever: dict[int, list[tuple[Event, ...]]] = {}  # of the slots that were corrected
        self._uuids: dict[str, Entry] = {}  # filled when asked
        self._changed: dict[int, int] = {}
        self._replaced: dict[int, Changes] = {}  # by each correction
        self._versions: dict[int, Slot] = {}

    # Reading further back

    @property
    def is_whole(self) -> bool:
        return self._longer is None

    def _read_until(self, is_enough: Callable[[], object], *, whole: bool = False) -> None:
        while self._longer and not is_enough():
            vars(self).update(vars(self._longer(self, whole)))  # at once, since reading may fail

    def _read_corrections_after(self, number: int) -> None:
        """They may have changed what this entry speaks of, such as a Debt's reason."""
        if self._outside:
            self._read_until(lambda: number >= max(self._outside, default=0))

    def _has_subject_of(self, entry: Entry) -> bool:
        """Whether all that an entry corrects has been read."""
        return all(
            self.origin.first <= marker.entry < entry.number and marker.entry not in self._outside
            if isinstance(marker, UndoOrRedo)
            else marker.entry in self._versions
            for marker, _ in sections(entry.events)
            if marker
        )

    def _stack(self, slot: int) -> Slot | None:
        if slot not in self._versions:
            self._read_until(lambda: slot >= self.origin.first)
            self._read_until(lambda: not (slot in self._outside and self.is_inserted(slot)))
        return self._versions.get(slot)

    def lies_before_origin(self, slot: int) -> bool:
        return slot not in self._versions

    def origin_before(self, position: int) -> Origin:
        self._read_until(lambda: self.origin.position <= position, whole=not position)
        return self.origin

    # The entries, as typed

    @property
    def head(self) -> int:
        return self.origin.first + len(self.loaded) - 1

    @property
    def next_row(self) -> int:
        return self.loaded[-1].next_row if self.loaded else 1

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= self.head:
            raise RefusedError(
                f"There is no entry {number}.", f"They run from 1 to {self.head}; see `log`."
            )
        self._read_until(lambda: self.origin.first <= number)
        return self.loaded[number - self.origin.first]

    def since(self, after: int) -> list[Entry]:
        after = max(after, 0)
        self._read_until(lambda: self.origin.first <= after + 1)
        return self.loaded[after + 1 - self.origin.first :]

    def latest(self, count: int) -> list[Entry]:
        return self.since(self.head - count)

    def find(self, uuid: str) -> Entry | None:
        """Among those that have been read."""
        self._uuids |= {entry.uuid: entry for entry in self.loaded[len(self._uuids) :]}
        return self._uuids.get(uuid)

    def corrections(self, until: int) -> list[Entry]:
        """Those up to an entry, as far as later entries can be about them."""
        self._read_corrections_after(until)
        return [self.entry(n) for n in self._corrections if n <= until and n not in self._outside]

    def is_inserted(self, number: int) -> bool:
        return type(self.entry(number).events[0]) is EntryInserted

    # The slots

    def is_slot(self, number: int) -> bool:
        return self._stack(number) is not None

    def version(self, slot: int) -> EntryVersion | None:
        """The slot's present version, or None if the entry that opened it is undone."""
        stack = self._stack(slot)
        return stack.version if stack else None

    def events(self, slot: int) -> tuple[Event, ...]:
        stack = self._stack(slot)
        return stack.events if stack else ()

    def command_of(self, version: EntryVersion) -> dict[str, Any] | None:
        """As it is stored."""
        return self.entry(version.decided_by).header.command

    def versions(self, slot: int) -> Slot:
        """Those that are not undone."""
        return self._stack(slot) or Slot()

    def versions_ever(self, slot: int) -> list[tuple[Event, ...]]:
        """All that a slot has held, or an entry's own events."""
        own = [events for _, events in sections(self.entry(slot).events)]
        return own + self._ever.get(slot, [])

    def replaced_by(self, number: int) -> Changes:
        """What stood in the slots that an entry changed."""
        self._read_corrections_after(self.entry(number).number - 1)
        return self._replaced.get(number, {})

    def corrected(self, after: int) -> Iterator[tuple[Event, ...]]:
        """All that ever stood in the corrected slots, as far as it bears on entries after this."""
        self._read_corrections_after(after)
        return (events for slot in self._changed for events in self.versions_ever(slot))

    def last_changed(self, secret: str) -> int:
        """The latest entry that changed the slot which brought in a secret."""
        slot = entry_of(secret)
        return self._changed.get(slot) or self.origin.changed.get(slot, slot)

    def restated(self, slot: int, events: Sequence[Event]) -> Sequence[Event]:
        """A slot's events, with the words that corrections have since given to what they name."""
        self._read_corrections_after(slot)
        if not any(map(_repeats_words, map(type, events))):
            return events
        return [event.restated(self._amended) for event in events]

    def _amended(self, key: str) -> Event | None:
        """The event that now brings in this id, if a correction has touched its entry."""
        if not self._ever or (slot := entry_of(key)) not in self._ever:
            return None
        return next((event for event in self.events(slot) if event.brings_in() == key), None)

    # The story: the slots in their order

    @property
    def length(self) -> int:
        return self.origin.position + len(self._order)

    def slots(self, start: int = 0, stop: int | None = None) -> list[int]:
        before = self.origin_before(start).position
        return self._order[start - before : None if stop is None else stop - before]

    def live(self, start: int = 0, stop: int | None = None) -> Iterator[EntryVersion]:
        """The live story between two positions."""
        for slot in self.slots(start, stop):
            if (version := self._versions[slot].version) and version.events:
                yield version

    def backwards(self) -> Iterator[tuple[int, int]]:
        """Each position with its slot, the latest first."""
        for position in reversed(range(self.length)):
            if position < self.origin.position:
                self.origin_before(position)
            yield position, self._order[position - self.origin.position]

    def number(self, ref: EntryRef) -> int:
        if ref != "last":
            return self.entry(ref).number
        for number in range(self.head, 0, -1):
            if self.events(number):
                return number
        raise RefusedError("There is no entry yet.", "Start with: init TITLE")

    def position(self, slot: int) -> int:
        self._read_until(lambda: slot in self._versions)
        # A slot is at its number, less the corrections and plus the insertions before it.
        near = max(0, slot - self.origin.first - len(self._corrections))
        try:
            return self.origin.position + self._order.index(slot, near)
        except ValueError:  # it was inserted far back
            return self.origin.position + self._order.index(slot)

    def span(self, number: int) -> tuple[int, int]:
        """The positions just before and after an entry. A correction is where it was typed."""
        if self.is_slot(self.entry(number).number):
            return self.position(number), self.position(number) + 1
        while self.is_inserted(number) or not self.is_slot(number):
            number -= 1
        return self.position(number) + 1, self.position(number) + 1

    def standing(self, number: int) -> EntryVersion:
        """An entry of play that a correction may be about."""
        if type(self.entry(number).events[0]) in markers.ASIDES:
            raise RefusedError(
                f"Entry {number} is no play, and cannot be taken back.", "See: log --all"
            )
        if not self.is_slot(number):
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
        self._read_until(lambda: len(self._done) >= count)
        return [number for number in reversed(self._done[-count:]) if number != 1]

    def to_undo_after(self, number: int) -> list[int]:
        """Those that were done since this entry, the latest first."""
        self.entry(number)
        return list(takewhile(lambda done: done > number, reversed(self._done)))

    def to_redo(self, count: int) -> list[int]:
        self._read_until(lambda: len(self._undone) >= count)
        return self._undone[-count:][::-1]

    # Adding an entry

    def add(self, entry: Entry) -> Changes:
        number, first, is_play = entry.number, type(entry.events[0]), markers.is_plain(entry.events)
        if not is_play and number > self.origin.settled:
            self._read_until(lambda: self._has_subject_of(entry))
        self.loaded.append(entry)
        changes: Changes = {}
        if (player := by_a_player(entry.events)) and player.words:
            self.said[number] = player.words
        if not is_play:
            self._corrections.append(number)
        elif first not in markers.ASIDES:  # as nearly all are
            self._note_secrets(entry.events, number)
            self._order.append(number)
            self._versions[number] = Slot([EntryVersion(number, entry.events, number, number)])
            self._done.append(number)
            self._undone.clear()
            return {number: ()}
        if issubclass(first, UndoOrRedo):
            for marker, _ in sections(entry.events):
                assert isinstance(marker, UndoOrRedo)
                self._step(marker, number, changes)
        elif first not in markers.ASIDES:
            self._push(entry, number, changes)
            self._done.append(number)
            self._undone.clear()
        if len(changes) > 1 or number not in changes:
            self._changed |= dict.fromkeys(changes, number)
        self._replaced[number] = changes
        return changes

    def _note_secrets(self, events: Sequence[Event], now: int) -> None:
        if now <= self.origin.settled or not any(map(_may_bring_a_secret, map(type, events))):
            return
        for event in events:
            if secret := event.secret_id():
                self.secrets.setdefault(secret, ())
            is_naming = self.secrets and marked(type(event), NAME)
            if is_naming and (who := event.ids(PERSON)[0]) in self.secrets:
                self.secrets[who] = tuple(dict.fromkeys((*self.secrets[who], *event.ids(NAME))))

    def _forget_secrets(self, slot: int, undone: Sequence[Event], now: int) -> None:
        """What an amendment hid is public again once that is undone."""
        if now > self.origin.settled and (restored := self.events(slot)):
            is_secret = {e.id: e.secret for e in restored if isinstance(e, Introduction)}
            is_secret.setdefault(id_of(slot), False)
            for event in undone:
                if isinstance(event, Introduction) and is_secret.get(event.id) is False:
                    self.secrets.pop(event.id, None)

    def _step(self, step: UndoOrRedo, now: int, changes: Changes) -> None:
        target, back = step.entry, type(step) is EntryUndone
        source, other = (self._done, self._undone) if back else (self._undone, self._done)
        if source and source[-1] == target:
            source.pop()
        elif step.is_out_of_turn:
            for entries in (source, other):
                entries[:] = [number for number in entries if number != target]
        elif target >= self.origin.first:
            raise DamagedError(now, f"it takes back or brings back entry {target} out of turn")
        other.append(target)
        if target < self.origin.first:
            self._note_outside(now)
        elif not back:
            self._push(self.entry(target), now, changes)
        else:
            for marker, _ in sections(self.entry(target).events):
                slot = slot_of(marker, target)
                if (stack := self._versions.get(slot)) is not None:
                    changes.setdefault(slot, stack.events)
                    self._forget_secrets(slot, stack.take_back(target), now)
                else:
                    self._note_outside(now)

    def _push(self, entry: Entry, now: int, changes: Changes) -> None:
        number = entry.number
        self._note_secrets(entry.events, now)
        for marker, events in sections(entry.events):
            slot = slot_of(marker, number)
            if marker and marker.entry not in self._versions:
                self._note_outside(now)
                continue
            if slot not in self._versions:
                position = self.position(marker.entry) if marker else self.length
                self._order.insert(position - self.origin.position, slot)
                self._versions[slot] = Slot()
            stack = self._versions[slot]
            changes.setdefault(slot, stack.events)
            if slot != number:
                self._ever.setdefault(slot, []).append(events)
            decided_by = number
            if type(marker) in (markers.RollRevised, markers.EntryStruck):  # they have no command
                decided_by = stack.decided.put_by if stack.decided else slot
            stack.put(EntryVersion(slot, events, decided_by, number))

    def _note_outside(self, now: int) -> None:
        """Entry `now` corrects a slot that is not loaded, which the origin must have counted in."""
        if now > self.origin.settled:
            raise DamagedError(now, "it corrects something that is not an entry of play")
        self._outside.add(now)
