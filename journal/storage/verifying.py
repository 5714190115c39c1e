"""Checking all that is stored."""

from journal.errors import DamagedError, StorageError
from journal.history.story import Story
from journal.storage.repository import Repository
from journal.storage.store import UnreadableError


def verify(repository: Repository) -> int:
    """The number of entries, if all is well."""
    story = Story.of(entry for _, entry in repository.store.read())
    if not (count := story.history.head):
        raise DamagedError(1, "it is missing")
    for entry in story.history.entries:
        _ = entry.header  # reading it checks its form
    try:
        repository.store.check_file()
    except UnreadableError:
        raise StorageError(
            f"All {count} entries can be read, but the file around them is damaged.",
            "Move them to a new one: shadows export jsonl --salvage --out saved.jsonl, "
            "then: shadows -j saved.shadows restore saved.jsonl",
        ) from None
    if not repository.checkpoint_agrees_with(story):
        raise StorageError(
            f"All {count} entries are sound, but the checkpoint does not agree with them.",
            "It is only a cache. To renew it: shadows rebuild",
        )
    return count
