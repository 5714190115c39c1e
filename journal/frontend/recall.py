"""The lines that the prompt's Up key may bring back on a shared screen."""

import re
from contextlib import suppress

from journal.campaign import Campaign
from journal.domain.names import find_character
from journal.domain.state import State
from journal.errors import RefusedError, has_a_password
from journal.history.entry import Entry
from journal.secrecy.filter import SecretFilter
from journal.text.erased import is_blank
from journal.text.matching import loose

_REMEMBERED = 500
_FLAGGED = re.compile(r"-(secret|mc)\b")


class Recall:
    """Earlier nights' lines come from the journal. Whether one is secret is asked each time, as a
    later entry can change that."""

    def __init__(self, campaign: Campaign, *, mc: bool) -> None:
        self._campaign, self._mc = campaign, mc
        self._lines: list[tuple[str, list[Entry]]] = []
        self._replacements = -1
        self.forget_what_was_erased()

    def forget_what_was_erased(self) -> bool:
        """If the journal has been rewritten, only what it now holds is kept. Gives whether so."""
        with self._campaign._latest() as repository:
            if self._replacements == len(repository.replacements):
                return False
            self._replacements = len(repository.replacements)
            entries = repository.story.history.latest(_REMEMBERED)
            self._lines = [(e.header.line, [e]) for e in entries if _can_be_typed(e.header.line)]
            return True

    def add(self, line: str, head_before: int) -> None:
        """Keep a line that was just dealt with, with whatever has been logged since."""
        if self.forget_what_was_erased() or loose(line).startswith("erase "):
            return
        if has_a_password(line):
            return
        with self._campaign._latest() as repository:
            entries = repository.story.history.since(head_before)
            self._lines.append((line, entries[-_REMEMBERED:]))

    def lines(self) -> list[str]:
        """Oldest first."""
        self.forget_what_was_erased()
        with self._campaign._latest() as repository:
            secrets = SecretFilter(repository.story, mc=self._mc, audit=True)
            state = repository.story.state
            return [
                line
                for line, entries in self._lines[-_REMEMBERED:]
                if not secrets.hidden or _is_public(line, entries, secrets, state)
                if self._mc or not _FLAGGED.search(loose(line))
            ]


def _can_be_typed(line: str) -> bool:
    return not is_blank(line) and line not in ("erase", "sync")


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
