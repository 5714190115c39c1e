"""The lines that the prompt's Up key may bring back on a shared screen."""

import re
from contextlib import suppress

from journal.campaign import Campaign
from journal.domain.names import find_character
from journal.domain.state import State
from journal.errors import RefusedError
from journal.history.entry import Entry
from journal.secrecy.filter import SecretFilter
from journal.text.matching import loose

_REMEMBERED = 500
_FLAGGED = re.compile(r"-(secret|mc)\b")


class Recall:
    """Earlier nights' lines come from the journal. Whether one is secret is asked each time, as a
    later entry can change that."""

    def __init__(self, campaign: Campaign, *, mc: bool) -> None:
        self._campaign, self._mc = campaign, mc
        with campaign._latest() as repository:
            self._lines: list[tuple[str, list[Entry]]] = [
                (entry.header.line, [entry])
                for entry in repository.story.history.latest(_REMEMBERED)
            ]

    def add(self, line: str, head_before: int) -> None:
        """Keep a line that was just dealt with, with whatever has been logged since."""
        with self._campaign._latest() as repository:
            entries = repository.story.history.since(head_before)
            self._lines.append((line, entries[-_REMEMBERED:]))

    def lines(self) -> list[str]:
        """Oldest first."""
        with self._campaign._latest() as repository:
            secrets = SecretFilter(repository.story, mc=self._mc, audit=True)
            state = repository.story.state
            return [
                line
                for line, entries in self._lines[-_REMEMBERED:]
                if not secrets.hidden or _is_public(line, entries, secrets, state)
                if self._mc or not _FLAGGED.search(loose(line))
            ]


def _is_public(line: str, entries: list[Entry], secrets: SecretFilter, state: State) -> bool:
    if secrets.mentions(line):
        return False
    if not entries:  # refused, or a view: go by what its words could mean
        return not any(_means_a_secret(word, state) for word in re.findall(r"\w{2,}", line))
    return not any(secrets.is_kept(one.number) or secrets.touches(one.events) for one in entries)


def _means_a_secret(word: str, state: State) -> bool:
    with suppress(RefusedError):
        return state.is_secret(find_character(state, word).id)
    clocks = (clock for clock in state.clocks.values() if state.is_secret(clock.id))
    return any(loose(word) in loose(clock.name).split() for clock in clocks)
