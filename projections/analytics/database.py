"""An in-memory DuckDB that holds the tables, for our own queries."""

from journal.viewing import View
from projections.analytics.engine import Database, columns_of, open_database, plain
from projections.analytics.filling import filling
from projections.analytics.results import Rows


def connect(view: View, sql: str = "", *, files: bool = False) -> Database:
    return open_database(filling(view, sql), files=files)


def query(database: Database, sql: str) -> Rows:
    rows = database.execute(sql).fetchall()
    return Rows(columns_of(database), map(plain, rows))
