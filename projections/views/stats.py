"""The campaign's figures."""

from journal import Campaign, UsageError
from journal.errors import either
from journal.viewing import viewing
from projections.analytics import Part, read_report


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
    from projections.analytics.stats import report_parts

    report = read_report(report)
    with viewing(campaign, mc=mc) as view:
        view.check_session(session)
        parts = report_parts(view, report, session, who and view.find(who).id)
    if part is not None and part not in parts:
        raise UsageError(f"{report} has no such part.", f"Use {either(parts)}.")
    return parts if part is None else {part: parts[part]}
