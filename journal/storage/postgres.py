"""A campaign that several machines share, as one stream of a PostgreSQL database."""

import getpass
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import Any
from urllib.parse import unquote_plus

import psycopg
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore

from journal.errors import StorageError, UsageError
from journal.storage.postgres_recorder import CheckedRecorder
from journal.storage.store import ConflictError, Store
from journal.text import values

_EVENTS, _CHECKPOINTS = "shadows_events", "shadows_checkpoints"
_HAS_TABLES = (
    f"SELECT count(*) FROM pg_tables WHERE schemaname = 'public' AND tablename = '{_EVENTS}'"
)
_TABLES = f"public.{_EVENTS}, public.{_CHECKPOINTS}"
_GENERATION = f"SELECT state FROM public.{_CHECKPOINTS} WHERE originator_id = %s"
_DROP_CHECKPOINTS = f"DELETE FROM public.{_CHECKPOINTS} WHERE originator_id = %s"
_LAST_ROW = f"SELECT max(originator_version) AS last FROM public.{_EVENTS} WHERE originator_id = %s"
_MAY_REWRITE = f"SELECT has_table_privilege('public.{_EVENTS}', 'DELETE') AS may"
_FORM = (
    "Write it as postgresql://USER@HOST/DATABASE?campaign=NAME, with %40 for an @ in a password."
)


class PostgresStore(Store):
    def __init__(self, url: str, *, new: bool = False) -> None:
        self.stream, settings = _read_url(url)
        self.folder, self.is_new = Path.cwd(), new
        self.name = f"postgresql://{settings['user']}@{_servers(settings)}/{settings['dbname']}"
        self.name += f"?campaign={self.stream}"
        # Prepared statements would not outlast a transaction behind PgBouncer.
        self._settings = settings = settings | {"prepare_threshold": None}
        self._datastore = PostgresDatastore(
            "", "", "", "", "", connect_timeout=1, pre_ping=True, originator_id_type="text"
        )
        options: Any = self._datastore.pool.kwargs
        del options["password"]
        options |= settings
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        with self.guarded():
            # The pool would only time out. A connection of our own says what is wrong.
            with psycopg.connect(**self._settings) as connection:
                found = connection.execute(_HAS_TABLES).fetchone()
            self._datastore.pool.open(wait=True, timeout=10)
            self.events = self._rows_of_events = self._recorder(_EVENTS)
            self.checkpoints = self._cache = self._recorder(_CHECKPOINTS)
            self._has_tables = bool(found and found[0])
            exists = self._has_tables and self.events.select_events(self.stream, limit=1)
        if exists and self.is_new:
            raise self.already_there()
        if not exists and not self.is_new:
            raise StorageError(
                f"There is no journal at {self.name}: that campaign is missing.",
                "Check the name, or start it with `init` or `restore`.",
            )

    def _recorder(self, table: str) -> CheckedRecorder:
        return CheckedRecorder(self._datastore, table, self._check_generation)

    def _check_generation(self, cursor: psycopg.Cursor[Any]) -> None:
        found = cursor.execute(_GENERATION, [self.generations]).fetchone()
        self.require_generation(bytes(found["state"]) if found else b"")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise ConflictError from None
        except (PersistenceError, psycopg.Error, UnicodeError) as error:
            raise self._failed(str(error).strip().partition("\n")[0]) from None

    def _failed(self, cause: str) -> StorageError:
        if "couldn't get a connection" in cause:
            cause = "the connection was lost"
        if password := self._settings.get("password"):  # typed where a name belongs, it is quoted
            cause = re.sub(rf"(?<=[\"']){re.escape(password)}(?=[\"'])", "***", cause)
        hint = (
            "Nothing is half written. Check the server, the network and the password; then see "
            "`log --last 3` before you type it again."
        )
        if "permission denied" in cause:
            hint = (
                "Nothing was logged. Ask the database's owner for: GRANT SELECT, INSERT ON "
                f"{_EVENTS} TO NAME; GRANT SELECT, INSERT, DELETE ON {_CHECKPOINTS} TO NAME. The "
                "first campaign also needs: GRANT CREATE ON SCHEMA public TO NAME"
            )
        return StorageError(f"Cannot use {self.name}: {cause}.", hint)

    def create(self, rows: Sequence[StoredEvent]) -> None:
        try:
            with self.guarded():
                if not self._has_tables:
                    self._create_tables()
                self.events.insert_events(rows)
        except ConflictError:
            # If only the reply was lost, the library has tried again and met our own rows.
            with self.guarded():
                last = self.events.select_events(self.stream, lte=len(rows), desc=True, limit=1)
                first = self.events.select_events(self.stream, limit=1)
            if [*first, *last] != [rows[0], rows[-1]]:
                raise self.already_there() from None

    def _create_tables(self) -> None:
        with psycopg.connect(**self._settings) as connection:
            # Two first campaigns at once would collide in the catalogue.
            connection.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [_EVENTS])
            for table in (_CHECKPOINTS, _EVENTS):
                PostgresAggregateRecorder(self._datastore, events_table_name=table).create_table()

    def drop_checkpoints(self) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute(_DROP_CHECKPOINTS, [self.stream])

    def require_writable(self, *, rewriting: bool) -> None:
        with self.guarded(), self._datastore.transaction(commit=False) as cursor:
            if rewriting and not (cursor.execute(_MAY_REWRITE).fetchone() or {}).get("may"):
                raise StorageError(
                    f"Changing the entries of {self.name} needs its owner's rights.",
                    "Nothing was changed. Run it as the role that made the database's first "
                    "campaign.",
                )
            cursor.execute(f"INSERT INTO public.{_EVENTS} SELECT * FROM public.{_EVENTS} LIMIT 0")

    def _rewrite(self, rows: Sequence[StoredEvent], generation: StoredEvent, end: int) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute("SET LOCAL lock_timeout = '20s'")
            cursor.execute(f"LOCK TABLE {_TABLES} IN SHARE ROW EXCLUSIVE MODE")  # others may read
            self._check_generation(cursor)
            if cursor.execute(_LAST_ROW, [self.stream]).fetchone() != {"last": end - 1}:
                raise ConflictError
            cursor.execute(_DROP_CHECKPOINTS, [self.stream])
            self._rows_of_events.replace_stream(cursor, rows)
            self._cache.replace_stream(cursor, [generation])

    def _leave_no_trace(self, write: Callable[[], None]) -> None:
        write()
        with suppress(PersistenceError), self._datastore.get_connection() as connection:
            connection.execute(f"VACUUM (FULL, ANALYZE, SKIP_LOCKED) {_TABLES}")

    def close(self) -> None:
        super().close()
        self._datastore.close()


def _read_url(url: str) -> tuple[str, dict[str, Any]]:
    """The campaign's name, and how to connect. No error repeats the URL or its password."""
    address, _, query = url.partition("?")
    pairs = [pair.partition("=") for pair in query.split("&") if pair]
    campaign = unquote_plus(next((value for key, _, value in pairs[::-1] if key == "campaign"), ""))
    others = "&".join("".join(pair) for pair in pairs if pair[0] != "campaign")
    scheme, _, rest = address.partition("://")
    user, at, place = rest.rpartition("@") if rest.partition("/")[0].count("@") else ("", "", rest)
    try:
        # The rest is read by libpq, so that whatever psql takes is taken.
        tidy = f"{scheme.lower()}://{user.replace('@', '%40')}{at}{place}?{others}"
        given = psycopg.conninfo.conninfo_to_dict(
            re.sub("%(?![0-9A-Fa-f]{2})", "%25", tidy).replace(" ", "%20")
        )
    except (ValueError, TypeError, psycopg.Error):
        raise UsageError("That PostgreSQL address cannot be read.", _FORM) from None
    ports = re.fullmatch("[0-9,]*", str(given.get("port", "")))
    if not campaign or not given.get("dbname") or not ports or "@" in rest.partition("/")[2]:
        raise UsageError("That PostgreSQL address needs a database and a campaign.", _FORM)
    # With a host, all that decides where we store is spelt out, so no PG variable can change it.
    settings = {
        "host": "localhost",
        "hostaddr": "",
        "port": "5432",
        "user": given.get("user") or getpass.getuser(),
        "options": "",
        "client_encoding": "utf8",
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,
    }
    if not given.keys() & {"host", "hostaddr"}:  # it is left to libpq, which takes the socket
        del settings["host"], settings["port"]
    return values.name(campaign), settings | given


def _servers(settings: dict[str, Any]) -> str:
    if "host" not in settings:
        return f":{settings['port']}" if "port" in settings else ""
    ports = cycle(str(settings["port"]).split(","))
    return ",".join(f"{host}:{next(ports) or 5432}" for host in settings["host"].split(","))
