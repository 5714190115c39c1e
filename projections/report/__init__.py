"""The campaign as one web page that needs nothing else."""

from os import PathLike
from pathlib import Path
from typing import Any

from journal import Campaign
from journal.text.paths import user_path
from journal.viewing import replacing, viewing


def write_report(
    campaign: Campaign, out: str | PathLike[str] = "report.html", *, mc: bool = False
) -> dict[str, Any]:
    """Write the campaign as one web page that opens offline."""
    from projections.report.page import page

    with viewing(campaign, mc=mc) as view:
        html = page(view)
    with replacing(user_path(out), _is_a_report) as draft:
        draft.write_text(html, encoding="utf-8")
    return {"files": [str(user_path(out))]}


def _is_a_report(path: Path) -> bool:
    with path.open("rb") as file:
        opening = file.read(200_000)
    return (
        opening.startswith(b"<!doctype html>") and b'"kicker">An Urban Shadows campaign' in opening
    )
