"""Reading a line as it is typed, and seeing what others log."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from journal.application.preview import Preview, preview_line
from journal.campaign import Campaign
from journal.domain.lexicon import CampaignLexicon
from journal.domain.rulebook import Rulebook
from journal.domain.state import State
from journal.errors import JournalError
from journal.language.lexicon import Lexicon
from journal.language.parser import Verbs

__all__ = ["Preview", "Watch", "lexicon_of", "preview"]


def lexicon_of(campaign: Callable[[], Campaign]) -> Lexicon:
    """For the parser alone, as it has the secret names too. With no journal it has none, and the
    command itself will say why."""

    def state() -> State:
        with suppress(JournalError), campaign()._latest() as repository:
            return repository.story.state
        return State()

    @cache
    def rulebook() -> Rulebook:
        with suppress(JournalError), campaign()._alone() as repository:
            return repository.rulebook()
        return Rulebook()

    return CampaignLexicon(state, rulebook)


def preview(campaign: Campaign, line: str, verbs: Verbs, *, mc: bool) -> Preview:
    """From what is in memory, so that typing never waits on the file or the network."""
    with campaign._alone() as repository:
        return preview_line(repository, line, verbs, campaign._author, mc=mc)


class Watch:
    """What others log while the prompt is open."""

    def __init__(self, campaign: Campaign, *, mc: bool) -> None:
        from journal.application.following import Follower

        self._campaign = campaign
        with campaign._latest() as repository:
            repository.whole()
            self._follower = Follower(repository, None, mc=mc)

    def news(self) -> tuple[list[str], list[dict[str, Any]]]:
        """Notices about the journal itself, and the new entries."""
        with self._campaign._latest() as repository:
            entries = self._follower.news()
            notices, repository.unsaid = repository.unsaid, []
        return notices, entries

    def skip(self) -> None:
        """What has been logged since was our own."""
        with self._campaign._alone():
            self._follower.skip()
