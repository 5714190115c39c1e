"""A user's own queries. Each is one statement that can only read the tables, and they run in a
process with limits."""

import re
from collections.abc import Sequence
from itertools import chain, zip_longest
from pathlib import Path

from pydantic_core import to_json

from journal import Campaign
from journal.confined import OutOfRoomError, OutOfTimeError, confined
from journal.errors import JournalError, RefusedError, UsageError
from journal.text import values
from journal.viewing import View, viewing
from projections.analytics.definitions import Narrowing, needed_by
from projections.analytics.filling import filling, whole
from projections.analytics.reading_sql import read_in, words_in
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


class QueryError(Exception):
    """An error for the user, with where it lies."""

    def __init__(
        self, error: JournalError, query: int | None = None, line: int | None = None
    ) -> None:
        self.error, self.query, self.line = error, query, line  # both count from 0


def run_queries(
    view: View,
    queries: Sequence[str],
    choice: Narrowing,
    narrowing: Sequence[Sequence[str]] = (),
    seconds: float = SECONDS,
) -> list[Rows]:
    """`narrowing` has statements of ours to go before each. The limits are for all together."""
    shared = [one.sql for one in needed_by([*queries, *chain(*narrowing)], choice)]
    # A query reads only the tables that it names, unless it works out names or reads the catalog.
    is_indirect = re.search("query|duckdb_|pragma|pg_|sqlite_", text := " ".join(queries).lower())
    read = set(TABLES) if is_indirect else words_in(text).union(*map(read_in, shared))
    setup = [*filling(view, whole(), empty=TABLES.keys() - read), *shared]
    request = to_json([setup, list(zip_longest(queries, narrowing, fillvalue=()))])
    try:
        reply = confined(Path(__file__).with_name("engine.py"), request, seconds)
    except OutOfTimeError:
        message = f"The query was stopped after {seconds:g} seconds."
        raise QueryError(RefusedError(message, "Ask for less.")) from None
    except OutOfRoomError:
        raise QueryError(RefusedError(*_FAULTS["memory"])) from None
    for place, answer in enumerate(reply):
        if fault := answer.get("fault"):
            raise QueryError(_error(fault, answer.get("cause", "")), place, answer.get("line"))
    return [Rows(answer["columns"], answer["rows"]) for answer in reply]


def _error(fault: str, cause: str) -> JournalError:
    if fault == "several":
        return UsageError("Give exactly one statement.", _ONLY_READS)
    if fault in _FAULTS:
        return RefusedError(*_FAULTS[fault])
    return RefusedError(
        f"The query failed: {' '.join(cause.split())[:500]}",
        "SQL takes only straight quotes, as in 'miss'."
        if re.search("[‘’“”]", cause)
        else "`tables` lists the tables and their columns.",
    )


def run_sql(view: View, sql: str, seconds: float = SECONDS) -> Rows:
    try:
        return run_queries(view, [sql], Narrowing(), seconds=seconds)[0]
    except QueryError as failure:
        raise failure.error from None


def sql(campaign: Campaign, query: str, *, mc: bool = False) -> Rows:
    """The rows of one read-only DuckDB query."""
    with viewing(campaign, mc=mc) as view:
        return run_sql(view, values.sentence(query))
