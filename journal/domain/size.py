"""The limit on one entry, so that no line can swell the journal and every page that shows it."""

from collections.abc import Sequence
from typing import TypeVar

from journal.domain.event import Event
from journal.errors import UsageError

MOST_CHARACTERS = 100_000

Events = TypeVar("Events", bound=Sequence[Event])


def within_limit(events: Events) -> Events:
    """What an event only repeats from an earlier entry does not count, or a forfeit could fail."""
    fields = ((name, value, event) for event in events for name, value in vars(event).items())
    size = sum(len(v) for name, v, event in fields if type(v) is str and name not in event.repeats)
    if size > MOST_CHARACTERS:
        raise UsageError(
            f"One entry holds at most {MOST_CHARACTERS:,} characters, and that is {size:,}.",
            "Each Debt has its own copy of the reason. Shorten it, and put the rest in a note.",
        )
    return events
