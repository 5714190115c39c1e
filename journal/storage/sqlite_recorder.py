"""The library's SQLite recorder, set up to keep a journal as one file that knows its end."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import Any
from zlib import crc32

from eventsourcing import sqlite
from eventsourcing.persistence import StoredEvent

_WAIT_SECONDS = 20


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host, as in file://nas/games, but takes a share as part of the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else f"file://{uri.removeprefix('file:')}"


class _Pool(sqlite.SQLiteConnectionPool):
    def _create_connection(self) -> sqlite.SQLiteConnection:
        # The library would switch to WAL, in which a copy of the one file can lack entries.
        self.is_journal_mode_wal, self.is_sqlite_memory_mode = True, False
        connection = super()._create_connection()
        connection.cursor().execute("PRAGMA fullfsync = ON")  # macOS's plain fsync is not enough
        connection.cursor().execute("PRAGMA secure_delete = ON")  # whatever it was built with
        return connection


def datastore(path: PurePath, mode: str) -> sqlite.SQLiteDatastore:
    uri = f"{uri_of(path)}?mode={mode}"
    store = sqlite.SQLiteDatastore(uri, originator_id_type="text")
    store.pool = _Pool(db_name=uri, lock_timeout=_WAIT_SECONDS)
    return store


class CheckedRecorder(sqlite.SQLiteAggregateRecorder):
    """Its rows are stored only if `check` passes, inside the same transaction."""

    def __init__(
        self,
        datastore: sqlite.SQLiteDatastore,
        table: str,
        check: Callable[[sqlite.SQLiteCursor], None],
    ) -> None:
        super().__init__(datastore, table)
        self._check = check

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        with self.datastore.transaction(commit=True) as cursor:
            self._insert_events(cursor, stored_events)
            self._check(cursor)

    def replace_all(self, cursor: sqlite.SQLiteCursor, rows: Sequence[StoredEvent]) -> None:
        """Every page is freed, and so wiped, with whatever lay between its rows."""
        cursor.execute(f"DELETE FROM {self.events_table_name}")
        self._insert_events(cursor, rows)


class Recorder(CheckedRecorder):
    """With each append it notes the last row in a table of its own. One flipped bit can hide the
    rows or spoil the note, but not both."""

    def _insert_events(
        self, c: sqlite.SQLiteCursor, stored_events: Sequence[StoredEvent], **_: Any
    ) -> None:
        super()._insert_events(c, stored_events)
        row = stored_events[-1].originator_version
        c.execute("CREATE TABLE IF NOT EXISTS extent (last_row, seal)")
        c.execute("DELETE FROM extent")
        c.execute("INSERT INTO extent VALUES (?, ?)", (row, _seal(row)))

    def extent(self) -> tuple[int | None, int | None]:
        """The last row as noted, and as the table ends. No key is compared to find either."""
        noted = None
        with self.datastore.transaction(commit=False) as cursor:
            # The library's error would end the transaction, and an old journal has no such table.
            with suppress(sqlite3.DatabaseError, UnicodeDecodeError, ValueError):
                cursor.execute("SELECT * FROM extent")
                noted = next((row for row, seal in cursor.fetchall() if seal == _seal(row)), None)
            cursor.execute(f"SELECT originator_version FROM events {_FROM_THE_END} LIMIT 1")
            last = next((row[0] for row in cursor.fetchall()), None)
        return noted, last if isinstance(last, int) else None

    def rows(self, stream: str, after: int, limit: int) -> list[tuple[int, str, bytes]]:
        """As `select_events`, whose objects would be a fifth of the cost of reading a campaign."""
        with self.datastore.transaction(commit=False) as cursor:
            cursor.sqlite_cursor.row_factory = None
            cursor.execute(_ROWS, (stream, after, limit))
            return list(cursor.fetchall())

    def newest(self, count: int) -> list[StoredEvent]:
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(f"SELECT * FROM events {_FROM_THE_END} LIMIT ?", (count,))
            return [StoredEvent(*row) for row in cursor.fetchall()]


_ROWS = (
    "SELECT originator_version, topic, state FROM events WHERE originator_id = ? "
    "AND originator_version > ? ORDER BY originator_version LIMIT ?"
)
_FROM_THE_END = "ORDER BY originator_id DESC, originator_version DESC"


def _seal(row: object) -> int:
    return crc32(repr(row).encode())
