"""Checking all that is stored."""

from collections.abc import Iterator

from journal.errors import DamagedError, StorageError
from journal.history.history import History
from journal.storage.codec import Record
from journal.storage.store import Store, UnreadableError


def sound_records(store: Store) -> Iterator[Record]:
    """The stored entries, up to the first that is damaged or makes no sense where it stands."""
    history = History()
    for record, entry in store.read():
        history.add(entry)
        yield record
    if not history.entries:
        raise DamagedError(1, "it is missing")


def verify(store: Store) -> int:
    """The number of entries, if all is well."""
    count = sum(1 for _ in sound_records(store))
    try:
        store.check_file()
    except UnreadableError:
        raise StorageError(
            f"All {count} entries can be read, but the file around them is damaged.",
            "Move them to a new one: shadows export jsonl --salvage --out saved.jsonl, "
            "then: shadows -j saved.shadows restore saved.jsonl",
        ) from None
    return count
