"""Every SQL table."""

from importlib import import_module

from journal import Campaign
from journal.text import values
from projections.analytics.declaring import TABLES, Column
from projections.analytics.results import Rows

__all__ = ["TABLES", "tables"]

for subject in ("story", "sheet", "play", "debt", "city", "clock"):
    import_module(f"projections.analytics.{subject}_tables")


def tables(campaign: Campaign | None = None, table: str | None = None) -> dict[str, Rows]:
    """The columns of each table, or of one. Every campaign has the same."""
    names = [values.choice("a table", *TABLES)(table)] if table else list(TABLES)
    return {
        name: Rows(list(Column._fields), TABLES[name].columns, TABLES[name].meaning)
        for name in names
    }
