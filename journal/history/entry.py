"""An entry: what one command appended."""

from datetime import datetime
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from journal.domain.event import Event


class Source(BaseModel):
    """The line of a session file that an entry came from."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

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
    command: dict[str, Any] | None = None  # as resolved
    source: Source | None = None
    events: int


class Entry(NamedTuple):
    header: Header
    events: tuple[Event, ...]
    row: int  # the header's place in the stream; each event has a row after it

    @property
    def number(self) -> int:
        return self.header.number

    @property
    def next_row(self) -> int:
        return self.row + 1 + len(self.events)
