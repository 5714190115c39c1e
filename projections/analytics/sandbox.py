"""A user's own query: one statement that can only read the tables, within limits."""

import threading

import duckdb

from journal.errors import JournalError, RefusedError, UsageError
from journal.reading import View
from projections.analytics.database import MEMORY, Database, columns_of, connect, plain
from projections.analytics.results import Rows
from projections.analytics.stats import define_filters

SECONDS = 10
MAX_CHARACTERS = 20_000_000
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)
_ONLY_READS = "`sql` only reads the campaign's tables. `tables` lists them."


def run_sql(view: View, sql: str, seconds: float = SECONDS) -> Rows:
    with connect(view) as database:
        define_filters(database)
        database.execute("SET lock_configuration = true; BEGIN TRANSACTION READ ONLY")
        timer = threading.Timer(seconds, database.interrupt)
        timer.start()
        try:
            statements = database.extract_statements(sql)
            if len(statements) != 1:
                raise UsageError("Give exactly one statement.", _ONLY_READS)
            if statements[0].type not in _READING:
                raise RefusedError("That statement is not a query.", _ONLY_READS)
            return _fetch(database.execute(statements[0]))
        except (duckdb.Error, OverflowError, ValueError) as error:
            raise _readable(error, seconds) from None
        except RuntimeError:  # how DuckDB passes on a Ctrl-C
            raise KeyboardInterrupt from None
        finally:
            timer.cancel()


def _fetch(database: Database) -> Rows:
    columns, rows, size = columns_of(database), [], 0
    while (row := database.fetchone()) is not None:
        rows.append(plain(row))
        size += 50 + len(str(rows[-1]))
        if size > MAX_CHARACTERS:
            raise RefusedError("The result is too large to show.", "Add a LIMIT, or use `export`.")
    return Rows(columns, rows)


def _readable(error: Exception, seconds: float) -> JournalError:
    if isinstance(error, duckdb.InterruptException) or "INTERRUPT" in str(error)[:200]:
        return RefusedError(f"The query was stopped after {seconds:g} seconds.", "Ask for less.")
    if isinstance(error, duckdb.OutOfMemoryException):
        return RefusedError(f"The query needs more than {MEMORY} of memory.", "Ask for less.")
    if isinstance(error, duckdb.PermissionException | duckdb.TransactionException):
        return RefusedError("A query cannot write, or reach files or the network.", _ONLY_READS)
    cause = " ".join(str(error).partition("\n\nLINE")[0].split())[:500]
    return RefusedError(
        f"The query failed: {cause}", "`tables` lists the tables and their columns."
    )
