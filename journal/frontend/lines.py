"""Reading a line as it is typed, and seeing what others log."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from journal.campaign import Campaign
from journal.domain.event import Event
from journal.domain.lexicon import CampaignLexicon
from journal.domain.rulebook import HOUSE_RULES, Rulebook
from journal.domain.state import State
from journal.errors import JournalError
from journal.history.markers import sections
from journal.language.lexicon import Lexicon
from journal.language.parser import Verbs
from journal.secrecy.filter import SecretFilter
from journal.writing.preview import Preview, preview_line

__all__ = ["Preview", "Pulse", "Watch", "lexicon_of", "preview", "rehearse"]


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


def rehearse(campaign: Campaign, line: str, player: str) -> Sequence[Event]:
    """What a player's line would log, for their eyes. Nothing is logged, and no die is thrown."""
    from journal.writing.players import Player

    with campaign._latest() as repository:
        repository.whole()
        seat = Player(repository, player)
        events = seat.draft(seat.read(line), lambda: (1, 1)).events()
        return SecretFilter(repository.story, mc=False).events(sections(events)[0][1])


class Pulse:
    """For a program that keeps a campaign open, and must know when to look again."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        with campaign._latest() as repository:
            history = repository.whole().history
            self.identity = history.entries[0].uuid
            history.find(self.identity)  # builds its index now, and not at the first tap

    def take(self) -> tuple[str, int]:
        """Something that changes whenever the journal or its house rules do."""
        with self._campaign._latest() as repository:
            rules = repository.store.folder / HOUSE_RULES
            latest = repository.whole().history.entries[-1].uuid
            return latest, rules.stat().st_mtime_ns if rules.exists() else 0


class Watch:
    """What others log while a program is open."""

    def __init__(self, campaign: Campaign, after: int | None = None, *, mc: bool) -> None:
        from journal.reading.following import Follower

        self._campaign = campaign
        with campaign._latest() as repository:
            repository.whole()
            self._follower = Follower(repository, after, mc=mc)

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
