"""The campaign as one web page that needs nothing else."""

from os import PathLike
from pathlib import Path
from typing import Any

from journal import Campaign
from journal.reading import replacing, viewing


def write_report(
    campaign: Campaign, out: str | PathLike[str] = "report.html", *, mc: bool = False
) -> dict[str, Any]:
    """Write the campaign as one web page that opens offline."""
    from projections.report.page import page

    with viewing(campaign, mc=mc) as view:
        html = page(view)
    with replacing(Path(out)) as draft:
        draft.write_text(html, encoding="utf-8")
    return {"files": [str(out)]}
