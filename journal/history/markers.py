"""The events that are about other entries. Each may be followed by the events that it puts in."""

from collections.abc import Sequence
from typing import Annotated

from journal.domain.event import IF_ANY, Event, Teller, unchanged
from journal.domain.marks import EntryNumber, Naming, Words


class Marker(Event):
    entry: EntryNumber


class Reasoned(Marker):
    why: Words = ""


class EntryStruck(Reasoned):
    """An entry was taken out of the story."""

    kind, told = "entry_struck", "Struck #{entry}[ ({why})]"


class EntryAmended(Reasoned):
    """An entry was replaced by the events after this one."""

    kind, told = "entry_amended", "Amended #{entry}[ ({why})]"


class EntryInserted(Reasoned):
    """The events after this one stand in the story just before `entry`."""

    kind, told = "entry_inserted", "Inserted before #{entry}[ ({why})]"
    upcasters = (unchanged,)
    after: Annotated[EntryNumber | None, IF_ANY] = None  # if the line gave the place so

    def tell(self, say: Teller) -> str:
        return self.filled("Inserted after #{after}[ ({why})]" if self.after else self.told, say)


class RollRevised(Marker):
    """Help or hindrance changed a roll. The events after this one replace its entry's."""

    kind, told = "roll_revised", "#{entry} is now"


class UndoOrRedo(Marker):
    """An undo or a redo. One that is out of turn, as from another copy, may change nothing."""

    upcasters = (unchanged,)
    is_out_of_turn: Annotated[bool, IF_ANY] = False


class EntryUndone(UndoOrRedo):
    """The latest entry still standing was taken back, whether it was play or a correction."""

    kind, told = "entry_undone", "Undid #{entry}"


class EntryRedone(UndoOrRedo):
    """The entry undone last was brought back."""

    kind, told = "entry_redone", "Redid #{entry}"


class FileAccepted(Event):
    """`run --from` accepted a changed session file that had no new lines. It is not play."""

    kind, told = "file_accepted", "Accepted {file} as it now stands"
    file: Naming


class WordsErased(Event):
    """Words were taken out of earlier entries, for good. It is not play, and holds none of them."""

    kind = "words_erased"
    entries: tuple[EntryNumber, ...]  # whose free text went; none, if it was a word or a phrase

    def tell(self, say: Teller) -> str:
        if not self.entries:
            return "A word or phrase was erased"
        first, last = min(self.entries), max(self.entries)
        some = f"#{first}" if first == last else f"{len(self.entries):,} entries from #{first} on"
        return f"The words of {some} were erased"


# Entries that have no place in the story, and that `undo` passes over.
ASIDES = (FileAccepted, WordsErased)

# A set of types, as `isinstance` on a model is too slow for every event of a long campaign.
_MARKERS = {EntryStruck, EntryAmended, EntryInserted, RollRevised, EntryUndone, EntryRedone}

Section = tuple[Marker | None, tuple[Event, ...]]


def is_plain(events: Sequence[Event]) -> bool:
    return _MARKERS.isdisjoint(map(type, events))


def sections(events: Sequence[Event]) -> list[Section]:
    """An entry's events under their markers. Those before any marker are its own play."""
    if is_plain(events):
        return [(None, tuple(events))] if events else []
    found: list[tuple[Marker | None, list[Event]]] = []
    for event in events:
        if isinstance(event, Marker):
            found.append((event, []))
        elif found:
            found[-1][1].append(event)
        else:
            found.append((None, [event]))
    return [(marker, tuple(section)) for marker, section in found]


def slot_of(marker: Marker | None, entry: int) -> int:
    """The slot that a section of this entry fills or changes."""
    return entry if marker is None or type(marker) is EntryInserted else marker.entry
