"""An in-memory DuckDB that holds the tables, and can reach nothing else."""

import datetime
import math
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

import duckdb
from pydantic_core import to_json

from journal.reading import View
from projections.analytics.results import Rows
from projections.analytics.tables import TABLES

Database = duckdb.DuckDBPyConnection

MEMORY = "256MB"
_ROWS_AT_ONCE = 4096


def connect(view: View, sql: str = "", *, files: bool = False) -> Database:
    """With `sql`, only the tables and columns that it names are filled."""
    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "memory_limit": MEMORY,
            "temp_directory": "",
            "threads": 1,  # the tables are small, and rows then keep their order
        }
    )
    database.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
    if not files:
        database.execute("SET enable_external_access = false")
    read = re.findall(r"(?:FROM|JOIN) (\w+)", sql)
    for name in TABLES:
        if not sql or name in read:
            _fill(database, name, view, sql)
    return database


def _fill(database: Database, name: str, view: View, sql: str) -> None:
    columns = {
        index: column
        for index, column in enumerate(TABLES[name].columns)
        if not sql or not index or column.name in sql
    }
    declared = ", ".join(f"{column.name} {column.type}" for column in columns.values())
    database.execute(f"CREATE TABLE {name} ({declared})")
    rows = iter(TABLES[name].rows(view))
    while chunk := list(zip(*islice(rows, _ROWS_AT_ONCE), strict=True)):
        lists = ", ".join(_unnested(chunk[i], column.type) for i, column in columns.items())
        database.execute(f"INSERT INTO {name} SELECT {lists}")


def _unnested(values: Sequence[Any], sql_type: str) -> str:
    # One JSON text for many rows is a hundred times faster than `executemany`. It is spelt into
    # the statement because binding any parameter makes DuckDB import NumPy.
    text = to_json(values, fallback=lambda late: late()).decode()
    shape = to_json([sql_type.replace("JSON", "VARCHAR")]).decode()
    return f"unnest(from_json_strict({literal(text)}, {literal(shape)}))"


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def columns_of(database: Database) -> list[str]:
    """The last result's columns, with a number after any that repeats, as JSON needs."""
    names: list[str] = []
    for description in database.description or ():
        name, copies = description[0], 1
        while name in names:
            copies += 1
            name = f"{description[0]}_{copies}"
        names.append(name)
    return names


def query(database: Database, sql: str) -> Rows:
    rows = database.execute(sql).fetchall()
    return Rows(columns_of(database), map(plain, rows))


def plain(value: Any) -> Any:
    """A value that JSON can hold."""
    match value:
        case None | bool() | int() | str():
            return value
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case list() | tuple():
            return [plain(item) for item in value]
        case dict():
            return {str(key): plain(item) for key, item in value.items()}
        case datetime.date() | datetime.time():
            return value.isoformat()
    return str(value)
