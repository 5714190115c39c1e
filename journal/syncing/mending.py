"""Where both copies corrected one entry, the later correction was made without the earlier in
sight. If it would undo an undo, drop someone's help or tell a secret, an entry puts that right."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from journal.catalog import CATALOG
from journal.domain.dice import UNTHROWN
from journal.domain.event import Event
from journal.domain.folding import parts
from journal.domain.rulebook import Rulebook
from journal.history.decider import Decider, Draft
from journal.history.entry import new_entry
from journal.history.markers import EntryStruck, EntryUndone, RollRevised, UndoOrRedo
from journal.language.effects import read_effect
from journal.rules.offers.taking import own_part
from journal.rules.rolls.aid import RollAided
from journal.syncing.joining import JoinedCopies
from journal.syncing.secrets import early_reveals, with_secrets_kept


def mended(joined: JoinedCopies, author: str, rulebook: Callable[[], Rulebook]) -> JoinedCopies:
    if not joined.has_diverged:
        return joined
    joined = with_secrets_kept(joined)
    joined = replace(joined, held_back=list(early_reveals(joined)))
    story, history, entries = joined.whole.story, joined.history, []
    decider = Decider(
        story, CATALOG, rulebook, lambda: UNTHROWN, read_effect, author, True, lambda _: False
    )
    for draft in chain(_undos(joined), _reveals(joined), _rolls(decider, joined.contested())):
        entries.append(new_entry(history.head + 1, 0, draft.events(), author=author, line="sync"))
        story.add(entries[-1])
    return replace(joined, whole=joined.whole.with_entries(entries))


def _undos(joined: JoinedCopies) -> Iterator[Draft]:
    """They undid an entry and thought better of it, while we undid it for good."""

    def steps(entries: list[int]) -> list[tuple[int, bool]]:
        events = (event for number in entries for event in joined.history.entry(number).events)
        return [(e.entry, type(e) is EntryUndone) for e in events if isinstance(e, UndoOrRedo)]

    ours = steps(joined.only_ours)
    first, last = dict(reversed(ours)), dict(ours)
    # Where we did nothing of our own, it is as they had it, whatever the order of its steps now.
    stays_undone = dict(steps(joined.their_ending)) | {n: first[n] and last[n] for n in last}
    arrived = dict(steps(joined.only_theirs))
    if lost := [n for n, is_undone in arrived.items() if stays_undone[n] and not is_undone]:
        yield Draft([(EntryUndone(entry=number, is_out_of_turn=True), ()) for number in lost])


def _reveals(joined: JoinedCopies) -> Iterator[Draft]:
    for early in joined.held_back:
        if joined.history.events(early.entry):  # unless it has just been taken back
            yield Draft([(EntryStruck(entry=early.entry), ())])


def _rolls(decider: Decider, slots: list[int]) -> Iterator[Draft]:
    """Each is reckoned again from its latest amendment, with all the help that stands."""
    history = decider.story.history
    ever = (event for slot in slots for events in history.versions_ever(slot) for event in events)
    # By way of a third copy, help can come to stand before its roll, where no one looks for it.
    helpers: dict[int, list[int]] = {}
    for version in history.live() if slots else ():
        for roll in {event.roll for event in version.events if type(event) is RollAided}:
            helpers.setdefault(roll, []).append(version.slot)
    for slot in sorted({*slots, *(event.roll for event in ever if type(event) is RollAided)}):
        if history.events(slot) and (latest := history.versions(slot).decided):
            played = {n: history.events(n) for n in (slot, *helpers.get(slot, ()))}
            played[slot] = latest.events
            due = decider.with_aid(Draft([(RollRevised(entry=n), e) for n, e in played.items()]))
            if differing := [
                (marker, events)
                for marker, events in due.sections
                if marker and _played(events) != _played(history.events(marker.entry))
            ]:
                yield Draft(list(differing))


def _played(events: Sequence[Event]) -> list[Event]:
    return [event for part in parts(events) for event in own_part(part)]
