"""An entry: what one command appended."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any
from uuid import uuid4

from pydantic import BaseModel, ConfigDict
from pydantic_core import from_json

from journal.domain.event import Event
from journal.domain.follow_up import Data
from journal.domain.marks import AS_TYPED, Author, EntryNumber, Naming, Public, Words
from journal.errors import DamagedError

UUID_WITHIN = 160  # bytes of the start of a stored header
TypedLine = Annotated[Words, AS_TYPED]


class Source(Data):
    """The line of a session file that an entry came from."""

    file: Naming  # relative to the journal
    line: int
    raw: TypedLine
    checks: int = 0  # the lines after it that append nothing, and were run with it
    # Set by --from and --again: the earlier lines that now count as taken, with their entries.
    accepted: tuple[tuple[TypedLine, EntryNumber | None], ...] | None = None


class Header(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    number: EntryNumber
    uuid: Public
    time: datetime
    author: Author
    line: TypedLine
    command: dict[str, Any] | None = None  # as prepared
    source: Source | None = None
    events: int


def new_entry(
    number: int,
    row: int,
    events: tuple[Event, ...],
    *,
    author: str,
    line: str,
    uuid: str = "",
    command: dict[str, Any] | None = None,
    source: Source | None = None,
) -> "Entry":
    """One that is logged now."""
    header = Header(
        number=number,
        uuid=uuid or str(uuid4()),
        time=datetime.now(UTC),
        author=author,
        line=line,
        command=command,
        source=source,
        events=len(events),
    )
    return Entry(number, header, events, row)


class Entry:
    """A stored header is read only when asked for: folding the story needs none of it."""

    __slots__ = ("_header", "events", "number", "row")

    def __init__(
        self, number: int, header: Header | bytes, events: tuple[Event, ...], row: int
    ) -> None:
        self.number, self._header, self.events = number, header, events
        self.row = row  # the header's place in the stream; each event has a row after it

    @property
    def header(self) -> Header:
        if isinstance(self._header, bytes):
            try:
                self._header = Header.model_validate_json(self._header)
            except ValueError:
                raise DamagedError(self.number, "it does not have the stored form") from None
        return self._header

    @property
    def uuid(self) -> str:
        if not isinstance(self._header, bytes):
            return self._header.uuid
        start = from_json(self._header[:UUID_WITHIN], allow_partial=True)
        return start.get("uuid") or self.header.uuid

    def with_events(self, events: Sequence[Event]) -> "Entry":
        return Entry(self.number, self._header, tuple(events), self.row)

    def with_header(self, **changes: Any) -> "Entry":
        return Entry(self.number, self.header.model_copy(update=changes), self.events, self.row)

    @property
    def next_row(self) -> int:
        return self.row + 1 + len(self.events)
