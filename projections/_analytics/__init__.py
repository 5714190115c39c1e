"""The history as DuckDB tables, filled afresh in memory for each command."""

from pathlib import Path

REPORTS = sorted(path.stem for path in Path(__file__).with_name("reports").glob("*.sql"))
