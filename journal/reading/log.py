"""The log as the story has it, and the audit trail of everything that was ever appended."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from journal.domain.event import Event, NextPart, Teller
from journal.domain.folding import parts
from journal.domain.state import State
from journal.domain.versions import name_in
from journal.history.entry import Entry
from journal.history.history import History
from journal.history.markers import EntryInserted, EntryRedone, EntryUndone, Marker, sections
from journal.history.story import Story
from journal.reading.moments import Moment, frame_of, moments_of
from journal.reading.telling import as_json, shown_of, tell, tell_entry, teller
from journal.rules.cast.joining import Joined
from journal.rules.story.sessions import SessionEnded
from journal.secrecy.filter import SecretFilter


class Signature(NamedTuple):
    time: datetime
    author: str


class LogRow(NamedTuple):
    entry: int
    session: int | None
    events: Sequence[Event]
    lines: list[str]
    facts: dict[str, Any]
    verbs: tuple[str, ...]  # that logged it
    corrected: Sequence[Event]  # what it takes back or replaces
    say: Teller

    def as_json(self) -> dict[str, Any]:
        events = as_json(self.events, self.say)
        told = {"entry": self.entry, "session": self.session, "events": events, "lines": self.lines}
        return told | self.facts


def signature(entry: Entry) -> Signature:
    return Signature(entry.header.time, entry.header.author)


def story_rows(
    story: Story, moments: Sequence[Moment], say: Teller, *, mc: bool
) -> Iterator[LogRow]:
    history, hiding = story.history, SecretFilter(story, mc=False)
    for entry, session, _, events in moments:
        version = history.version(entry)
        assert version
        facts = _signed(history.entry(entry))
        facts["amended_by"] = version.decided_by if version.decided_by != version.slot else None
        facts["reveal"] = hiding.to_reveal(version.events) if mc else []
        verbs = _verbs(history.entry(version.decided_by))
        yield LogRow(entry, session, events, tell(events, say), facts, verbs, (), say)


def audit_rows(story: Story, state: State, after: int, *, mc: bool) -> Iterator[LogRow]:
    history, secrets = story.history, SecretFilter(story, mc=mc, audit=True)
    entries = history.since(after)
    gone = [e for events in history.corrected(after) for e in events if isinstance(e, Joined)]
    say = teller(state, secrets.remains(gone))
    start = story.earliest(entry.number for entry in entries if history.is_slot(entry.number))
    before = secrets.story.state_at(start)
    moments = moments_of(SecretFilter(story, mc=mc), start, before)
    sessions = {moment.entry: moment.session for moment, _ in moments if moment.events}
    session = before.session if before.in_session else None
    undone_by = _undone_by(entries)
    versions: dict[int, tuple[Event, ...]] = {}
    for entry in history.corrections(until=after):
        _about(history, entry, versions)
    for entry in entries:
        # What was taken back, and a correction, count under the session that was open at the time.
        if entry.number in sessions and not history.is_inserted(entry.number):
            ends = frame_of(entry.events) is SessionEnded
            session = None if ends else sessions[entry.number]
        earlier = _about(history, entry, versions)
        about = [events for events in earlier.values() if events]
        if about and all(_is_hidden(*one, secrets) for one in earlier.items() if one[1]):
            continue
        yield LogRow(
            entry.number,
            sessions.get(entry.number, session),
            shown_of(entry.events, secrets),
            tell_entry(entry.events, history, secrets, say, history.replaced_by(entry.number)),
            _signed(entry) | _status(history, secrets, entry, undone_by),
            _verbs(entry),
            [event for events in about for event in secrets.events(events)],
            say,
        )


def _is_hidden(entry: int, events: Sequence[Event], secrets: SecretFilter) -> bool:
    return secrets.is_kept(entry) or all(map(secrets.hides_part, parts(events)))


def _undone_by(entries: list[Entry]) -> dict[int, int]:
    """Those that are undone, each with the entry that did it."""
    found = {}
    for entry in entries:
        for event in entry.events:
            if type(event) is EntryUndone:
                found[event.entry] = entry.number
            elif type(event) is EntryRedone:
                found.pop(event.entry, None)
    return found


def _about(
    history: History, entry: Entry, latest: dict[int, tuple[Event, ...]]
) -> dict[int, tuple[Event, ...]]:
    """The events that each part of an entry is about. `latest` keeps each entry's last such,
    where that is not simply its own."""
    found = {}
    for marker, events in sections(entry.events):
        key = marker.entry if marker else entry.number
        if events:
            latest.setdefault(entry.number, events)
            if not isinstance(marker, EntryInserted):
                latest[key] = events
        else:
            events = latest.get(key) or history.entry(key).events
            latest.setdefault(entry.number, events)
        found[key] = events
    return found


def _signed(entry: Entry) -> dict[str, Any]:
    return {"time": entry.header.time.isoformat(timespec="seconds"), "author": entry.header.author}


def _verbs(entry: Entry) -> tuple[str, ...]:
    header = entry.header
    typed = header.line[:20].partition(" ")[0].casefold()
    command = header.command or {}
    inside = (
        command.get("data", {}).get("commands", ()) if NextPart in map(type, entry.events) else ()
    )
    stored = [name_in(str(one.get("topic", ""))) for one in (command, *inside)]
    return (typed, *stored, "run") if header.source else (typed, *stored)


def _status(
    history: History, secrets: SecretFilter, entry: Entry, undone_by: dict[int, int]
) -> dict[str, Any]:
    version = history.version(entry.number)
    status, by, why = "live", None, ""
    if entry.number in undone_by:
        status, by = "undone", undone_by[entry.number]
    elif version and (not version.events or version.decided_by != entry.number):
        status = "amended" if version.events else "struck"
        by = version.decided_by if version.events else version.put_by
        reason = secrets.reasons(history.entry(by).events)[0]
        why = secrets.text(vars(reason).get("why", "")) if isinstance(reason, Marker) else ""
    return {"status": status, "by": by, "why": why}
