"""DuckDB, set up to reach nothing but its tables.

As a script, it answers a user's queries for `sandbox`. So it imports nothing else of ours.
"""

import datetime
import json
import math
import sys
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Any

import duckdb

Database = duckdb.DuckDBPyConnection
_MAX_CHARACTERS = 20_000_000
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)
_FAULTS = {
    "memory": (duckdb.OutOfMemoryException, MemoryError),
    "reaches": (duckdb.PermissionException, duckdb.TransactionException),
}


def open_database(statements: Iterable[str], *, files: bool = False) -> Database:
    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "memory_limit": "256MB",
            "temp_directory": "",
            "threads": 1,  # the tables are small, and rows then keep their order
        }
    )
    database.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
    if not files:
        database.execute("SET enable_external_access = false")
    for statement in statements:
        database.execute(statement)
    return database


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
        case datetime.timedelta():
            return _interval(value)
        case bytes():  # as DuckDB itself spells a blob
            return "".join(chr(b) if 32 <= b < 127 and b != 92 else f"\\x{b:02X}" for b in value)
    return str(value)


def _interval(length: datetime.timedelta) -> str:
    sign, size = "-" if length.days < 0 else "", abs(length)
    time = (datetime.datetime.min + size).time().isoformat()
    time = sign + (time.rstrip("0") if "." in time else time)
    if not size.days:
        return time
    days = f"{sign}{size.days} {'day' if size.days == 1 else 'days'}"
    return f"{days} {time}" if size.seconds or size.microseconds else days


def answers(setup: list[str], queries: list[tuple[str, list[str]]]) -> Iterator[dict[str, Any]]:
    """For each, the columns and rows; or the kind of fault, which is the last answer. A query
    comes with any statements that change the tables for it alone."""
    sql, room, database, done = "", _MAX_CHARACTERS, None, None
    try:
        for sql, first in queries:
            if database is None or first != done:
                database, done = open_database([*setup, *first]), first
                database.execute("SET errors_as_json = true; SET lock_configuration = true")
            answer = _answer(database, sql, room)
            yield answer
            if "fault" in answer:
                return
            room -= answer["size"]
    except (duckdb.Error, MemoryError, OverflowError, ValueError) as error:
        kind = next((kind for kind, types in _FAULTS.items() if isinstance(error, types)), "failed")
        yield {"fault": kind, **_explained(error, sql)}


def _answer(database: Database, sql: str, room: int) -> dict[str, Any]:
    starts = _statement_starts(sql)
    if len(starts) != 1:
        return {"fault": "several", "line": _line_at(starts[1], sql) if starts else None}
    # DuckDB turns a PIVOT into a query and the temporary types that it needs, made before it.
    *before, last = database.extract_statements(sql)
    is_pivot = last.type.name == "MULTI" or bool(before)
    if not (_starts_as_a_query(sql) if is_pivot else last.type in _READING):
        return {"fault": "writes"}
    database.execute("BEGIN TRANSACTION" if is_pivot else "BEGIN TRANSACTION READ ONLY")
    database.execute(sql)
    columns, rows, size = columns_of(database), [], 0
    while (row := database.fetchone()) is not None:
        rows.append(plain(row))
        size += 50 + len(str(rows[-1]))
        if size > room:
            return {"fault": "large"}
    database.execute("ROLLBACK")
    return {"columns": columns, "rows": rows, "size": size}


def _explained(error: Exception, sql: str) -> dict[str, Any]:
    """DuckDB gives the kind of error, and then its details as JSON."""
    kind, _, rest = str(error).partition(": ")
    try:
        details = json.loads(rest)
        cause, position = f"{kind}: {details['exception_message']}", details.get("position")
    except (ValueError, TypeError, KeyError):
        cause, position = str(error), None
    return {"cause": cause[:2000], "line": position and _line_at(int(position), sql)}


def _line_at(byte: int, sql: str) -> int:
    return sql.rstrip().encode().count(b"\n", 0, byte)


def _token_starts(sql: str) -> list[int]:
    """In bytes, and without the comments."""
    return [start for start, kind in duckdb.tokenize(sql) if kind != duckdb.token_type.comment]


def _statement_starts(sql: str) -> list[int]:
    text = sql.encode()
    tokens = [(start, text[start : start + 1] == b";") for start in _token_starts(sql)]
    pairs = pairwise([(0, True), *tokens])
    return [start for (_, was_end), (start, is_end) in pairs if was_end and not is_end]


def _starts_as_a_query(sql: str) -> bool:
    first = sql.encode()[_token_starts(sql)[0] :].lower()
    return first.startswith((b"pivot", b"select", b"from", b"with", b"("))


if __name__ == "__main__":
    print(json.dumps(list(answers(*json.loads(sys.stdin.buffer.read())))))
