"""A campaign in one SQLite file."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteCursor

from journal.errors import StorageError
from journal.storage.codec import FORMAT, newer
from journal.storage.sqlite_recorder import CheckedRecorder, Recorder, datastore
from journal.storage.store import ConflictError, Row, Store, UnreadableError

APPLICATION_ID = int.from_bytes(b"Shdw")
_MAGIC = b"SQLite format 3\0"
_NEWEST, _BEYOND_ANY_ROW = 4096, 2**63
# How damage shows: in SQLite's words, or as a column, a text or a length that makes no sense.
_SIGNS = ("malformed", "decode", "not a database", "no such", "unsupported file", "too big")
_FROM_DAMAGE = (IndexError, UnicodeDecodeError, MemoryError)
# Closing a file drops all of a process's locks on it, so no thread looks at a journal's first
# bytes while another is inside SQLite.
_LOCK = threading.RLock()
_GENERATION = "SELECT state FROM checkpoints WHERE originator_id = ?"
_DROP_CHECKPOINTS = "DELETE FROM checkpoints WHERE originator_id IS NOT ?"
_LAST_ROW = "SELECT max(originator_version) FROM events WHERE originator_id = ?"


class SqliteStore(Store):
    stream = "campaign"

    def __init__(self, path: Path, *, new: bool = False, salvage: bool = False) -> None:
        self.name, self.is_new = str(path), new
        self.path = Path(os.path.realpath(path))
        self.folder = self.path.parent
        self._scratch: Path | None = None
        if new and os.path.lexists(path):
            raise self.already_there()
        if not new and (size := self._identify()):
            if not salvage:
                raise self._truncated()
            self._scratch = _padded_copy(self.path, size)
        self._connect(self._scratch or self.path)

    def _identify(self) -> int:
        """Refuse all but a journal, before SQLite can touch it. Gives a truncated one's size."""
        try:
            with _LOCK, self.path.open("rb") as file:
                header = file.read(100)
        except FileNotFoundError:
            raise StorageError(
                f"There is no journal at {self.name}: the file is missing.",
                "Check the path, or start a campaign there with: init TITLE",
            ) from None
        except OSError as error:
            raise self._failed(error.strerror) from None
        if not header:
            raise StorageError(
                f"{self.name} is empty, so it is not a journal.",
                "Use another copy or a backup; or delete it and start with: init TITLE",
            )

        def number(start: int, length: int = 4) -> int:
            return int.from_bytes(header[start : start + length])

        if len(header) < 100 and _MAGIC.startswith(header[:16]):
            return 4096
        is_sqlite = header.startswith(_MAGIC)
        if not is_sqlite or number(68) != APPLICATION_ID:
            what = "another program's database" if is_sqlite else "another kind of file"
            raise StorageError(
                f"{self.name} is not a journal: it is {what}.",
                "Check the path. A backup opens with `restore`, and a session file with `run`.",
            )
        if number(60) > FORMAT:
            raise newer(self.name)
        size = number(16, 2) * number(28)
        # While a write is under way, or after one was killed, the size proves nothing.
        unsettled = Path(f"{self.path}-journal").exists()
        is_short = not unsettled and self.path.stat().st_size < size
        return size if is_short and self._again(header) else 0

    def _again(self, header: bytes) -> bool:
        """Whether the header still reads the same, as it would not had a write been rolled back."""
        with _LOCK, self.path.open("rb") as file:
            return file.read(100) == header and not Path(f"{self.path}-journal").exists()

    def _connect(self, path: Path, mode: str = "rw") -> None:
        self._open = path
        self._datastore = datastore(path, mode)
        self.events = self._recorder = Recorder(self._datastore, "events", self._check_generation)
        self.checkpoints = self._cache = CheckedRecorder(
            self._datastore, "checkpoints", self._check_generation
        )

    def _check_generation(self, cursor: SQLiteCursor) -> None:
        found = []
        with suppress(sqlite3.DatabaseError, *_FROM_DAMAGE):  # a damaged cache stops no one
            cursor.execute(_GENERATION, (self.generations,))
            found = cursor.fetchall()
        self.require_generation(found[0][0] if found else b"")

    def look_again(self) -> None:
        # A connection would go on reading a file that was moved away, or trust the pages that it
        # has cached of one that was overwritten.
        self.require_open()
        if not self.is_new and not self._scratch:
            with _LOCK:
                self._datastore.close()
                self._connect(self.path)
                if self._identify():
                    raise self._truncated()

    def stamp(self) -> object:
        with suppress(OSError):
            stat = self.path.stat()
            return stat.st_mtime_ns, stat.st_size
        return None

    def last_row(self) -> int:
        try:
            with self.guarded():
                noted, last = self._recorder.extent()
            if noted is None or noted != last:  # written by the first release, or damaged
                self.check_file()
        except UnreadableError:
            return _BEYOND_ANY_ROW
        return max(noted or 0, last or 0)

    def _select(self, after: int, limit: int) -> Sequence[Row]:
        return self._recorder.rows(self.stream, after, limit)

    def _newest_rows(self) -> Sequence[StoredEvent]:
        return self._recorder.newest(_NEWEST)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with _LOCK:
                yield
        except IntegrityError:
            raise ConflictError from None
        except (PersistenceError, sqlite3.Error, *_FROM_DAMAGE) as error:
            # A commit that failed can leave its connection inside the transaction.
            self._datastore.close()
            self._connect(self._open)
            if isinstance(error, _FROM_DAMAGE) or any(sign in str(error) for sign in _SIGNS):
                raise UnreadableError(
                    "the file cannot be read there", "To learn more: shadows verify"
                ) from None
            raise self._failed(str(error)) from None

    def _truncated(self) -> StorageError:
        return StorageError(
            f"{self.name} is truncated: its end is missing.",
            "Use a whole copy or a backup. To save what is left: "
            "shadows export jsonl --salvage --out saved.jsonl",
        )

    def _failed(self, cause: str | None) -> StorageError:
        return StorageError(
            f"Cannot use {self.name}: {cause}.",
            "Nothing was logged. Check the path, its permissions and the free space, and that no "
            "other program holds the file; then try again.",
        )

    def create(self, rows: Sequence[StoredEvent]) -> None:
        # Built aside and then linked, so that the name is either absent or a whole journal.
        draft = self.path.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            self._connect(draft, mode="rwc")
            with self.guarded():
                with self._datastore.transaction(commit=True) as cursor:
                    cursor.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    cursor.execute(f"PRAGMA user_version = {FORMAT}")
                for table in ("events", "checkpoints"):
                    SQLiteAggregateRecorder(self._datastore, table).create_table()
                self.events.insert_events(rows)
            self._datastore.close()
            _claim(draft, self.path)
        except FileExistsError:
            raise self.already_there() from None
        except OSError as error:
            raise self._failed(error.strerror) from None
        finally:
            self._datastore.close()
            if os.path.lexists(draft):
                draft.unlink()
            self._connect(self.path)

    def drop_checkpoints(self) -> None:
        self._cache.create_table()
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute(_DROP_CHECKPOINTS, (self.generations,))

    def require_writable(self, *, rewriting: bool) -> None:
        with self.guarded(), self._datastore.transaction(commit=False) as cursor:
            if not self.path.stat().st_mode & 0o222:  # an administrator is not stopped by that
                raise self._failed("it is read-only")
            cursor.execute(
                "DELETE FROM events WHERE originator_id = ? AND originator_version = 1",
                (self.stream,),
            )

    def _rewrite(self, rows: Sequence[StoredEvent], generation: StoredEvent, end: int) -> None:
        self._cache.create_table()
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute(_DROP_CHECKPOINTS, (self.generations,))  # which takes the lock
            self._check_generation(cursor)
            cursor.execute(_LAST_ROW, (self.stream,))
            if cursor.fetchone()[0] != end - 1:
                raise ConflictError
            self._recorder.replace_all(cursor, rows)
            self._cache.replace_all(cursor, [generation])

    def _leave_no_trace(self, write: Callable[[], None]) -> None:
        # Free pages may hold old checkpoints. They go first, so that the write is the last step.
        with self._datastore.get_connection(commit=True) as connection:
            connection.cursor().execute("PRAGMA temp_store = MEMORY")
            connection.cursor().execute("VACUUM")
        write()

    def check_file(self) -> None:
        with self.guarded(), self._datastore.transaction(commit=False) as cursor:
            cursor.execute("PRAGMA integrity_check(1)")
            if (verdict := cursor.fetchone()[0]) != "ok":
                raise UnreadableError(verdict, "")

    def close(self) -> None:
        super().close()
        with _LOCK:
            self._datastore.close()
        if self._scratch:
            self._scratch.unlink(missing_ok=True)


def is_a_database(path: Path) -> bool:
    """Or the start of one, or a file that cannot be read: opening it then says what is wrong."""
    try:
        with _LOCK, path.open("rb") as file:
            return _MAGIC.startswith(file.read(len(_MAGIC)))
    except OSError:
        return True


def _claim(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # some drives, such as a USB stick's, have no links
        path.touch(exist_ok=False)
        draft.replace(path)


def _padded_copy(path: Path, size: int) -> Path:
    """SQLite reads nothing of a file that is too short, so lengthen a copy of it."""
    from tempfile import NamedTemporaryFile

    with _LOCK, NamedTemporaryFile(delete=False) as copy:
        copy.write(path.read_bytes().ljust(size, b"\0"))
    return Path(copy.name)
