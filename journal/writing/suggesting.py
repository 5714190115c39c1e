"""Never a dead end: for a line that is not taken, lines that would be."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from journal.errors import (
    JournalError,
    RefusedError,
    Suggestion,
    UsageError,
    has_a_password,
    has_a_webhook,
)
from journal.language.grammar import GRAMMAR, Grammar
from journal.language.lexicon import Lexicon
from journal.language.reader.guesses import guesses, mended, require_whole
from journal.language.reader.parser import parse
from journal.language.spelling import suggested_line
from journal.language.syntax import DRY_RUN, MC, SECRET, Said
from journal.language.words import split, trim
from journal.secrecy.filter import SecretFilter
from journal.storage.repository import Repository
from journal.writing.handler import lexicon_of
from journal.writing.players import Player
from journal.writing.preview import would_log

_SWITCH = re.compile(r"\s+--(json|dry-run|mc|secret)(?!\S)")
_MOST = 4  # besides the note
_MOST_TRIES = 40
_DEEPEST = 3  # changes to one guess


@dataclass
class Suggester:
    repository: Repository
    author: str
    player: str | None = None
    mc: bool = False
    verbs: Grammar = GRAMMAR
    can_ask: bool = False
    _tries: int = 0

    def add_to(self, error: JournalError, typed: str) -> None:
        if isinstance(error, UsageError) and has_a_webhook(typed) and "--post" not in typed:
            error.hint = "To post to that address, put it after: recap --post"
        if isinstance(error, RefusedError | UsageError) and not error.suggestions:
            with suppress(JournalError):
                error.suggestions = self._suggestions(trim(typed), isinstance(error, RefusedError))

    def _suggestions(self, typed: str, was_read: bool) -> list[Suggestion]:
        words = [word.text for word in split(typed)]
        first = self.verbs.find(words[0]) if words else None
        if not words or (first and first.is_action) or has_a_password(typed):
            return []
        if was_read and re.fullmatch(r"(strike|take|amend) [\d -]+(--.*)?", typed.lower()):
            return []  # it meant just what it said, and its number is no amount
        switches = [option.flag for option in (MC, DRY_RUN) if option.flag in words]
        lexicon = self._lexicon()
        found: dict[str, Suggestion] = {}
        tried: list[Said] = []
        for guess in guesses(typed, lexicon, self.verbs):
            if guess in tried:
                continue
            tried.append(guess)
            if len(found) >= _MOST or self._tries >= _MOST_TRIES:
                break
            for one in self._working(guess, switches, lexicon, _DEEPEST):
                found.setdefault(one["text"], one)
        note = Said(
            GRAMMAR.look_up("note"),
            {"text": _SWITCH.sub("", typed)} | ({"secret": True} if SECRET.flag in typed else {}),
        )
        is_a_look_up = first and not first.command and not found
        notes = [] if is_a_look_up else self._working(note, switches, lexicon, 0)
        return [*islice(found.values(), _MOST), *notes]

    def _lexicon(self) -> Lexicon:
        if self.player is not None:
            return Player(self.repository, self.player).lexicon()
        return lexicon_of(self.repository, can_ask=self.can_ask)

    def _working(
        self, guess: Said, switches: list[str], lexicon: Lexicon, depth: int
    ) -> Iterator[Suggestion]:
        """It is the line itself that is tried, so none is offered that would fail."""
        if not guess.verb.command or (depth and self._tries >= _MOST_TRIES):
            return
        self._tries += 1
        try:
            require_whole(guess, lexicon)
            line = suggested_line(guess, lexicon, switches)
            parsed = parse(line, lexicon)
            parsed = parsed._replace(mc=parsed.mc or self.mc)
            told = would_log(self.repository, parsed, self.author, self.player, "we throw the dice")
        except (RefusedError, UsageError) as error:
            for other in mended(guess, error, lexicon) if depth > 1 else ():
                yield from self._working(other, switches, lexicon, depth - 1)
        else:
            if not SecretFilter(
                self.repository.story, mc=parsed.mc or self.player is not None
            ).mentions(line):
                yield {"text": "; ".join(told), "line": line}
