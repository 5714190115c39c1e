"""The library's PostgreSQL recorder, with a check that can take its rows back."""

from collections.abc import Callable, Sequence
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg import Cursor


class CheckedRecorder(PostgresAggregateRecorder):
    """Its rows are stored only if `check` passes, inside the same transaction."""

    def __init__(
        self, datastore: PostgresDatastore, table: str, check: Callable[[Cursor[Any]], None]
    ) -> None:
        super().__init__(datastore, events_table_name=table)
        self._check = check

    def _insert_stored_events(
        self, curs: Cursor[Any], stored_events: Sequence[StoredEvent], **_: Any
    ) -> None:
        with curs.connection.transaction():
            super()._insert_stored_events(curs, stored_events)
            self._check(curs)

    def replace_stream(self, cursor: Cursor[Any], rows: Sequence[StoredEvent]) -> None:
        delete = f"DELETE FROM public.{self.events_table_name} WHERE originator_id = %s"
        cursor.execute(delete, [rows[0].originator_id])
        super()._insert_stored_events(cursor, rows)
