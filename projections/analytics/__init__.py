"""The history as DuckDB tables, filled afresh in memory for each command.

Importing this much does not load DuckDB.
"""

from pathlib import Path

from journal.text import values

REPORTS = sorted(path.stem for path in Path(__file__).with_name("reports").glob("*.sql"))
read_report = values.choice("a report", *REPORTS)
