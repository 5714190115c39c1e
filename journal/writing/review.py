"""Which later entries would have gone otherwise, had a correction been there from the start.

Each event says for itself which of its fields matter. Only a roll is a case apart, as help may have
changed it since.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from journal.catalog import CATALOG
from journal.domain.command import ChoiceDueError, Command
from journal.domain.event import Event
from journal.domain.folding import fold, parts
from journal.domain.ids import id_of
from journal.domain.several import commands_stored
from journal.domain.state import State
from journal.errors import JournalError
from journal.history.entry import Entry
from journal.history.history import Changes
from journal.history.markers import Marker, UndoOrRedo
from journal.history.replay import Replay
from journal.history.story import Story
from journal.rules.offers.taking import own_part
from journal.rules.rolls.events import aided, roll_in

_COMPARE_EVERY = 32

Decision = Sequence[Event] | JournalError


class Finding(NamedTuple):
    """An entry that stands as played, though it would not be decided so now."""

    slot: int
    played: Sequence[Event]
    lost: Sequence[Event] = ()
    gained: Sequence[Event] = ()
    refusal: JournalError | None = None
    unreadable: bool = False

    @property
    def is_impossible(self) -> bool:
        return self.refusal is not None and not isinstance(self.refusal, ChoiceDueError)

    def as_json(self, message: str) -> dict[str, Any]:
        aim, verb = ("take it back", "strike") if self.is_impossible else ("re-decide it", "amend")
        remedy = f"{verb} {self.slot}"
        return {"entry": self.slot, "message": f"{message} To {aim}: {remedy}", "command": remedy}


def review(story: Story, entry: Entry, changes: Changes, *, as_told: bool) -> list[Finding]:
    """Undo and redo only go back to a story that has had its review. A player's is `as_told`."""
    if isinstance(entry.events[0], UndoOrRedo) or not reaches_back(entry, changes):
        return []
    return list(_walk(story, story.told if as_told else story, changes))


def review_of_arrivals(story: Story, changes: Changes, arrivals: Collection[int]) -> list[Finding]:
    """For entries from another copy, which were decided without ours, and what they corrected."""
    return list(_walk(story, story, changes, set(arrivals))) if changes else []


def reaches_back(entry: Entry, changes: Changes) -> bool:
    return bool(changes.keys() - {entry.number}) or isinstance(entry.events[0], Marker)


def _walk(
    story: Story, known: Replay, changes: Changes, arrivals: Collection[int] = ()
) -> Iterator[Finding]:
    """Walk on from a correction twice over: with it, and without it."""
    history, start = story.history, story.earliest(changes)
    left = set(changes)
    corrected = known.state_at(start)
    uncorrected = corrected.copy()
    for step, slot in enumerate(history.slots(start)):
        if not left and step % _COMPARE_EVERY == 1 and corrected == uncorrected:
            return
        version, played = history.version(slot), known.known(slot, history.events(slot))
        is_hidden = known is not story and id_of(slot) in story.secrets.hidden
        is_new = version and version.decided_by in arrivals
        before = known.known(slot, changes[slot]) if slot in changes else played
        if version and played and (is_new or slot not in changes) and not is_hidden:
            commands = commands_stored(history.command_of(version), CATALOG)
            if not commands:
                yield Finding(slot, played, unreadable=True)
            else:
                for one, part in zip(commands, parts(played), strict=False):
                    earlier = None if is_new else uncorrected
                    if finding := _compare(one, slot, own_part(part), corrected, earlier):
                        yield finding
                    fold(corrected, slot, part)
                    fold(uncorrected, slot, () if is_new else part)
                left.discard(slot)
                fold(uncorrected, slot, before if is_new else ())
                continue
        left.discard(slot)
        fold(corrected, slot, played)
        fold(uncorrected, slot, before)


def _compare(
    command: Command,
    slot: int,
    played: Sequence[Event],
    corrected: State,
    uncorrected: State | None,
) -> Finding | None:
    now = _decide(command, corrected, slot, played)
    gist = _gist(now)
    if gist == _gist(played):
        return None
    # A difference that was there before this correction was reported by an earlier one.
    if uncorrected and gist == _gist(_decide(command, uncorrected, slot, played)):
        return None
    if isinstance(now, JournalError):
        return Finding(slot, played, refusal=now)
    return Finding(slot, played, lost=_beyond(played, now), gained=_beyond(now, played))


def _decide(command: Command, state: State, slot: int, played: Sequence[Event]) -> Decision:
    try:
        events = command.decide(state, slot)
    except JournalError as refusal:
        return refusal
    roll = roll_in(played)
    return aided(state, events, roll.aid) if roll and roll.aid else events


def _point(event: Event) -> tuple[Any, ...]:
    return (event.kind, *[getattr(event, field) for field in event.matters])


def _gist(outcome: Decision) -> list[tuple[Any, ...]] | None:
    if isinstance(outcome, JournalError):
        return None
    return [_point(event) for event in outcome if event.matters]


def _beyond(these: Sequence[Event], those: Sequence[Event]) -> list[Event]:
    """The events that matter among these and have no match among those."""
    unmatched, extra = _gist(those) or [], []
    for event in these:
        if event.matters and _point(event) in unmatched:
            unmatched.remove(_point(event))
        elif event.matters:
            extra.append(event)
    return extra
