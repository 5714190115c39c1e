"""A user's own query: one statement that can only read the tables, in a process with limits."""

import re
from pathlib import Path

from pydantic_core import to_json

from journal import Campaign
from journal.confined import OutOfRoomError, OutOfTimeError, confined
from journal.errors import RefusedError, UsageError
from journal.text import values
from journal.viewing import View, viewing
from projections.analytics.filling import filling, filters
from projections.analytics.results import Rows
from projections.analytics.tables import TABLES

SECONDS = 10
_ONLY_READS = "`sql` only reads the campaign's tables. `tables` lists them."
_FAULTS = {
    "writes": ("That statement is not a query.", _ONLY_READS),
    "reaches": ("A query cannot write, or reach files or the network.", _ONLY_READS),
    "large": ("The result is too large to show.", "Add a LIMIT, or use `export`."),
    "memory": ("The query needs more than 256MB of memory.", "Ask for less."),
}


def run_sql(view: View, sql: str, seconds: float = SECONDS) -> Rows:
    # A query reads only the tables that it names, unless it works out names or reads the catalog.
    is_indirect = re.search("query|duckdb_|pragma|pg_|sqlite_", text := sql.casefold())
    unread = [name for name in TABLES if name not in text and not is_indirect]
    request = to_json([*filling(view, empty=unread), filters(), sql])
    try:
        reply = confined(Path(__file__).with_name("engine.py"), request, seconds)
    except OutOfTimeError:
        message = f"The query was stopped after {seconds:g} seconds."
        raise RefusedError(message, "Ask for less.") from None
    except OutOfRoomError:
        reply = {"fault": "memory"}
    if (fault := reply.get("fault")) is None:
        return Rows(reply["columns"], reply["rows"])
    if fault == "several":
        raise UsageError("Give exactly one statement.", _ONLY_READS)
    if fault in _FAULTS:
        raise RefusedError(*_FAULTS[fault])
    cause = " ".join(reply["cause"].partition("\n\nLINE")[0].split())[:500]
    raise RefusedError(f"The query failed: {cause}", "`tables` lists the tables and their columns.")


def sql(campaign: Campaign, query: str, *, mc: bool = False) -> Rows:
    """The rows of one read-only DuckDB query."""
    with viewing(campaign, mc=mc) as view:
        return run_sql(view, values.sentence(query))
