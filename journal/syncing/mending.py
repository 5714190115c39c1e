"""Where both copies corrected one entry, the later correction was made without the earlier in
sight. It must not undo an undo, show a secret or drop someone's help, so an entry puts that right.
"""

from collections.abc import Callable, Iterator, Sequence

from journal.catalog import CATALOG, load_command
from journal.domain.event import Event, parts
from journal.domain.rulebook import Rulebook
from journal.history.decider import Decider, Draft
from journal.history.entry import new_entry
from journal.history.markers import EntryAmended, EntryUndone, RollRevised, Step
from journal.language.effects import read_effect
from journal.rewriting.secrets import made_secret
from journal.rules.offers.taking import own_part
from journal.rules.rolls.aid import RollAided
from journal.syncing.joining import Joined


def mended(joined: Joined, author: str, rulebook: Callable[[], Rulebook]) -> Joined:
    if not (joined.only_ours and joined.only_theirs):
        return joined
    story, history, entries = joined.whole.story, joined.history, []
    decider = Decider(
        story, CATALOG, rulebook, lambda: (1, 1), read_effect, author, True, lambda _: False
    )
    slots = contested(joined)
    for drafts in (_undos(joined), _secrets(decider, slots), _rolls(decider, slots)):
        for draft in drafts:
            command = draft.command and draft.command.stored()
            entry = new_entry(
                history.head + 1, 0, draft.events(), author=author, line="sync", command=command
            )
            story.add(entry)
            entries.append(entry)
    return joined._replace(whole=joined.whole.with_entries(entries))


def contested(joined: Joined) -> list[int]:
    """The slots that each copy changed by itself."""
    ours, theirs = map(joined.changes_by, (joined.only_ours, joined.only_theirs))
    return sorted(ours.keys() & theirs.keys())


def _undos(joined: Joined) -> Iterator[Draft]:
    """They undid an entry and thought better of it, while we undid it for good."""

    def steps(entries: list[int]) -> list[tuple[int, bool]]:
        events = (event for number in entries for event in joined.history.entry(number).events)
        return [(e.entry, type(e) is EntryUndone) for e in events if isinstance(e, Step)]

    ours = steps(joined.only_ours)
    first, last, theirs = dict(reversed(ours)), dict(ours), dict(steps(joined.only_theirs))
    if lost := [n for n, is_undone in theirs.items() if not is_undone and first.get(n) and last[n]]:
        yield Draft([(EntryUndone(entry=number, is_synced=True), ()) for number in lost])


def _secrets(decider: Decider, slots: list[int]) -> Iterator[Draft]:
    history = decider.story.history
    for slot in slots:
        versions = history.versions(slot)
        was_secret = any(_is_secret(version.events) for version in versions)
        if was_secret and (latest := versions.decided) and not _is_secret(latest.events):
            command = load_command(history.entry(latest.put_by).header.command)
            yield Draft([(EntryAmended(entry=slot), made_secret(latest.events, slot))], command)


def _is_secret(events: Sequence[Event]) -> bool:
    return any(vars(event).get("secret") for event in events)


def _rolls(decider: Decider, slots: list[int]) -> Iterator[Draft]:
    """Each is reckoned again from its latest amendment, with all the help that stands."""
    history = decider.story.history
    ever = (event for slot in slots for events in history.versions_ever(slot) for event in events)
    for slot in sorted({*slots, *(event.roll for event in ever if type(event) is RollAided)}):
        if history.events(slot) and (latest := history.versions(slot).decided):
            due = decider.with_aid(Draft([(RollRevised(entry=slot), latest.events)]))
            if differing := [
                (marker, events)
                for marker, events in due.sections
                if marker and _played(events) != _played(history.events(marker.entry))
            ]:
                yield Draft(list(differing))


def _played(events: Sequence[Event]) -> list[Event]:
    return [event for part in parts(events) for event in own_part(part)]
