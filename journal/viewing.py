"""What `projections` may use of the journal's insides. It is no part of the public promise."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from journal.campaign import Campaign
from journal.domain.marks import SECRET
from journal.files.outputs import cannot_write, guard, replacing
from journal.reading.changes import Change, by_character, changes_between, compare
from journal.reading.expectation import EXPECTING
from journal.reading.follow_ups import notice, what_it_does
from journal.reading.hidden import Hidden
from journal.reading.known import standing_facts
from journal.reading.log import LogRow
from journal.reading.moments import Chapter, Moment
from journal.reading.sheet import Card, Sheet, Sheets, Totals, debt_row, sheet_of, value_at
from journal.reading.telling import as_json, tell, tell_tonight
from journal.reading.view import View
from journal.secrecy.untold import field_key
from journal.text.values import EntryRef

__all__ = [
    "EXPECTING",
    "SECRET",
    "Card",
    "Change",
    "Chapter",
    "Hidden",
    "LogRow",
    "Moment",
    "Sheet",
    "Sheets",
    "Totals",
    "View",
    "as_json",
    "by_character",
    "cannot_write",
    "changes_between",
    "compare",
    "debt_row",
    "field_key",
    "folder_of",
    "guard",
    "notice",
    "replacing",
    "sheet_of",
    "standing_facts",
    "tell",
    "tell_tonight",
    "value_at",
    "viewing",
    "what_it_does",
]


@contextmanager
def viewing(
    campaign: Campaign,
    at: EntryRef | None = None,
    session: int | None = None,
    *,
    as_logged: bool = False,
    mc: bool,
) -> Iterator[View]:
    """The campaign as it now stands, or as it stood. No thread changes it until the block ends."""
    with campaign._latest() as repository:
        yield View(repository, mc=mc).at(at, session, as_logged=as_logged)


def folder_of(campaign: Campaign) -> Path:
    """Where the table keeps its own files, such as its house rules."""
    with campaign._alone() as repository:
        return repository.store.folder
