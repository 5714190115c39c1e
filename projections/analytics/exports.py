"""The tables as files for other programs."""

import codecs
import glob
from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import duckdb

from journal import Campaign
from journal.errors import RefusedError
from journal.text import values
from journal.text.paths import user_path
from journal.viewing import View, cannot_write, guard, replacing, viewing
from projections.analytics.database import query
from projections.analytics.definitions import literal
from projections.analytics.engine import Database, open_database
from projections.analytics.filling import filling, whole
from projections.analytics.tables import TABLES

_read_form = values.choice("a format", "csv", "parquet", "duckdb")


def export(
    campaign: Campaign, form: str, out: str | PathLike[str], *, mc: bool = False
) -> dict[str, Any]:
    """Write the tables as a folder of csv or parquet files, or as one duckdb file."""
    with viewing(campaign, mc=mc) as view:
        return {"files": list(map(str, _write(view, _read_form(form), user_path(out))))}


def _write(view: View, form: str, out: Path) -> list[Path]:
    """Write one DuckDB file, or a folder with a CSV or Parquet file a table."""
    paths = {name: out / f"{name}.{form}" for name in TABLES}
    if not out.is_dir():
        guard(out, _is_our_database)
    if form != "duckdb" and out.is_file():
        raise RefusedError(f"{out} is a file, and this export is a folder.", "Give --out a folder.")
    for name, path in paths.items():
        guard(path, partial(_is_our_table, name, form))
    with open_database(filling(view, whole()), files=True) as database:
        try:
            if form == "duckdb":
                with replacing(out, _is_our_database) as draft:
                    database.execute(f"ATTACH {literal(str(draft.absolute()))} AS export")
                    database.execute("COPY FROM DATABASE memory TO export; DETACH export")
                return [out]
            for name, path in paths.items():
                with replacing(path, partial(_is_our_table, name, form)) as draft:
                    _write_table(database, name, form, draft)
        except duckdb.Error as error:
            raise cannot_write(out, str(error).partition("\n")[0]) from None
    return list(paths.values())


def _write_table(database: Database, name: str, form: str, path: Path) -> None:
    if form == "parquet":
        database.execute(f"COPY {name} TO {literal(str(path.absolute()))} (FORMAT parquet)")
    else:
        # Excel reads a file as UTF-8 only if it starts with a byte order mark.
        path.write_bytes(query(database, f"FROM {name}").as_csv().encode("utf-8-sig"))


def _is_our_table(name: str, form: str, path: Path) -> bool:
    if form == "csv":
        with path.open("rb") as file:
            header = file.readline(10_000)
        columns = header.decode("utf-8-sig", "replace").strip().split(",")
        return header.startswith(codecs.BOM_UTF8) and _are_our_columns(name, columns)
    try:
        with duckdb.connect() as database:
            pattern = literal(glob.escape(str(path.absolute())))
            return _are_our_columns(name, database.sql(f"FROM read_parquet({pattern})").columns)
    except duckdb.Error:
        return False


def _is_our_database(path: Path) -> bool:
    """Not if the user has added a table or a view to it."""
    with path.open("rb") as file:
        if file.read(12)[8:] != b"DUCK":  # DuckDB would open other kinds of file too
            return False
    try:
        with duckdb.connect(path, read_only=True) as database:
            tables = database.sql("SELECT name, column_names FROM (SHOW ALL TABLES)").fetchall()
    except duckdb.Error:
        return False
    return bool(tables) and all(_are_our_columns(*table) for table in tables)


def _are_our_columns(name: str, columns: Sequence[str]) -> bool:
    """An earlier release may have had fewer."""
    ours = TABLES[name].names if name in TABLES else []
    return len(columns) > 2 and list(columns) == ours[: len(columns)]
