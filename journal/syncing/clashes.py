"""Where a correction in one copy meets what the other did without it."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from journal.domain.event import Event
from journal.domain.folding import parts
from journal.domain.follow_up import Proposal
from journal.domain.ids import entry_of
from journal.domain.marks import PERSON, WORDS
from journal.history.corrections import Amend
from journal.history.slot import EntryVersion
from journal.language.commands import plain_line
from journal.reading.telling import teller
from journal.rules.cast.joining import Joined
from journal.secrecy.filter import SecretFilter
from journal.syncing.joining import JoinedCopies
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
    def __init__(self, joined: JoinedCopies, secrets: SecretFilter) -> None:
        self._joined, self._history, self._secrets = joined, joined.history, secrets

    def __iter__(self) -> Iterator[Clash]:
        yield from self._corrected_twice()
        yield from self._revealed_and_amended()
        yield from self._missing_characters()
        yield from self._bared_names()

    def _corrected_twice(self) -> Iterator[Clash]:
        for slot in self._joined.contested():
            latest = self._joined.amendments(slot)
            if self._history.events(slot):
                if len(latest) == 2 and latest[False].events != latest[True].events:
                    said = f"Both copies amended #{slot}, and #{latest[True].put_by} stands."
                    line = self._typed(latest[False], amends=True)
                    yield Clash((slot, latest[False].put_by), said, "For the other", line)
            elif len(latest) == 1:
                [(is_theirs, lost)] = latest.items()
                strikes = (one.put_by for one in self._history.versions(slot) if not one.events)
                if all(self._joined.is_theirs(number) != is_theirs for number in strikes):
                    said = f"One copy amended #{slot} and the other took it back, so it is out."
                    line = self._typed(lost, amends=False)
                    yield Clash((slot, lost.put_by), said, "To log it again", line)

    def _revealed_and_amended(self) -> Iterator[Clash]:
        secrets = self._joined.whole.story.state.secrets
        for entry, revealed, amendment in self._joined.held_back:
            slot = revealed.entry
            said = f"One copy revealed #{slot} and the other amended it, so it is secret again."
            kept = {key for key, at in secrets.items() if at == slot}
            was_partial = revealed.only and not kept.issubset(revealed.only)
            line = "log --mc" if was_partial else f"reveal {slot}"
            yield Clash((entry, amendment.put_by), said, "To reveal it as it is now", line)

    def _missing_characters(self) -> Iterator[Clash]:
        state, history = self._joined.whole.story.state, self._history
        naming: dict[str, list[int]] = {}
        versions = (
            history.version(slot) for slot in self._joined.changes_by(sorted(self._joined.unshared))
        )
        for version in filter(None, versions):
            for who in {who for event in version.events for who in event.ids(PERSON)}:
                if not state.character(who):
                    naming.setdefault(who, []).append(version.slot)
        for who, slots in sorted(naming.items()):
            slot, slots = entry_of(who), sorted(slots)
            gone = [self._secrets.remains(events) for events in history.versions_ever(slot)]
            name = teller(self._secrets.story.state, *gone).name(who)
            said = (
                f"One copy took {name} out of the cast, and the other went on with them. What "
                f"names them does nothing now: {spans(slots, '#{}'.format)}."
            )
            yield Clash((slot, slots[0]), said, "To bring them back", self._back(who), slots)

    def _bared_names(self) -> Iterator[Clash]:
        """The name of a secret character who is struck is an ordinary word again."""
        story, joined = self._joined.whole.story, self._joined
        players = SecretFilter(story, mc=False, audit=True)
        changes = map(joined.changes_by, (joined.unseen, joined.only_theirs))
        for taken_out, written in permutations(changes):
            showing: dict[str, list[int]] = {}
            for slot in sorted(written):
                for who in _masked_in(players, story.history.events(slot)):
                    showing.setdefault(who, []).append(slot)
            for who, slots in sorted(showing.items()):
                is_gone = who in story.history.secrets and not story.state.character(who)
                if is_gone and entry_of(who) in taken_out:
                    said = (
                        "One copy took someone secret out of the cast, so their name now shows in "
                        f"{spans(slots, '#{}'.format)}."
                    )
                    yield Clash((entry_of(who), slots[0]), said, "To hide it", self._back(who))

    def _back(self, who: str) -> str:
        """The line that brings a character back."""
        slot = entry_of(who)
        if not self._history.events(slot):
            return f"redo --entry {slot}"
        had = (one for one in self._history.versions(slot) if who in _newcomers(one))
        return next((self._typed(one, amends=True) for one in had), "log --all --mc")

    def _typed(self, version: EntryVersion, *, amends: bool) -> str:
        """The line that gives this version, unless that would tell a secret."""
        stored, secrets = self._history.entry(version.put_by).header.command, self._secrets
        if stored and not (secrets.is_kept(version.slot) or secrets.hides_any_part(version.events)):
            command = Proposal(**stored)
            command = Amend(entry=version.slot, command=command).proposed() if amends else command
            line = plain_line(command, teller(secrets.story.state, version.events).typed)
            if not secrets.mentions(line):
                return line
        return "log --all --mc"


def _newcomers(version: EntryVersion) -> list[str]:
    return [event.id for event in version.events if isinstance(event, Joined)]


def _masked_in(players: SecretFilter, events: Sequence[Event]) -> set[str]:
    """Whose secret names stand in the parts that are shown."""
    shown = (event for part in parts(events) if not players.hides_part(part) for event in part)
    texts = (str(text) for event in shown for text in event.ids(WORDS))
    return {who for text in texts for found in players.found(text) for who in found.of}
