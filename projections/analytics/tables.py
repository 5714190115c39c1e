"""Every SQL table."""

from projections.analytics import play_tables  # isort: skip
from journal import Campaign
from journal.text import values
from projections.analytics import city_tables
from projections.analytics.declaring import TABLES, Column
from projections.analytics.results import Rows

__all__ = ["TABLES", "city_tables", "play_tables", "tables"]


def tables(campaign: Campaign | None = None, table: str | None = None) -> dict[str, Rows]:
    """The columns of each table, or of one. Every campaign has the same."""
    names = [values.choice("a table", *TABLES)(table)] if table else list(TABLES)
    return {
        name: Rows(list(Column._fields), TABLES[name].columns, TABLES[name].meaning)
        for name in names
    }
