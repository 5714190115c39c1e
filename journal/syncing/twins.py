"""What both copies logged, each by itself. Both stand, and the MC is given a line to settle it."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from pydantic_core import to_json

from journal.domain.event import Event, Teller
from journal.domain.marks import PERSON
from journal.history.slot import EntryVersion
from journal.reading.moments import frame_of
from journal.reading.telling import tell
from journal.rewriting.lines import lines_in
from journal.rewriting.renumbering import renumbered
from journal.rules.cast.joining import Joined
from journal.rules.story.sessions import SessionEnded, SessionStarted
from journal.secrecy.filter import SecretFilter
from journal.syncing.clashes import Clash
from journal.syncing.joining import JoinedCopies
from journal.text.erased import is_blank
from journal.text.matching import quote


class _Logged(NamedTuple):
    version: EntryVersion
    event: Event | None = None  # if that is what has a twin, and not the whole entry


class Twins:
    def __init__(self, joined: JoinedCopies, secrets: SecretFilter) -> None:
        self._joined, self._history, self._secrets = joined, joined.history, secrets
        self._state, self._say = joined.whole.story.state, Teller(secrets.story.state)
        self._twins: dict[int, int] = {}  # theirs, each with ours

    def __iter__(self) -> Iterator[Clash]:
        ours: dict[Hashable, list[_Logged]] = {}
        for key, logged in self._keyed(self._joined.only_ours):
            ours.setdefault(key, []).append(logged)
        for key, second in self._keyed(self._joined.only_theirs):
            slot = second.version.slot
            if not ours.get(key) or (slot in self._twins and not isinstance(second.event, Joined)):
                continue
            first = ours[key].pop(0)
            if line := self._settling(first, second):
                self._twins[slot] = first.version.slot
                said = f"Both copies logged {self._told(first, second)}."
                yield Clash((first.version.slot, slot), said, "To settle it", line, (slot,))
        yield from self._erased_in_one()

    def _keyed(self, entries: list[int]) -> Iterator[tuple[Hashable, _Logged]]:
        """Each thing that they logged, after what its twin would have in common with it."""
        for version in filter(None, map(self._history.version, entries)):
            if not version.events:
                continue
            for event in version.events:
                if (key := event.happens_once()) is not None:
                    yield key, _Logged(version, event)
            yield self._joined.reruns.get(version.slot, version.slot), _Logged(version)
            entry = self._history.entry(version.decided_by)
            # What is about one twin is as if it were about the other.
            if command := (renumbered(entry, self._twins) if self._twins else entry).header.command:
                yield to_json(command), _Logged(version)

    def _settling(self, first: _Logged, second: _Logged) -> str:
        """Nothing, if they are no twins after all."""
        if frame_of(second.version.events) is SessionEnded:
            return self._joining_sessions(first.version.slot, second.version.slot)
        if not isinstance(second.event, Joined):
            return f"strike {second.version.slot}"
        state, holder = self._state, first.event.ids(PERSON)[0] if first.event else ""
        kept, twin = state.character(holder), state.character(second.event.id)
        if not (kept and twin) or kept is twin:
            return ""
        if kept.kind == twin.kind != "pc":
            gives_away = state.is_secret(twin.id) and not state.is_secret(kept.id)
            return f"merge @{twin.id} into @{kept.id}{' --secret' if gives_away else ''}"
        later = self._history.live(self._history.position(second.version.slot) + 1)
        is_in_play = any(twin.id in event.ids(PERSON) for one in later for event in one.events)
        is_alone = sum(isinstance(event, Joined) for event in second.version.events) == 1
        if is_alone and not is_in_play:
            return f"strike {second.version.slot}"
        return f"rename @{twin.id} {quote(self._secrets.text(twin.name) + ' II')}"

    def _joining_sessions(self, first: int, second: int) -> str:
        """If they end one session, the first goes, so that the play of both copies is in it."""
        history = self._history
        between = history.live(history.position(first) + 1, history.position(second))
        starts = [one.slot for one in between if frame_of(one.events) is SessionStarted]
        return f"strike {first}" if self._twins.keys() >= set(starts) else ""

    def _erased_in_one(self) -> Iterator[Clash]:
        """Only their place and length say that these are one line, so the MC is asked."""
        for pair in self._joined.reruns.items():
            whole = [n for n in pair if not any(map(is_blank, lines_in(self._history.entry(n))))]
            if len(whole) == 1:
                said = "Both copies ran one line of a file, and only one erased its words."
                yield Clash(pair[::-1], said, "To erase them", f"erase {whole[0]}")

    def _told(self, first: _Logged, second: _Logged) -> str:
        if any(self._secrets.hides_any_part(one.version.events) for one in (first, second)):
            return "the same thing, at least once in secret"
        events = [second.event] if second.event else second.version.events
        lines = tell(self._secrets.remains(events), self._say)
        is_erased = is_blank(self._history.entry(first.version.slot).header.line)
        return f"this: {lines[0]}" if lines and not is_erased else "the same thing"
