"""The reports of `stats`. Each is a file in `reports/`: a line that says what it is, then its
parts. A part starts with `-- part NAME: Title`, and may go on with a column to draw, after
`-- bar:`, or with what no rows would mean, after `-- none:`."""

import re
from pathlib import Path

from journal.viewing import View
from projections.analytics.database import connect, query
from projections.analytics.filling import filters
from projections.analytics.results import Part

_PART = re.compile(r"^-- part (\w+): (.*)\n(?:-- bar: (\w+)\n)?(?:-- none: (.*)\n)?", re.MULTILINE)


def report_parts(
    view: View, report: str, session: int | None = None, who: str | None = None
) -> dict[str, Part]:
    source = (Path(__file__).with_name("reports") / f"{report}.sql").read_text(encoding="utf-8")
    _, *pieces = _PART.split(source)
    parts = {}
    with connect(view, source) as database:
        database.execute(filters(session, who))
        for name, title, bar, none, sql in zip(*[iter(pieces)] * 5, strict=True):
            rows = query(database, sql)
            part = parts[name] = Part(rows.columns, rows.cells(), title)
            part.bar, part.none = bar, none
    return parts
