"""Saving the sound entries that come after a damaged one.

Entries refer to each other by number, so a secret note takes the place of each that is lost.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pydantic_core import from_json

from journal.domain.ids import entry_of
from journal.domain.marks import PERSON, THING
from journal.errors import DamagedError
from journal.history.entry import Entry, new_entry
from journal.history.history import History
from journal.history.story import Story
from journal.rules.story.sessions import NoteTaken
from journal.storage.codec import HEADER_TOPIC, Record, decode, encode
from journal.storage.store import Store
from journal.text.values import spans


def salvaged(store: Store, sound: Sequence[tuple[Record, Entry]]) -> tuple[list[Record], str]:
    """`sound` is all that comes before the damage. Gives every record to keep, and what became of
    the rest, in words."""
    records, entries = [record for record, _ in sound], [entry for _, entry in sound]
    history, first = Story.of(entries).history, len(sound) + 1
    later = {entry.number: (record, entry) for record, entry in _intact(store, history.next_row)}
    lost: list[int] = []
    for number in range(first, max(later, default=0) + 1):
        record, entry = later.get(number, (None, None))
        if not (record and entry and _stands_without(entry, lost) and _is_taken(history, entry)):
            history = history if history.head < number else Story.of(entries).history
            record = encode(entry := _stand_in(number, history.next_row))
            history.add(entry)
            lost.append(number)
        records.append(record)
        entries.append(entry)
    kept = sorted(set(range(first, history.head + 1)).difference(lost))
    if not kept:
        return records[: len(sound)], _all_lost(first, store.last_number())
    lost += range(history.head + 1, (store.last_number() or 0) + 1)
    return records, (
        f"Not saved: {_spans(lost)}. Saved from after the damage: {_spans(kept)}. If what is lost "
        "hid a secret or corrected an entry, log that again before the players look."
    )


def _intact(store: Store, row: int) -> Iterator[tuple[Record, Entry]]:
    rows = list(store.readable_rows(row - 1))
    for at, (place, topic, state) in enumerate(rows):
        with suppress(DamagedError, ValueError, TypeError, LookupError):
            if topic == HEADER_TOPIC:
                header = from_json(state)
                record = Record(place, [one[1:] for one in rows[at : at + 1 + header["events"]]])
                yield record, decode(record, header["number"])


def _stands_without(entry: Entry, lost: Sequence[int]) -> bool:
    """Not if it is about a lost entry, or about someone or something that one brought in."""
    keys = [key for event in entry.events for key in (*event.ids(PERSON, THING), event.rests_on())]
    about = {entry_of(key) for key in keys if key} | {vars(e).get("entry") for e in entry.events}
    return about.isdisjoint(lost)


def _is_taken(history: History, entry: Entry) -> bool:
    try:
        history.add(entry)
    except DamagedError:  # such as an undo, which now comes out of turn
        return False
    return True


def _stand_in(number: int, row: int) -> Entry:
    note = NoteTaken(id=f"n{number}", secret=True, text=f"Entry {number} was lost to damage.")
    return new_entry(number, row, (note,), author="salvage", line="")


def _all_lost(first: int, last: int | None) -> str:
    if last is None or last < first:
        return f"Not saved: entry {first} and any after it."
    return f"Not saved: {_spans(range(first, last + 1))}."


def _spans(numbers: Sequence[int]) -> str:
    return f"{'entries' if numbers[1:] else 'entry'} {spans(numbers)}"
