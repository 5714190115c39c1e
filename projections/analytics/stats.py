"""The reports of `stats`: ours, each a file in `reports/`, and a table's own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from journal import Campaign, UsageError
from journal.text.values import quoted
from journal.text.wording import did_you_mean, either, some_of
from journal.viewing import View, viewing
from projections.analytics import QUERIES, REPORTS, own_reports, report_key
from projections.analytics.database import answers
from projections.analytics.definitions import Narrowing
from projections.analytics.report_files import only_part, queries_in, report_of
from projections.analytics.results import Report


def stats(
    campaign: Campaign,
    report: str = "overview",
    *,
    session: int | Literal["last"] | None = None,
    who: str | None = None,
    part: str | None = None,
    mc: bool = False,
) -> Report:
    """A report's parts by name, each a list of rows. It may be one of the table's own."""
    key, own = report_key(report), own_reports(campaign)
    if key not in REPORTS and key not in own:
        theirs = f"Your own are {some_of(list(own))}." if own else ""
        raise UsageError(
            f"{quoted(report)} is not a report.",
            f"{did_you_mean(key, [*REPORTS, *own])}Use {either(REPORTS)}. "
            + (theirs or f"One of your own goes in {QUERIES}/NAME.sql, beside the journal."),
        )
    with viewing(campaign, mc=mc) as view:
        session = view.state.session if session == "last" else session
        view.check_session(session)
        choice, then = Narrowing(session, view.find(who) if who else None), view.at(session=session)
        if key not in REPORTS:
            from projections.analytics.own_report import own_report  # it loads the sandbox

            return own_report(then, own[key], choice, part)
        found = answered(then, Path(__file__).with_name("reports") / f"{key}.sql", choice, part)
    if key in own:
        found.notices.append(
            f"This is our own {key} report. To run {QUERIES}/{own[key].name}, rename that file."
        )
    return found


def answered(
    view: View, path: Path, choice: Narrowing, part: str | None = None, given: Sequence[str] = ()
) -> Report:
    """One of our own files, which needs no sandbox."""
    queries = only_part(queries_in(path.read_text("utf-8"), path.stem), path.stem, part)
    results = answers(view, [query.code for query in queries], choice, given)
    return report_of(queries, results)
