"""The reports of `stats`. Each is a file in `reports/`: a line that says what it is, then its
parts. A part starts with `-- part NAME: Title`, and may go on with a column to draw, after
`-- bar:`, or with what no rows would mean, after `-- none:`."""

import re
from pathlib import Path

from journal import Campaign, UsageError
from journal.errors import either
from journal.viewing import viewing
from projections.analytics import read_report
from projections.analytics.database import connect, query
from projections.analytics.filling import filters
from projections.analytics.results import Part

_PART = re.compile(r"^-- part (\w+): (.*)\n(?:-- bar: (\w+)\n)?(?:-- none: (.*)\n)?", re.MULTILINE)


def stats(
    campaign: Campaign,
    report: str = "overview",
    *,
    session: int | None = None,
    who: str | None = None,
    part: str | None = None,
    mc: bool = False,
) -> dict[str, Part]:
    """A report's parts by name, each a list of rows."""
    source = (Path(__file__).with_name("reports") / f"{read_report(report)}.sql").read_text("utf-8")
    with viewing(campaign, mc=mc) as view:
        view.check_session(session)
        only = filters(session, who and view.find(who).id)
        database = connect(view.at(session=session), source)
    _, *pieces = _PART.split(source)
    parts = {}
    with database:
        database.execute(only)
        for name, title, bar, none, sql in zip(*[iter(pieces)] * 5, strict=True):
            rows = query(database, sql)
            parts[name] = Part(rows.columns, rows.cells(), title)
            parts[name].bar, parts[name].none = bar, none
    if part is not None and part not in parts:
        raise UsageError(f"{report} has no such part.", f"Use {either(parts)}.")
    return parts if part is None else {part: parts[part]}
