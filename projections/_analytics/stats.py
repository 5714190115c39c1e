"""The reports of `stats`. Each is a file in `reports/`: a line that says what it is, then its
parts. A part starts with `-- part NAME: Title`, and may go on with a column to draw, after
`-- bar:`, or with what no rows would mean, after `-- none:`."""

import re
from pathlib import Path
from typing import NamedTuple

from projections._analytics.database import Database, Result, connect, literal, query
from projections._view import View

_PART = re.compile(r"^-- part (\w+): (.*)\n(?:-- bar: (\w+)\n)?(?:-- none: (.*)\n)?", re.MULTILINE)


class Part(NamedTuple):
    name: str
    title: str
    bar: str | None
    none: str | None
    result: Result


def source(report: str) -> str:
    return (Path(__file__).with_name("reports") / f"{report}.sql").read_text(encoding="utf-8")


def stats(
    view: View, report: str, session: int | None = None, who: str | None = None
) -> list[Part]:
    with connect(view, source(report)) as database:
        define_filters(database, session, who)
        return run_report(database, report)


def define_filters(database: Database, session: int | None = None, who: str | None = None) -> None:
    """The two macros through which every report honours --session and --who."""
    in_session = f"coalesce(number = {session:d}, false)" if session else "true"
    is_who = f"coalesce(id = {literal(who)}, false)" if who else "true"
    database.execute(f"CREATE TEMP MACRO in_session(number) AS {in_session}")
    database.execute(f"CREATE TEMP MACRO is_who(id) AS {is_who}")


def run_report(database: Database, report: str) -> list[Part]:
    _, *pieces = _PART.split(source(report))
    parts = zip(*[iter(pieces)] * 5, strict=True)
    return [
        Part(name, title, bar, none, query(database, sql)) for name, title, bar, none, sql in parts
    ]
