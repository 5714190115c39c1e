"""What both back ends do. The library stores, orders and guards the rows; we give them meaning."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path

from eventsourcing.persistence import AggregateRecorder, StoredEvent
from pydantic_core import from_json

from journal.errors import DamagedError, RefusedError, StorageError
from journal.history.entry import UUID_WITHIN, Entry
from journal.history.history import History
from journal.storage.codec import HEADER_TOPIC, Decoded, Record, decode, require_intact
from journal.storage.whole import Whole

_CHUNK = 4096  # rows
_SEARCHED = 4096  # rows, in looking past damage
Row = tuple[int, str, bytes]  # its place, its topic and its JSON


class ConflictError(Exception):
    """Another writer got there first. Read what they wrote, and decide again."""


class UnreadableError(StorageError):
    """The database cannot give back some rows."""


class RewrittenError(StorageError):
    """What was being read is of an earlier generation than what is now stored."""


class Store:
    name: str  # for messages: never holds a password
    folder: Path  # where house rules are, and what session files' paths start from
    stream: str
    is_new: bool  # the first append will create it
    is_closed = False
    events: AggregateRecorder
    checkpoints: AggregateRecorder
    # Erasing and joining copies change rows that others may have read, and so start a new
    # generation. This is the one that we read, and no write of ours lands in any other.
    generation: bytes | None = None

    @property
    def generations(self) -> str:
        """The stream, among the checkpoints, whose one row names the stored generation."""
        return f"{self.stream}\tgeneration"

    def guarded(self) -> AbstractContextManager[None]:
        """Turns the back end's failures into ours."""
        self.require_open()
        return self._guarded()

    def require_open(self) -> None:
        if self.is_closed:
            raise StorageError("This campaign has been closed.", "Open it again: Campaign.open")

    def _guarded(self) -> AbstractContextManager[None]:
        raise NotImplementedError

    def create(self, rows: Sequence[StoredEvent]) -> None:
        raise NotImplementedError

    def drop_checkpoints(self) -> None:
        raise NotImplementedError

    def require_real(self) -> None:
        """Raise if this is a scratch copy, which must never be taken for the campaign."""

    def require_writable(self, *, rewriting: bool) -> None:
        """Raise what a write would, and write nothing."""

    def _rewrite(self, rows: Sequence[StoredEvent], generation: StoredEvent, end: int) -> None:
        """In one transaction, and only if the stream still ends just before row `end`."""
        raise NotImplementedError

    def _leave_no_trace(self, write: Callable[[], None]) -> None:
        """Write so that the database keeps no deleted bytes, as far as it can be made to."""
        write()

    def close(self) -> None:
        self.is_closed = True

    def look_again(self) -> None:
        """Make sure that what is read next is what is now at this location."""
        self.require_open()

    def stamp(self) -> object:
        """Something cheap that changes when anyone writes, if the back end has such a thing."""
        return None

    def stored_generation(self) -> bytes:
        with suppress(UnreadableError), self.guarded():
            for stored in () if self.is_new else self.checkpoints.select_events(self.generations):
                return _as_bytes(stored.state)
        return b""

    def require_generation(self, stored: object) -> None:
        """For a back end to call inside a transaction, after its first write."""
        if self.generation not in (None, _as_bytes(stored)):
            raise ConflictError

    def last_row(self) -> int:
        """A row that the stream is known to reach, found otherwise than by reading up to it."""
        return 0

    def last_number(self) -> int | None:
        """The latest entry's number, if it can be told, whatever damage lies before it."""
        with suppress(StorageError, ValueError, TypeError, LookupError), self.guarded():
            for stored in self._newest_rows():
                if stored.topic == HEADER_TOPIC:
                    return int(from_json(stored.state)["number"])
        return None

    def _newest_rows(self) -> Sequence[StoredEvent]:
        return self.events.select_events(self.stream, desc=True, limit=_SEARCHED)

    def check_file(self) -> None:
        """Raise if the database finds fault with its own structure."""

    def already_there(self) -> RefusedError:
        return RefusedError(
            f"{self.name} already exists, and is never overwritten.",
            "For a new campaign, go to another folder.",
        )

    def read(self, row: int = 1, number: int = 1) -> Iterator[tuple[Record, Entry]]:
        """The entries from this row on, each checked. The first must have this number."""
        decoded = Decoded()
        for record, place in self._records(row, number):
            yield record, decode(record, place, decoded)

    def read_beside(self, known: Whole) -> Iterator[tuple[Record, Entry]]:
        """Every entry. One that a known copy has byte for byte is not decoded, or kept, twice."""
        for record, number in self._records(1, 1):
            if record in known.records[number - 1 : number]:
                yield known.records[number - 1], known.entries[number - 1]
            else:
                yield record, decode(record, number)

    def check_entries(self) -> None:
        """Every checksum, which is far quicker than reading the entries."""
        for record, number in self._records(1, 1):
            require_intact(record, number)

    def _records(self, row: int, number: int) -> Iterator[tuple[Record, int]]:
        pending: list[tuple[str, bytes]] = []
        start, damage = row, None
        try:
            known = 0 if self.is_new else self.last_row()
            for version, topic, state in self._rows(row):
                if pending and str(topic).startswith("entry."):
                    yield Record(start, pending), number
                    pending, start, number = [], row, number + 1
                if version != row:
                    raise UnreadableError("some of its rows are missing", "")
                pending.append((topic, state))
                row += 1
            if row <= known:  # damage can make rows vanish, which looks just like the end
                raise UnreadableError("it cannot be found, though the journal goes on", "")
        except UnreadableError as error:
            damage = DamagedError(number + 1 if pending else number, error.message)
        if pending:
            yield Record(start, pending), number
        if damage:
            raise damage

    def read_checked(self) -> Iterator[tuple[Record, Entry]]:
        """Every entry, up to the first that is damaged or makes no sense where it stands."""
        history = History()
        for record, entry in self.read():
            history.add(entry)
            yield record, entry
        if not history.head:
            raise DamagedError(1, "it is missing")

    def _select(self, after: int, limit: int) -> Sequence[Row]:
        found = self.events.select_events(self.stream, gt=after, limit=limit)
        return [(stored.originator_version, stored.topic, stored.state) for stored in found]

    def _rows(self, row: int) -> Iterator[Row]:
        limit = _CHUNK
        self.generation = self.stored_generation() if self.generation is None else self.generation
        while not self.is_new:
            try:
                with self.guarded():
                    chunk = self._select(row - 1, limit)
            except UnreadableError:
                if limit == 1:
                    raise
                limit //= 8  # close in on the damage, so that all before it can be saved
                continue
            if self.stored_generation() != self.generation:
                raise RewrittenError(
                    f"{self.name} was rewritten by `erase` or `sync` while it was being read.",
                    "Nothing was logged. Try again.",
                )
            yield from chunk
            if len(chunk) < limit:
                return
            row += limit

    def readable_rows(self, after: int) -> Iterator[Row]:
        """Whatever can be read after this row, passing over what cannot."""
        misses = 0
        while misses < _SEARCHED:
            try:
                with self.guarded():
                    chunk = self._select(after, 1 if misses else 64)
            except UnreadableError:
                after, misses = after + bool(misses), misses + 1
                continue
            if not (chunk := [one for one in chunk if type(one[0]) is int and one[0] > after]):
                return
            yield from chunk
            after, misses = chunk[-1][0], 0

    def append(self, records: Sequence[Record]) -> None:
        """Write all of these in one transaction, or none."""
        rows = self._as_rows(records)
        if self.is_new:
            self.create(rows)
            self.is_new = False
        else:
            with self.guarded():
                self.events.insert_events(rows)

    def rewrite(self, records: Sequence[Record], last: Entry, *, erasing: bool) -> None:
        """Put these in place of all that is stored, if that still ends with the `last` entry."""
        generation = StoredEvent(self.generations, 1, "generation", os.urandom(16).hex().encode())
        write = partial(self._rewrite, self._as_rows(records), generation, last.next_row)
        with self.guarded():
            if erasing:
                self._leave_no_trace(write)
            else:
                write()
        self.generation = generation.state

    def _as_rows(self, records: Sequence[Record]) -> list[StoredEvent]:
        return [
            StoredEvent(self.stream, record.row + offset, topic, state)
            for record in records
            for offset, (topic, state) in enumerate(record.rows)
        ]

    def holds(self, entry: Entry) -> bool:
        """Whether this very entry is still in its place."""
        with suppress(UnreadableError, ValueError, TypeError, LookupError), self.guarded():
            for stored in self.events.select_events(self.stream, gt=entry.row - 1, limit=1):
                uuid = from_json(_as_bytes(stored.state))["uuid"]
                return (stored.originator_version, uuid) == (entry.row, entry.uuid)
        return False

    def starts_of_headers(self) -> bytes:
        """Unchecked, and as far as their uuids."""
        rows = (row for row in self._rows(1) if row[1] == HEADER_TOPIC)
        return b"".join(_as_bytes(state)[:UUID_WITHIN] for _, _, state in rows)

    def checkpoint(self, *, earliest: bool = False) -> tuple[int, bytes]:
        """The latest that is stored, with the entry from which it is loaded."""
        with suppress(StorageError, ConflictError), self.guarded():
            for stored in self.checkpoints.select_events(self.stream, desc=not earliest, limit=1):
                if isinstance(first := stored.originator_version, int):
                    return first, _as_bytes(stored.state)
        return 0, b""

    def keep_checkpoints(self, packed: dict[int, bytes]) -> bool:
        """Replace all that are stored, if possible. They are a cache, so failing is no error."""
        rows = [StoredEvent(self.stream, first, "state", state) for first, state in packed.items()]
        with suppress(StorageError, ConflictError), self.guarded():
            self.drop_checkpoints()
            self.checkpoints.insert_events(rows)
            return True
        return False


def _as_bytes(state: object) -> bytes:
    """Damage can turn a row's bytes into a number or a text."""
    return state if isinstance(state, bytes) else b""
