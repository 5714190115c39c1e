"""A whole history in memory, for what changes more than its end: erasing, and joining copies."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from journal.errors import DamagedError
from journal.history.entry import Entry
from journal.history.markers import WordsErased
from journal.history.story import Story
from journal.storage.codec import Record, encode


class Whole:
    """Every entry, with its stored form."""

    def __init__(self, records: Sequence[Record], entries: Sequence[Entry]) -> None:
        self.records, self.entries = records, entries

    @classmethod
    def of(cls, stored: Iterable[tuple[Record, Entry]]) -> "Whole":
        if not (pairs := list(stored)):
            raise DamagedError(1, "it is missing")
        return cls([record for record, _ in pairs], [entry for _, entry in pairs])

    @cached_property
    def story(self) -> Story:
        return Story.of(self.entries)

    @property
    def has_an_erasure(self) -> bool:
        return any(type(entry.events[0]) is WordsErased for entry in self.entries)

    def with_entries(self, new: Iterable[Entry], source: "Whole | None" = None) -> "Whole":
        """Each takes the place of its number, or comes at the end. The others keep their bytes, and
        so does any that comes unchanged from the `source`."""
        if not (by_number := {entry.number: entry for entry in new}):
            return self
        stored, row = [], 1
        for number in range(1, max(len(self.entries), *by_number) + 1):
            entry = by_number.get(number)
            if entry and source and entry in source.entries[number - 1 : number]:
                record = source.records[number - 1]
            elif entry:
                header = entry.header.model_copy(update={"events": len(entry.events)})
                entry = Entry(number, header, entry.events, row)
                record = encode(entry)
            else:
                record, entry = self.records[number - 1], self.entries[number - 1]
            if entry.row != row:
                record, entry = (
                    record._replace(row=row),
                    Entry(number, entry.header, entry.events, row),
                )
            stored.append((record, entry))
            row = entry.next_row
        return Whole.of(stored)

    def goes_on_from(self, earlier: "Whole") -> bool:
        return self.records[: len(earlier.records)] == earlier.records

    def numbers_kept(self, earlier: "Whole") -> int:
        """How many entries, from the first, are where the earlier history had them."""
        pairs = zip(earlier.entries, self.entries, strict=False)
        moved = (was.number - 1 for was, now in pairs if was is not now and was.uuid != now.uuid)
        return next(moved, len(earlier.entries))
