"""One history from two. Ours keeps its numbers, and what only theirs has comes after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, permutations, starmap
from typing import NamedTuple

from journal.catalog import CATALOG
from journal.history.entry import Entry, Source
from journal.history.history import Changes, History
from journal.history.markers import UndoOrRedo
from journal.history.slot import EntryVersion
from journal.rewriting.renumbering import renumbered
from journal.rules.story.reveal import SecretRevealed
from journal.storage.codec import newer
from journal.storage.whole import Whole
from journal.syncing.erasures import with_each_others_erasures
from journal.text.erased import could_have_been


class EarlyReveal(NamedTuple):
    """One copy revealed a secret without having seen the other's amendment of it."""

    entry: int
    revealed: SecretRevealed
    amendment: EntryVersion


@dataclass(frozen=True)
class JoinedCopies:
    whole: Whole
    ours: Whole  # as each was, but for what it has now erased
    theirs: Whole
    numbers: Mapping[int, int]  # of each of their entries, in the joined history
    only_ours: list[int]
    only_theirs: list[int]
    reruns: dict[int, int]  # those of theirs that are a line of a session file which we also ran
    untraced: list[int]  # erasures whose words could not be found, to erase them in the other copy
    held_back: Sequence[EarlyReveal] = ()

    @property
    def their_ending(self) -> list[int]:
        """Their entries from the first that we lacked, in their order and by our numbers."""
        head = len(self.ours.entries)
        return list(dropwhile(lambda number: number <= head, self.numbers.values()))

    @cached_property
    def unseen(self) -> list[int]:
        """Ours that their new entries may have been logged without. With a third copy, that can
        be one which they have too, but only got afterwards."""
        return sorted({*self.only_ours, *self.their_ending}.difference(self.only_theirs))

    @cached_property
    def unshared(self) -> set[int]:
        return {*self.only_theirs, *self.unseen}

    @property
    def has_diverged(self) -> bool:
        return bool(self.only_theirs and self.unseen)

    @property
    def history(self) -> History:
        return self.whole.story.history

    def is_theirs(self, entry: int) -> bool:
        return entry > len(self.ours.entries)

    def changes_by(self, entries: list[int]) -> Changes:
        """Each slot that these entries open or change, with what stood there before them."""
        changes: Changes = {}
        for number in reversed(entries):
            changes |= {number: ()} if self.history.is_slot(number) else {}
            changes |= self.history.replaced_by(number)
        return changes

    def contested(self) -> list[int]:
        """The slots that each copy changed by itself."""
        ours, theirs = map(self.changes_by, (self.unseen, self.only_theirs))
        return sorted(ours.keys() & theirs.keys())

    def amendments(self, slot: int) -> dict[bool, EntryVersion]:
        """Each copy's latest of its own that is not undone, by whether it is theirs."""
        versions = (one for one in self.history.versions(slot) if one.put_by != slot)
        own = (one for one in versions if one.decided_by == one.put_by in self.unshared)
        return {self.is_theirs(version.put_by): version for version in own}


def join(ours: Whole, theirs: Whole) -> JoinedCopies:
    numbers, head = _matched(ours, theirs), len(ours.entries)
    only_ours = sorted(set(range(1, head + 1)).difference(numbers.values()))
    ours, theirs, untraced = with_each_others_erasures(ours, theirs, numbers)
    new = [entry for entry in theirs.entries if numbers[entry.number] > head]
    only_theirs, reruns = [numbers[entry.number] for entry in new], {}
    if any(number != now for number, now in numbers.items()):
        new = [_moved(entry, numbers) for entry in new]
        reruns = _reruns([ours.entries[number - 1] for number in only_ours], new)
        # A file's line counts as taken once, or the file could not be run again.
        new = [entry.with_header(source=None) if entry.number in reruns else entry for entry in new]
    whole = ours.with_entries(new, theirs)
    return JoinedCopies(whole, ours, theirs, numbers, only_ours, only_theirs, reruns, untraced)


def _matched(ours: Whole, theirs: Whole) -> dict[int, int]:
    same = 0
    for one, other in zip(ours.records, theirs.records, strict=False):
        if one != other:
            break
        same += 1
    known = {record.identity: n for n, record in enumerate(ours.records[same:], same + 1)}
    numbers, head = {number: number for number in range(1, same + 1)}, len(ours.entries)
    for their_number, record in enumerate(theirs.records[same:], same + 1):
        if not (number := known.get(record.identity)):
            number = head = head + 1
        numbers[their_number] = number
    return numbers


def _moved(entry: Entry, numbers: Mapping[int, int]) -> Entry:
    if entry.header.command and not CATALOG.load_command(entry.header.command):
        raise newer(f"Entry {entry.number} of the other copy")  # its ids cannot be found
    events = (e.but(is_out_of_turn=True) if isinstance(e, UndoOrRedo) else e for e in entry.events)
    return renumbered(entry.with_events(list(events)), numbers)


def _reruns(ours: list[Entry], theirs: list[Entry]) -> dict[int, int]:
    by_words: dict[tuple[str, str], list[int]] = {}
    by_place: dict[tuple[str, int], tuple[int, Source]] = {}
    for entry in ours:
        if source := entry.header.source:
            by_words.setdefault((source.file, source.raw), []).append(entry.number)
            by_place[source.file, source.line] = entry.number, source
    found = {}
    for entry in theirs:
        if not (source := entry.header.source):
            continue
        number, other = by_place.get((source.file, source.line), (0, source))
        if same := by_words.get((source.file, source.raw)):
            found[entry.number] = same.pop(0)
        elif number and any(starmap(could_have_been, permutations((source.raw, other.raw)))):
            found[entry.number] = number  # one of the two has been erased
    return found
