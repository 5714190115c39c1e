"""The statements that make and fill the tables."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any

from pydantic_core import to_json

from journal.domain.terms import SESSION_ZERO
from journal.viewing import View
from projections.analytics.tables import TABLES

ENOUGH_ROLLS = 20  # to tell luck from chance
_ROWS_AT_ONCE = 4096
_OUTCOMES = """{
    rolls: count(*),
    strong: count_if(outcome = 'strong'),
    weak: count_if(outcome = 'weak'),
    miss: count_if(outcome = 'miss'),
    hit_pct: round(100 * count_if(outcome <> 'miss') / count(*))::INTEGER
}"""


def filling(view: View, sql: str = "", *, empty: Collection[str] = ()) -> Iterator[str]:
    """With `sql`, only the tables and columns that it names are filled."""
    read = re.findall(r"(?:FROM|JOIN) (\w+)", sql)
    for name, table in TABLES.items():
        if sql and name not in read:
            continue
        columns = {
            index: column
            for index, column in enumerate(table.columns)
            if not sql or not index or column.name in sql
        }
        yield f"CREATE TABLE {name} ({', '.join(f'{c.name} {c.type}' for c in columns.values())})"
        rows = iter(() if name in empty else table.rows(view))
        while chunk := list(zip(*islice(rows, _ROWS_AT_ONCE), strict=True)):
            lists = ", ".join(_unnested(chunk[i], column.type) for i, column in columns.items())
            yield f"INSERT INTO {name} SELECT {lists}"


def filters(session: int | None = None, who: str | None = None) -> str:
    """The macros of the reports. Through the first two, each honours --session and --who. A figure
    for each session takes `in_play`, which leaves out session zero unless that was asked for."""
    in_session = "true" if session is None else f"coalesce(number = {session:d}, false)"
    in_play = f"number IS DISTINCT FROM {SESSION_ZERO}" if session is None else in_session
    is_who = f"coalesce(id = {literal(who)}, false)" if who else "true"
    return (
        f"CREATE TEMP MACRO in_session(number) AS {in_session};"
        f"CREATE TEMP MACRO is_who(id) AS {is_who};"
        f"CREATE TEMP MACRO in_play(number) AS {in_play};"
        f"CREATE TEMP MACRO outcomes(outcome) AS {_OUTCOMES};"
        f"CREATE TEMP MACRO enough_rolls() AS {ENOUGH_ROLLS}"
    )


def _unnested(values: Sequence[Any], sql_type: str) -> str:
    # One JSON text for many rows is a hundred times faster than `executemany`. It is spelt into
    # the statement because binding any parameter makes DuckDB import NumPy.
    text = to_json(values, fallback=lambda late: late()).decode()
    shape = to_json([sql_type.replace("JSON", "VARCHAR")]).decode()
    return f"unnest(from_json_strict({literal(text)}, {literal(shape)}))"


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
