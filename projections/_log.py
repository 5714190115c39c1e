"""The log as the story has it, and the audit trail of everything that was ever appended."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from journal._errors import UsageError, did_you_mean
from journal._history.entry import Entry
from journal._history.markers import EntryUndone, Marker, sections
from journal._language.text import loose
from journal._language.values import brief
from journal._rules.event import EVENTS, Event, Teller
from journal._telling import as_json, shown_of, tell, tell_entry, teller
from journal._veil import Veil
from projections._view import View


class Filter(NamedTuple):
    session: int | None = None
    who: str | None = None  # an id
    kind: str | None = None  # a verb, or the start of a word of an event's kind
    search: str | None = None


class Row(NamedTuple):
    entry: int
    session: int | None
    events: Sequence[Event]
    lines: list[str]
    facts: dict[str, Any]

    def as_json(self, say: Teller) -> dict[str, Any]:
        events = [as_json(event, say) for event in self.events]
        return {
            "entry": self.entry,
            "session": self.session,
            "events": events,
            "lines": self.lines,
        } | self.facts


def log(view: View, wanted: Filter) -> Iterator[Row]:
    history = view.journal.whole().history
    hiding = Veil(view.journal.whole(), mc=False)
    for moment in view.moments:
        beat = history.beat(moment.entry)
        assert beat
        facts = _signature(history.entry(moment.entry))
        facts["amended_by"] = beat.decided_by if beat.decided_by != beat.slot else None
        facts["reveal"] = hiding.to_reveal(moment.events[0]) if view.mc else []
        row = Row(moment.entry, moment.session, moment.events, tell(moment.events, view.say), facts)
        if _fits(view, row, wanted, history.entry(beat.decided_by)):
            yield row


def audit_teller(view: View) -> Teller:
    entries = view.journal.whole().history.entries
    joins = [e for entry in entries for e in entry.events if e.kind.endswith("_joined")]
    return teller(view.state, view.audit_veil.remains(joins))


def audit(view: View, wanted: Filter, say: Teller, after: int = 0) -> Iterator[Row]:
    """Every entry in the order typed, as it was typed, with what has become of it."""
    history, veil = view.journal.whole().history, view.audit_veil
    sessions = {moment.entry: moment.session for moment in view.moments}
    standing, session = set(history.done), None
    undone_by: dict[int, int] = {}
    versions: dict[int, tuple[Event, ...]] = {}
    for entry in history.entries:
        undone_by |= {e.entry: entry.number for e in entry.events if type(e) is EntryUndone}
    for entry in history.entries:
        # What was taken back, and a correction, count under the session that was open at the time.
        if entry.number in sessions and not history.is_inserted(entry.number):
            ends = entry.events[-1].kind == "session_ended"
            session = None if ends else sessions[entry.number]
        earlier = dict(_versions(entry, history.entries, versions))
        about = [events for events in earlier.values() if events]
        if entry.number <= after or (about and all(veil.hides(events[0]) for events in about)):
            continue
        facts = _signature(entry) | _fate(view, entry, standing, undone_by)
        lines = tell_entry(entry.events, history, veil, say, earlier)
        row = Row(
            entry.number,
            sessions.get(entry.number, session),
            shown_of(entry.events, veil, say),
            lines,
            facts,
        )
        concerned = [event for events in about for event in veil.events(events)]
        if _fits(view, row._replace(events=[*row.events, *concerned]), wanted, entry):
            yield row


def _versions(
    entry: Entry, entries: Sequence[Entry], latest: dict[int, tuple[Event, ...]]
) -> Iterator[tuple[int, tuple[Event, ...]]]:
    """The events that each part of an entry is about. `latest` keeps each entry's last such."""
    for marker, events in sections(entry.events):
        key = marker.entry if marker else entry.number
        if events:
            latest[entry.number] = events
            if marker is None or marker.kind != "entry_inserted":
                latest[key] = events
        else:
            latest.setdefault(entry.number, latest.get(key, ()))
        yield key, events or latest.get(key, ())


def _signature(entry: Entry) -> dict[str, Any]:
    return {"time": entry.header.time.isoformat(timespec="seconds"), "author": entry.header.author}


def _fate(
    view: View, entry: Entry, standing: set[int], undone_by: dict[int, int]
) -> dict[str, Any]:
    history = view.journal.whole().history
    beat = history.beat(entry.number)
    status, by, why = "live", None, ""
    if entry.number not in standing and entry.number in undone_by:
        status, by = "undone", undone_by[entry.number]
    elif beat and (not beat.events or beat.decided_by != entry.number):
        status, by = ("amended", beat.decided_by) if beat.events else ("struck", beat.put_by)
        reason = history.entry(by).events[0]
        why = view.veil.text(vars(reason).get("why", "")) if isinstance(reason, Marker) else ""
    return {"status": status, "by": by, "why": why}


def read_kind(word: str) -> str:
    from journal._language.syntax import VERBS

    kind = loose(word).replace(" ", "_").replace("-", "_")
    verbs = [verb.replace("-", "_") for verb in VERBS if VERBS[verb].appends]
    if kind in verbs or any(f"_{kind.removesuffix('s')}" in f"_{known}" for known in EVENTS):
        return kind
    raise UsageError(
        f"{brief(word)} is not a kind of entry.",
        f"{did_you_mean(word, [*verbs, *EVENTS])}Give a verb such as roll, or an event's kind.",
    )


def _fits(view: View, row: Row, wanted: Filter, decided_by: Entry) -> bool:
    def is_kind(kind: str) -> bool:
        verb = loose(decided_by.header.line).partition(" ")[0]
        stored = str((decided_by.header.command or {}).get("topic", "")).partition(".")[0]
        return kind.replace("_", "-") in (verb, stored) or any(
            f"_{kind.removesuffix('s')}" in f"_{event.kind}" for event in row.events
        )

    return (
        wanted.session in (None, row.session)
        and (not wanted.who or view.involves(row.events, wanted.who))
        and (not wanted.kind or is_kind(wanted.kind))
        and (not wanted.search or any(loose(wanted.search) in loose(line) for line in row.lines))
    )
