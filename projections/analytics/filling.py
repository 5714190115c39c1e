"""The statements that make and fill the tables."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from pydantic_core import to_json

from journal.viewing import View
from projections.analytics.definitions import literal
from projections.analytics.reading_sql import read_in, words_in
from projections.analytics.tables import TABLES

_ROWS_AT_ONCE = 16_384
Wanted = Mapping[str, Collection[str]]  # tables, each with the columns that it is to have


def whole() -> Wanted:
    return {name: table.names for name, table in TABLES.items()}


def read_by(queries: Iterable[str]) -> Wanted:
    """For our own SQL, which never takes a table's `*`."""
    wanted: dict[str, set[str]] = {}
    for sql in queries:
        for name in read_in(sql).intersection(TABLES):
            wanted.setdefault(name, {TABLES[name].columns[0].name}).update(words_in(sql))
    return wanted


def filling(view: View, wanted: Wanted, *, empty: Collection[str] = ()) -> Iterator[str]:
    for name, table in TABLES.items():
        if name not in wanted:
            continue
        columns = [column for column in table.columns if column.name in wanted[name]]
        yield f"CREATE TABLE {name} ({', '.join(f'{c.name} {c.type}' for c in columns)})"
        cells = [] if name in empty else table.cells(view, wanted[name])
        for start in range(0, len(cells[0]) if cells else 0, _ROWS_AT_ONCE):
            lists = (
                _unnested(values[start : start + _ROWS_AT_ONCE], column.type)
                for column, values in zip(columns, cells, strict=True)
            )
            yield f"INSERT INTO {name} SELECT {', '.join(lists)}"


def _unnested(values: Sequence[Any], sql_type: str) -> str:
    # One JSON text for many rows is a hundred times faster than `executemany`. It is spelt into
    # the statement because binding any parameter makes DuckDB import NumPy.
    text = to_json(values).decode()
    shape = to_json([sql_type.replace("JSON", "VARCHAR")]).decode()
    return f"unnest(from_json_strict({literal(text)}, {literal(shape)}))"
