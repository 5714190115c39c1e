"""A campaign that several machines share, as one stream of a PostgreSQL database."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import psycopg
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore

from journal.errors import StorageError, UsageError
from journal.language import values
from journal.storage.store import ConflictError, Store

_EVENTS, _CHECKPOINTS = "shadows_events", "shadows_checkpoints"
_FORM = (
    "Write it as postgresql://USER@HOST/DATABASE?campaign=NAME, with %40 for an @ in a password."
)


class PostgresStore(Store):
    def __init__(self, url: str, *, new: bool = False) -> None:
        self.stream, settings = _read_url(url)
        self.folder, self.is_new = Path.cwd(), new
        self._password = settings.get("password", "")
        self.name = "postgresql://{user}@{host}:{port}/{dbname}".format(**settings)
        self.name += f"?campaign={self.stream}"
        self._settings = settings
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
                found = connection.execute(f"SELECT to_regclass('public.{_EVENTS}')").fetchone()
            self._datastore.pool.open(wait=True, timeout=10)
            self.events = PostgresAggregateRecorder(self._datastore, events_table_name=_EVENTS)
            self.checkpoints = PostgresAggregateRecorder(
                self._datastore, events_table_name=_CHECKPOINTS
            )
            self._has_tables = bool(found and found[0])
            exists = self._has_tables and self.events.select_events(self.stream, limit=1)
        if exists and self.is_new:
            raise self.already_there()
        if not exists and not self.is_new:
            raise StorageError(
                f"There is no journal at {self.name}: that campaign is missing.",
                "Check the name, or start it with `init` or `restore`.",
            )

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise ConflictError from None
        except (PersistenceError, psycopg.Error, UnicodeError) as error:
            cause = str(error).strip().partition("\n")[0]
            if "couldn't get a connection" in cause:
                cause = "the connection was lost"
            raise StorageError(
                f"Cannot use {self.name}: {cause.replace(self._password or chr(0), '***')}.",
                "Nothing is half written. Check the server, the network and the password; then "
                "see `log --last 3` before you type it again.",
            ) from None

    def create(self, rows: Sequence[StoredEvent]) -> None:
        try:
            with self.guarded():
                if not self._has_tables:
                    self._create_tables()
                self.events.insert_events(rows)
        except ConflictError:
            raise self.already_there() from None

    def _create_tables(self) -> None:
        with psycopg.connect(**self._settings) as connection:
            # Two first campaigns at once would collide in the catalogue.
            connection.execute("SELECT pg_advisory_lock(hashtext(%s))", [_EVENTS])
            for table in (_CHECKPOINTS, _EVENTS):
                PostgresAggregateRecorder(self._datastore, events_table_name=table).create_table()

    def drop_checkpoints(self) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute(
                f"DELETE FROM public.{_CHECKPOINTS} WHERE originator_id = %s", [self.stream]
            )

    def close(self) -> None:
        self._datastore.close()


def _read_url(url: str) -> tuple[str, dict[str, Any]]:
    """The campaign's name, and how to connect. No error repeats the URL or its password."""
    try:
        parts = urlsplit(url)
        query = dict(parse_qsl(parts.query))
        # All that decides where we store is spelt out, so that no PG variable can change it.
        settings = {
            "host": unquote(parts.hostname or "localhost"),
            "hostaddr": "",
            "port": parts.port or 5432,
            "user": unquote(parts.username or "") or getpass.getuser(),
            "dbname": unquote(parts.path[1:]),
            "options": "",
            "client_encoding": "utf8",
            "connect_timeout": 5,
            "tcp_user_timeout": 10_000,
        }
        if parts.password:
            settings["password"] = unquote(parts.password)
        campaign = query.pop("campaign", "")
        psycopg.conninfo.make_conninfo("", **query)
    except (ValueError, TypeError, psycopg.Error):
        raise UsageError("That PostgreSQL address cannot be read.", _FORM) from None
    if not campaign or not settings["dbname"] or "@" in parts.path + parts.fragment:
        raise UsageError("That PostgreSQL address needs a database and a campaign.", _FORM)
    return values.name(campaign), settings | query
