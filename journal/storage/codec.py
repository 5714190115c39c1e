"""Format version 1: an entry as a header row, then one row an event. docs/storage.md has it all."""

from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from pydantic_core import from_json, to_json

from journal.catalog import EVENTS
from journal.domain.event import Event
from journal.domain.versions import name_in, topic_for, upcasters_from
from journal.errors import DamagedError, StorageError
from journal.history.entry import Entry

FORMAT = 1
HEADER_TOPIC = "entry.v1"
_OPENING = b'{"checksum":"'
_SEAL_LENGTH = len(_OPENING) + 64 + len(b'",')


class Record(NamedTuple):
    """An entry as it is stored."""

    row: int
    rows: Sequence[tuple[str, bytes]]  # topic and JSON, the header first

    @property
    def identity(self) -> tuple[str, str]:
        """What makes it the same entry in any copy, whatever its number and its words. The uuid is
        not enough: it can be made from a script's id for a request, which each copy may be sent."""
        header = from_json(self.rows[0][1])
        return header["uuid"], header["time"]


def newer(what: str) -> StorageError:
    return StorageError(
        f"{what} was written by a newer version of shadows.",
        "Upgrade the program to open it. Nothing was changed.",
    )


def topic_of(event: type[Event]) -> str:
    return topic_for(event.kind, event.upcasters)


def encode(entry: Entry) -> Record:
    header = entry.header.model_dump_json(exclude_none=True).encode()
    rows = [(topic_of(type(event)), event.model_dump_json().encode()) for event in entry.events]
    return Record(entry.row, [(HEADER_TOPIC, sealed(header, rows)), *rows])


def sealed(header: bytes, rows: Sequence[tuple[str, bytes]]) -> bytes:
    """The header with the whole entry's checksum put in as its first key."""
    return _seal(header, rows) + header[1:]


def _seal(header: bytes, rows: Sequence[tuple[str, bytes]]) -> bytes:
    checksum = sha256(header)
    for topic, data in rows:
        checksum.update(b"\n%s %s" % (topic.encode(), data))
    return b'%s%s",' % (_OPENING, checksum.hexdigest().encode())


def require_intact(record: Record, number: int) -> Record:
    (topic, state), rows = record.rows[0], record.rows[1:]
    try:
        intact = state.startswith(_seal(b"{" + state[_SEAL_LENGTH:], rows))
    except (AttributeError, TypeError):  # a row holds something that is not text or bytes
        intact = False
    if not intact or not rows or not str(topic).startswith("entry.v"):
        raise DamagedError(number, "its checksum does not match")
    return record


class Decoded(dict[tuple[str, bytes], Event]):
    """Events by their rows. A table rolls, and is offered, the same things again and again, and no
    event ever changes, so one that is read once serves for all."""

    def __missing__(self, row: tuple[str, bytes]) -> Event:
        topic, data = row
        event = self[row] = _reader(topic)(data)
        return event


def decode(record: Record, number: int, decoded: Decoded | None = None) -> Entry:
    """The entry, which must be whole and have this number."""
    require_intact(record, number)
    (topic, state), rows = record.rows[0], record.rows[1:]
    if topic != HEADER_TOPIC:
        raise newer(f"Entry {number}")
    try:
        # Two equal events of one entry stay two, as `erase` tells them apart by their identity.
        if decoded is None or (len(rows) > 1 and len(set(rows)) < len(rows)):
            events = tuple([_reader(topic)(data) for topic, data in rows])
        else:
            events = tuple(map(decoded.__getitem__, rows))
    except LookupError:
        raise newer(f"Entry {number}") from None
    except ValueError:
        raise DamagedError(number, "it does not have the stored form") from None
    entry = Entry(number, state, events, record.row)
    is_in_place = state.startswith(b'"number":%d,' % number, _SEAL_LENGTH)
    if not is_in_place and (found := entry.header.number) != number:
        raise DamagedError(number, f"it is missing, and entry {found} is in its place")
    return entry


@cache
def _reader(topic: str) -> Callable[[bytes], Event]:
    model = EVENTS[name_in(topic)]
    upcasters = upcasters_from(topic, model.upcasters)
    if not upcasters:
        model.model_rebuild()
        return model.__pydantic_validator__.validate_json

    def read_old(state: bytes) -> Event:
        data = from_json(state)
        for upcast in upcasters:
            data = upcast(data)
        return model.model_validate_json(to_json(data))

    return read_old
