"""The tables, as files for other programs."""

from os import PathLike
from typing import Any

from journal import Campaign
from journal.text import values
from journal.text.paths import user_path
from journal.viewing import viewing

_read_form = values.choice("a format", "csv", "parquet", "duckdb")


def export(
    campaign: Campaign, form: str, out: str | PathLike[str], *, mc: bool = False
) -> dict[str, Any]:
    """Write the tables as a folder of csv or parquet files, or as one duckdb file."""
    from projections.analytics.exports import export_tables

    with viewing(campaign, mc=mc) as view:
        return {"files": list(map(str, export_tables(view, _read_form(form), user_path(out))))}
