"""Checking all that is stored."""

from journal.errors import StorageError
from journal.storage.repository import Repository
from journal.storage.store import UnreadableError


def verify(repository: Repository) -> int:
    """The number of entries, if all is well."""
    entries = [entry for _, entry in repository.store.read_checked()]
    count = len(entries)
    for entry in entries:
        _ = entry.header  # reading it checks its form
    try:
        repository.store.check_file()
    except UnreadableError:
        raise StorageError(
            f"All {count} entries can be read, but the file around them is damaged.",
            "Move them to a new one: shadows export jsonl --salvage --out saved.jsonl, "
            "then: shadows -j saved.shadows restore saved.jsonl",
        ) from None
    if not repository.checkpoints_agree_with(entries):
        raise StorageError(
            f"All {count} entries are sound, but the checkpoint does not agree with them.",
            "It is only a cache. To renew it: shadows rebuild",
        )
    return count
