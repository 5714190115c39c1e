"""An entry: what one command appended."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic_core import from_json

from journal.domain.event import Event
from journal.domain.follow_up import Data
from journal.errors import DamagedError

UUID_WITHIN = 160  # bytes of the start of a stored header


class Source(Data):
    """The line of a session file that an entry came from."""

    file: str  # relative to the journal
    line: int
    raw: str
    checks: int = 0  # the lines after it that append nothing, and were run with it
    # Set by --from and --again: the earlier lines that now count as taken, with their entries.
    accepted: tuple[tuple[str, int | None], ...] | None = None


class Header(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    number: int
    uuid: str
    time: datetime
    author: str
    line: str  # as typed
    command: dict[str, Any] | None = None  # as prepared
    source: Source | None = None
    events: int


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

    @property
    def next_row(self) -> int:
        return self.row + 1 + len(self.events)
