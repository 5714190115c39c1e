"""An in-memory DuckDB that holds the tables, for our own queries."""

from collections.abc import Sequence
from itertools import chain

from journal.viewing import View
from projections.analytics.definitions import Narrowing, needed_by
from projections.analytics.engine import Database, columns_of, open_database, plain
from projections.analytics.filling import filling, read_by
from projections.analytics.results import Rows


def answers(
    view: View, queries: Sequence[str], choice: Narrowing, given: Sequence[str]
) -> list[Rows]:
    """Only the tables, columns and views that the queries use are made. `given` is statements
    that make any more."""
    shared = [definition.sql for definition in needed_by(queries, choice)]
    tables = filling(view, read_by([*shared, *queries]))
    with open_database(chain(tables, shared, given)) as database:
        return [query(database, sql) for sql in queries]


def query(database: Database, sql: str) -> Rows:
    rows = database.execute(sql).fetchall()
    return Rows(columns_of(database), map(plain, rows))
