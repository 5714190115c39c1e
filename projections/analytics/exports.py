"""The tables as files for other programs."""

from pathlib import Path

import duckdb

from journal.errors import RefusedError
from journal.reading import View, cannot_write, guard, replacing
from projections.analytics.database import Database, connect, literal, query
from projections.analytics.tables import TABLES


def export_tables(view: View, form: str, out: Path) -> list[Path]:
    """Write one DuckDB file, or a folder with a CSV or Parquet file a table."""
    paths = {name: out / f"{name}.{form}" for name in TABLES}
    for path in (out, *paths.values()):
        guard(path)
    if form != "duckdb" and out.is_file():
        raise RefusedError(f"{out} is a file, and this export is a folder.", "Give --out a folder.")
    with connect(view, files=True) as database:
        try:
            if form == "duckdb":
                _write_database(database, out)
                return [out]
            for name, path in paths.items():
                with replacing(path) as draft:
                    _write_table(database, name, form, draft)
        except duckdb.Error as error:
            raise cannot_write(out, str(error).partition("\n")[0]) from None
    return list(paths.values())


def _write_database(database: Database, out: Path) -> None:
    with replacing(out) as draft:
        database.execute(f"ATTACH {literal(str(draft.absolute()))} AS export")
        database.execute("COPY FROM DATABASE memory TO export; DETACH export")


def _write_table(database: Database, name: str, form: str, path: Path) -> None:
    if form == "parquet":
        database.execute(f"COPY {name} TO {literal(str(path.absolute()))} (FORMAT parquet)")
    else:
        # Excel reads a file as UTF-8 only if it starts with a byte order mark.
        path.write_bytes(query(database, f"FROM {name}").as_csv().encode("utf-8-sig"))
