"""What both copies logged, each by itself. Both stand, and the MC is given a line to settle it."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from pydantic_core import to_json

from journal.domain.event import Event, Teller
from journal.domain.follow_up import Proposal
from journal.domain.marks import PERSON
from journal.history.corrections import Amend
from journal.history.slot import EntryVersion
from journal.language.commands import plain_line
from journal.reading.telling import tell, teller
from journal.rules.cast.joining import Joined as Newcomer
from journal.secrecy.filter import SecretFilter
from journal.syncing.joining import Joined
from journal.syncing.mending import contested
from journal.text.matching import quote


class _Logged(NamedTuple):
    version: EntryVersion
    event: Event | None = None  # if that is what has a twin, and not the whole entry


def twins_in(joined: Joined, secrets: SecretFilter) -> list[dict[str, Any]]:
    if not (joined.only_ours and joined.only_theirs):
        return []
    found = _Twins(joined, secrets)
    return [*found.logged_twice(), *found.corrected_twice()]


class _Twins:
    def __init__(self, joined: Joined, secrets: SecretFilter) -> None:
        self._joined, self._history, self._secrets = joined, joined.history, secrets
        self._state, self._say = joined.whole.story.state, Teller(secrets.story.state)

    def logged_twice(self) -> Iterator[dict[str, Any]]:
        ours: dict[Hashable, list[_Logged]] = {}
        for key, logged in self._keyed(self._joined.only_ours):
            ours.setdefault(key, []).append(logged)
        settled: set[int] = set()
        for key, second in self._keyed(self._joined.only_theirs):
            slot = second.version.slot
            if not ours.get(key) or (slot in settled and not isinstance(second.event, Newcomer)):
                continue
            first = ours[key].pop(0)
            if line := self._settling(first, second):
                settled.add(slot)
                events = [second.event] if second.event else second.version.events
                told = self._told(first.version, second.version, events=events)
                yield _row(
                    [first.version.slot, slot], f"Both copies logged {told}.", "To settle it", line
                )

    def _keyed(self, entries: list[int]) -> Iterator[tuple[Hashable, _Logged]]:
        for version in filter(None, map(self._history.version, entries)):
            if not version.events:
                continue
            for event in version.events:
                if (key := event.happens_once()) is not None:
                    yield key, _Logged(version, event)
            yield self._joined.reruns.get(version.slot, version.slot), _Logged(version)
            if command := self._history.entry(version.decided_by).header.command:
                yield to_json(command), _Logged(version)

    def _settling(self, first: _Logged, second: _Logged) -> str:
        if not (isinstance(first.event, Newcomer) and isinstance(second.event, Newcomer)):
            return f"strike {second.version.slot}"
        state = self._state
        kept, twin = state.character(first.event.id), state.character(second.event.id)
        if not (kept and twin) or kept is twin:
            return ""
        if kept.kind == twin.kind != "pc":
            gives_away = state.is_secret(twin.id) and not state.is_secret(kept.id)
            return f"merge @{twin.id} into @{kept.id}{' --secret' if gives_away else ''}"
        later = self._history.live(self._history.position(second.version.slot) + 1)
        is_in_play = any(twin.id in event.ids(PERSON) for one in later for event in one.events)
        is_alone = sum(isinstance(event, Newcomer) for event in second.version.events) == 1
        if is_alone and not is_in_play:
            return f"strike {second.version.slot}"
        return f"rename @{twin.id} {quote(self._secrets.text(twin.name) + ' II')}"

    def corrected_twice(self) -> Iterator[dict[str, Any]]:
        """An amendment that does not stand, as the other copy amended or took back its entry."""
        history, theirs = self._history, set(self._joined.only_theirs)
        own = theirs.union(self._joined.only_ours)
        for slot in contested(self._joined):
            amended = [v for v in history.versions(slot) if v.decided_by == v.put_by in own]
            latest = {version.put_by in theirs: version for version in amended}
            if history.events(slot):
                if len(latest) == 2 and latest[False].events != latest[True].events:
                    said = f"Both copies amended #{slot}, and #{latest[True].put_by} stands."
                    yield self._again(latest[False], said, "For the other", amends=True)
            elif len(latest) == 1 and self._is_taken_back_by_the_other(amended[-1], theirs):
                said = f"One copy amended #{slot} and the other took it back, so it is out."
                yield self._again(amended[-1], said, "To log it again", amends=False)

    def _is_taken_back_by_the_other(self, amended: EntryVersion, theirs: set[int]) -> bool:
        strikes = (one for one in self._history.versions(amended.slot) if not one.events)
        return all((one.put_by in theirs) != (amended.put_by in theirs) for one in strikes)

    def _again(self, lost: EntryVersion, said: str, aim: str, *, amends: bool) -> dict[str, Any]:
        stored, secrets = self._history.entry(lost.put_by).header.command, self._secrets
        line = "log --all --mc"
        if stored and not (secrets.is_kept(lost.slot) or secrets.hides_a_part(lost.events)):
            command = Proposal(**stored)
            command = Amend(entry=lost.slot, command=command).proposed() if amends else command
            typed = plain_line(command, teller(secrets.story.state, lost.events).typed)
            line = line if secrets.mentions(typed) else typed
        return _row([lost.slot, lost.put_by], said, aim, line)

    def _told(self, *versions: EntryVersion, events: Any) -> str:
        if any(self._secrets.hides_a_part(version.events) for version in versions):
            return "the same thing, at least once in secret"
        lines = tell(self._secrets.remains(events), self._say)
        return f"this: {lines[0]}" if lines else "the same thing"


def _row(entries: list[int], said: str, aim: str, line: str) -> dict[str, Any]:
    return {"entries": entries, "message": f"{said} {aim}: {line}", "command": line}
