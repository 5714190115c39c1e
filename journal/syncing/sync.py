"""`sync`. The copy that keeps its numbers is written first. Until the second is written too it is
as it was, so nothing is lost if that fails, and syncing again finishes the work."""

from typing import Any

from journal.errors import RefusedError, StorageError
from journal.storage.repository import Repository
from journal.storage.whole import Whole
from journal.syncing.copies import Copy
from journal.syncing.joining import join
from journal.syncing.mending import mended
from journal.syncing.summary import Summary
from journal.writing.transaction import retrying


def sync(
    journal: Repository,
    other: Copy,
    author: str,
    *,
    shared: bool = False,
    dry_run: bool = False,
    mc: bool = False,
) -> dict[str, Any]:
    """With `shared` it is the other copy that keeps its numbers."""
    journal.store.require_real()
    if shared and isinstance(other.source, Whole):
        raise RefusedError("A backup is only read, so it cannot be shared.", "Leave out --shared.")
    here = Copy(journal.store.name, journal)
    summary = Summary(here.name, other.name, mc=mc)

    def attempt() -> None:
        ours = here.read()
        theirs = other.read(beside=ours)
        if ours.entries[0].uuid != theirs.entries[0].uuid:
            raise RefusedError(
                f"{other.name} is another campaign, and not a copy of this one.",
                "Nothing was changed. A copy starts as a copy of the file, or from `restore`.",
            )
        copies = [(here, ours), (other, theirs)][:: -1 if shared else 1]
        joined = mended(join(copies[0][1], copies[1][1]), author, journal.rulebook)
        journals = [(c.source, old) for c, old in copies if isinstance(c.source, Repository)]
        for repository, old in journals:
            repository.store.require_writable(rewriting=not joined.whole.goes_on_from(old))
        found = summary.of(joined, ours, theirs, shared=shared, both=len(journals) == 2)
        for place, (repository, old) in enumerate([] if dry_run else journals):
            try:
                repository.replace(old, joined.whole)
            except StorageError as error:
                if place:
                    first = copies[0][0].name
                    error.hint = f"Nothing is lost: {first} has it all. Mend that, and sync again."
                raise
            if not place:
                summary.keep(found)
        summary.keep(found)

    retrying(attempt)
    return summary.as_json()
