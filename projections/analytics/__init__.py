"""The history as DuckDB tables, filled afresh in memory for each command.

Importing this much does not load DuckDB.
"""

from pathlib import Path

from journal.text import values
from projections.analytics.results import Part, Rows

__all__ = ["REPORTS", "Part", "Rows", "read_report"]

REPORTS = sorted(path.stem for path in Path(__file__).with_name("reports").glob("*.sql"))
read_report = values.choice("a report", *REPORTS)
