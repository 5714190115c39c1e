"""A user's own questions, and the tables that answer them."""

from journal import Campaign
from journal.text import values
from journal.viewing import viewing
from projections.analytics import Rows


def sql(campaign: Campaign, query: str, *, mc: bool = False) -> Rows:
    """The rows of one read-only DuckDB query."""
    from projections.analytics.sandbox import run_sql

    with viewing(campaign, mc=mc) as view:
        return run_sql(view, values.sentence(query))


def tables(campaign: Campaign | None = None, table: str | None = None) -> dict[str, Rows]:
    """The columns of each table, or of one. Every campaign has the same."""
    from projections.analytics.tables import TABLES, Column

    names = [values.choice("a table", *TABLES)(table)] if table else list(TABLES)
    return {
        name: Rows(list(Column._fields), TABLES[name].columns, TABLES[name].meaning)
        for name in names
    }
