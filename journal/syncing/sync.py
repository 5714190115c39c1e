"""`sync`. The copy that keeps its numbers is written first. Until the second is written too it is
as it was, so nothing is lost if that fails, and syncing again finishes the work."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

from journal.errors import RefusedError, StorageError
from journal.storage.repository import Repository
from journal.storage.whole import Whole
from journal.syncing.copies import Copy
from journal.syncing.joining import join
from journal.syncing.mending import mended
from journal.syncing.summary import in_all, summary_of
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
    only_read = isinstance(other.source, Whole)
    if shared and only_read:
        raise RefusedError("A backup is only read, so it cannot be shared.", "Leave out --shared.")
    here = Copy(journal.store.name, journal)
    done: list[dict[str, Any]] = []  # a summary of each attempt that wrote something

    def attempt() -> None:
        ours = here.read()
        theirs = other.read(beside=ours)
        if ours.entries[0].uuid != theirs.entries[0].uuid:
            raise RefusedError(
                f"{other.name} is another campaign, and not a copy of this one.",
                "Nothing was changed. A copy starts as a copy of the file, or from `restore`.",
            )
        copies = [(other, theirs), (here, ours)] if shared else [(here, ours), (other, theirs)]
        joined = mended(join(copies[0][1], copies[1][1]), author, journal.rulebook)
        journals = [(c.source, old) for c, old in copies if isinstance(c.source, Repository)]
        for repository, old in journals:
            repository.store.require_writable(rewriting=not joined.whole.goes_on_from(old))
        summary = summary_of(joined, ours, shared=shared, mc=mc)
        if dry_run:
            done.append(summary)
            return
        (first, old), *second = journals
        first.replace(old, joined.whole)
        done.append(summary)
        for repository, old in second:
            with _after_writing(first.store.name, summary):
                repository.replace(old, joined.whole)
            # A sync the other way round may have given the first its own order meanwhile.
            first.require_entry(joined.whole.entries[-1])

    retrying(attempt)
    names = {"journal": here.name, "other": other.name, "shared": shared, "only_read": only_read}
    return names | reduce(in_all, done) | ({"sent": []} if only_read else {})


@contextmanager
def _after_writing(first: str, summary: dict[str, Any]) -> Iterator[None]:
    """The next sync would find nothing new to list, so the error lists it."""
    try:
        yield
    except StorageError as error:
        rows = [row["message"] for row in (*summary["twins"], *summary["review"])]
        error.hint = "\n".join(
            [f"Nothing is lost: {first} has it all. Mend that, and sync again.", *rows]
        )
        raise
