"""What `projections` may use of the journal's insides. It is no part of the public promise."""

from collections.abc import Iterator
from contextlib import contextmanager

from journal.application.changes import Change, by_character, changes_between, compare
from journal.application.chapters import Chapter
from journal.application.log import Row
from journal.application.moments import Moment
from journal.application.secrets import SECRET
from journal.application.sheet import Sheet, debt_row, link_row, sheet_of, value_at
from journal.application.telling import as_json, tell
from journal.application.view import View
from journal.campaign import Campaign
from journal.files.outputs import cannot_write, guard, replacing

__all__ = [
    "SECRET",
    "Change",
    "Chapter",
    "Moment",
    "Row",
    "Sheet",
    "View",
    "as_json",
    "by_character",
    "cannot_write",
    "changes_between",
    "compare",
    "debt_row",
    "guard",
    "link_row",
    "replacing",
    "sheet_of",
    "tell",
    "value_at",
    "viewing",
]


@contextmanager
def viewing(campaign: Campaign, *, mc: bool) -> Iterator[View]:
    """The campaign as it now stands. No thread changes it until the block ends."""
    with campaign._latest() as repository:
        yield View(repository, mc=mc)
