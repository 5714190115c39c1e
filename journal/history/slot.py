"""An entry's place in the story, with each version that corrections have given it.

In one copy, versions come and go as on a stack. Once two copies are joined they can do so in any
order, so a strike stays above every amendment, and nothing stands if the entry itself is undone.
"""

from typing import NamedTuple

from journal.domain.event import Event


class EntryVersion(NamedTuple):
    """One version of a slot. A struck slot's has no events."""

    slot: int
    events: tuple[Event, ...]
    decided_by: int  # the entry that holds its command
    put_by: int  # the entry that holds its events


class Slot(list[EntryVersion]):
    """The versions that are not undone."""

    __slots__ = ()

    @property
    def version(self) -> EntryVersion | None:
        """The present one, or None if the entry that opened the slot is undone."""
        return self[-1] if self and self[0].put_by == self[0].slot else None

    @property
    def events(self) -> tuple[Event, ...]:
        return version.events if (version := self.version) else ()

    @property
    def decided(self) -> EntryVersion | None:
        """The latest that has a command of its own, and so is no strike and no change by help."""
        return next((one for one in reversed(self) if one.decided_by == one.put_by), None)

    def put(self, new: EntryVersion) -> None:
        if any(version.put_by == new.put_by for version in self):
            return
        place = 0 if new.put_by == new.slot else len(self)
        while new.events and place and not self[place - 1].events:
            place -= 1
        self.insert(place, new)

    def take_back(self, entry: int) -> tuple[Event, ...]:
        """Gives the events that the entry had put there."""
        for place in reversed(range(len(self))):
            if self[place].put_by == entry:
                return self.pop(place).events
        return ()
