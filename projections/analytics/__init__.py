"""The history as DuckDB tables, filled afresh in memory for each command.

Importing this much does not load DuckDB.
"""

from contextlib import suppress
from pathlib import Path

from journal import Campaign
from journal.text.matching import loose
from journal.viewing import folder_of

QUERIES = "queries"  # the folder of a table's own reports, beside the journal
REPORTS = sorted(path.stem for path in Path(__file__).with_name("reports").glob("*.sql"))


def report_key(name: str) -> str:
    return loose(name).removesuffix(".sql").replace(" ", "-")


def own_reports(campaign: Campaign) -> dict[str, Path]:
    """By their keys. Notepad may have put .txt after the .sql."""
    found: dict[str, Path] = {}
    with suppress(OSError):
        for path in sorted((folder_of(campaign) / QUERIES).iterdir()):
            name = path.name.lower().removesuffix(".txt")
            if name.endswith(".sql") and not name.startswith("."):
                found.setdefault(report_key(name), path)
    return found
