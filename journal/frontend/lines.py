"""Reading a line without logging it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache

from journal.campaign import Campaign
from journal.domain.dice import UNTHROWN
from journal.domain.event import Event
from journal.domain.rulebook import Rulebook
from journal.domain.state import State
from journal.errors import JournalError, StorageError, UsageError
from journal.history.markers import sections
from journal.history.story import Story
from journal.language.grammar import Grammar
from journal.language.lexicon import Lexicon
from journal.language.syntax import ParsedLine
from journal.secrecy.filter import SecretFilter
from journal.writing.handler import draft_of
from journal.writing.newcomers import NO_PC_YET
from journal.writing.players import Player
from journal.writing.preview import Preview, preview_line
from journal.writing.transaction import uuid_of

__all__ = [
    "NO_PC_YET",
    "Preview",
    "add_suggestions",
    "lexicon_of",
    "preview",
    "read_as_player",
    "rehearse",
    "was_logged",
]


def lexicon_of(campaign: Callable[[], Campaign], *, can_ask: bool = False) -> Lexicon:
    """For the parser alone, as it has the secret names too. With no journal it has none, and the
    command itself will say why."""

    @cache
    def story() -> Story | None:
        with suppress(JournalError), campaign()._latest() as repository:
            return repository.story
        return None

    def state() -> State:
        return found.state if (found := story()) else State()

    @cache
    def rulebook() -> Rulebook:
        with suppress(StorageError), campaign()._alone() as repository:
            return repository.rulebook()
        return Rulebook()

    return Lexicon(state, rulebook, story=story, can_ask=can_ask)


def preview(campaign: Campaign, line: str, verbs: Grammar, *, mc: bool) -> Preview:
    """From what is in memory, so that typing never waits on the file or the network."""
    with campaign._alone() as repository:
        return preview_line(repository, line, verbs, campaign._author, mc=mc)


def add_suggestions(
    error: JournalError,
    campaign: Callable[[], Campaign],
    line: str,
    verbs: Grammar,
    player: str | None,
    *,
    mc: bool,
    can_ask: bool,
) -> None:
    """For a line that could not be read. With no journal there are none."""
    from journal.writing.suggesting import Suggester

    with suppress(JournalError), (opened := campaign())._latest() as repository:
        Suggester(repository, opened._author, player, mc, verbs, can_ask).add_to(error, line)


def read_as_player(campaign: Campaign, line: str, verbs: Grammar, player: str) -> ParsedLine:
    with campaign._latest() as repository:
        return Player(repository, player).read(line, verbs)


def rehearse(
    campaign: Campaign, line: str | ParsedLine, player: str | None, *, mc: bool = False
) -> Sequence[Event]:
    """What a player's line or the MC's command would log, for their eyes. Nothing is logged, and no
    die is thrown."""
    with campaign._latest() as repository:
        if player:
            seat = Player(repository, player)
            draft = seat.draft(seat.read(line), lambda: UNTHROWN)
        elif isinstance(line, str):
            raise UsageError("That is a line, and no command.", "Use the preview.")
        else:
            draft = draft_of(repository, line._replace(mc=mc), campaign._author, lambda: UNTHROWN)
        return SecretFilter(repository.story, mc=mc).events(sections(draft.events())[0][1])


def was_logged(campaign: Campaign, request: str) -> bool:
    with campaign._latest() as repository:
        return repository.find(uuid_of(request)) is not None
