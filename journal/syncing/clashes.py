"""Where a correction in one copy meets what the other did without it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from journal.domain.event import entry_of
from journal.domain.follow_up import Proposal
from journal.domain.marks import PERSON
from journal.history.corrections import Amend
from journal.history.slot import EntryVersion
from journal.language.commands import plain_line
from journal.reading.telling import teller
from journal.rules.cast.joining import Joined as Newcomer
from journal.rules.story.reveal import SecretRevealed
from journal.secrecy.filter import SecretFilter
from journal.syncing.joining import Joined
from journal.text.values import spans


class Clash(NamedTuple):
    entries: tuple[int, ...]  # the two that clash
    said: str
    aim: str
    line: str  # that settles it
    explains: Sequence[int] = ()  # the entries that the review need not list as well

    def as_json(self) -> dict[str, Any]:
        message = f"{self.said} {self.aim}: {self.line}"
        return {"entries": list(self.entries), "message": message, "command": self.line}


class Clashes:
    def __init__(self, joined: Joined, secrets: SecretFilter) -> None:
        self._joined, self._history, self._secrets = joined, joined.history, secrets
        self._theirs = set(joined.only_theirs)
        self._unshared = self._theirs.union(joined.unseen)

    def __iter__(self) -> Iterator[Clash]:
        yield from self._corrected_twice()
        yield from self._revealed_and_amended()
        yield from self._missing_characters()

    def _amendments(self, slot: int) -> dict[bool, EntryVersion]:
        """Each copy's latest of its own that is not undone, by whether it is theirs."""
        versions = (one for one in self._history.versions(slot) if one.put_by != slot)
        own = (one for one in versions if one.decided_by == one.put_by in self._unshared)
        return {version.put_by in self._theirs: version for version in own}

    def _corrected_twice(self) -> Iterator[Clash]:
        for slot in self._joined.contested():
            latest = self._amendments(slot)
            if self._history.events(slot):
                if len(latest) == 2 and latest[False].events != latest[True].events:
                    said = f"Both copies amended #{slot}, and #{latest[True].put_by} stands."
                    line = self._typed(latest[False], amends=True)
                    yield Clash((slot, latest[False].put_by), said, "For the other", line)
            elif len(latest) == 1:
                [(is_theirs, lost)] = latest.items()
                strikes = (one.put_by for one in self._history.versions(slot) if not one.events)
                if all((number in self._theirs) != is_theirs for number in strikes):
                    said = f"One copy amended #{slot} and the other took it back, so it is out."
                    line = self._typed(lost, amends=False)
                    yield Clash((slot, lost.put_by), said, "To log it again", line)

    def _revealed_and_amended(self) -> Iterator[Clash]:
        for number in sorted(self._unshared):
            for event in self._history.events(number)[:1]:
                slot = event.entry if type(event) is SecretRevealed else 0
                if slot and (amended := self._amendments(slot).get(number not in self._theirs)):
                    said = f"One copy revealed #{slot}, so the other's amendment of it is out too."
                    yield Clash((number, amended.put_by), said, "To hide it", f"strike {number}")

    def _missing_characters(self) -> Iterator[Clash]:
        state, history = self._joined.whole.story.state, self._history
        naming: dict[str, list[int]] = {}
        versions = (
            history.version(slot) for slot in self._joined.changes_by(sorted(self._unshared))
        )
        for version in filter(None, versions):
            for who in {who for event in version.events for who in event.ids(PERSON)}:
                if not state.character(who):
                    naming.setdefault(who, []).append(version.slot)
        for who, slots in sorted(naming.items()):
            slot, slots = entry_of(who), sorted(slots)
            line = f"redo --entry {slot}"
            if history.events(slot):  # it was amended to something else
                had = (v for v in history.versions(slot) if who in _newcomers(v))
                line = next((self._typed(one, amends=True) for one in had), "log --all --mc")
            gone = [self._secrets.remains(events) for events in history.versions_ever(slot)]
            name = teller(self._secrets.story.state, *gone).name(who)
            said = (
                f"One copy took {name} out of the cast, and the other went on with them. What "
                f"names them does nothing now: {spans(slots, '#{}'.format)}."
            )
            yield Clash((slot, slots[0]), said, "To bring them back", line, slots)

    def _typed(self, version: EntryVersion, *, amends: bool) -> str:
        """The line that gives this version, unless that would tell a secret."""
        stored, secrets = self._history.entry(version.put_by).header.command, self._secrets
        if stored and not (secrets.is_kept(version.slot) or secrets.hides_a_part(version.events)):
            command = Proposal(**stored)
            command = Amend(entry=version.slot, command=command).proposed() if amends else command
            line = plain_line(command, teller(secrets.story.state, version.events).typed)
            if not secrets.mentions(line):
                return line
        return "log --all --mc"


def _newcomers(version: EntryVersion) -> list[str]:
    return [event.id for event in version.events if isinstance(event, Newcomer)]
