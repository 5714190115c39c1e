"""Reading a line without logging it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache

from journal.campaign import Campaign
from journal.domain.event import Event
from journal.domain.rulebook import Rulebook
from journal.domain.state import State
from journal.errors import JournalError
from journal.history.markers import sections
from journal.language.grammar import Grammar
from journal.language.lexicon import Lexicon
from journal.language.syntax import ParsedLine
from journal.secrecy.filter import SecretFilter
from journal.writing.players import Player
from journal.writing.preview import Preview, preview_line

__all__ = ["Preview", "lexicon_of", "preview", "read_as_player", "rehearse"]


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

    return Lexicon(state, rulebook)


def preview(campaign: Campaign, line: str, verbs: Grammar, *, mc: bool) -> Preview:
    """From what is in memory, so that typing never waits on the file or the network."""
    with campaign._alone() as repository:
        return preview_line(repository, line, verbs, campaign._author, mc=mc)


def read_as_player(campaign: Campaign, line: str, verbs: Grammar, player: str) -> ParsedLine:
    with campaign._latest() as repository:
        return Player(repository, player).read(line, verbs)


def rehearse(campaign: Campaign, line: str | ParsedLine, player: str) -> Sequence[Event]:
    """What a player's line would log, for their eyes. Nothing is logged, and no die is thrown."""
    with campaign._latest() as repository:
        seat = Player(repository, player)
        events = seat.draft(seat.read(line), lambda: (1, 1)).events()
        return SecretFilter(repository.story, mc=False).events(sections(events)[0][1])
