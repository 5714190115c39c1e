"""The game's own words. The rules go by them, so they are never erased."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import get_args

from journal.catalog import CATALOG
from journal.domain.marks import LABEL, NAMING
from journal.domain.rulebook import Rulebook
from journal.domain.state import Stance
from journal.domain.terms import SCARS, TRAITS
from journal.history.entry import Entry
from journal.rewriting.fields import Field, texts_in
from journal.rules.rolls.rolling import Rolling
from journal.rules.sheet.by_hand import READERS
from journal.rules.sheet.modifiers import FACTION_MOVES
from journal.text.matching import loose

_IN_THE_RULES = (
    "none",
    "secure",
    "vulnerable",
    "member",
    "place",
    "person",
    "thing",
    FACTION_MOVES,
    *get_args(Stance),
)
_SMALL_NUMBER = re.compile(r"[+-]?\d\d?")


class Terms:
    def __init__(self, rulebook: Rulebook) -> None:
        self._words = frozenset(map(loose, _words_of(rulebook)))

    def are_all_of(self, text: Field, typed: Collection[str]) -> bool:
        """Whether a text is nothing of the user's. `typed` is the prose that its line gave."""
        key = loose(text.value)
        if text.role is LABEL:
            return key in self._words or all(map(self._is_a_term, key.split(", ")))
        is_repeated = text.event and text.name in text.event.repeats
        return key in self._words and not (text.role is NAMING or is_repeated or key in typed)

    def _is_a_term(self, word: str) -> bool:
        return word in self._words or _SMALL_NUMBER.fullmatch(word) is not None


@cache
def our_terms() -> Terms:
    """With no house rules."""
    return Terms(Rulebook())


def typed_in(entry: Entry) -> set[str]:
    typed = (text for text in texts_in(entry) if text.is_typed and text.role is not LABEL)
    return {loose(text.value) for text in typed}


def _words_of(rulebook: Rulebook) -> Iterator[str]:
    yield from (*TRAITS, *SCARS, *READERS, *_IN_THE_RULES)
    moves = rulebook.all_moves() | rulebook.faction_moves() | rulebook.hub_moves()
    tables = (moves, rulebook.playbooks(), rulebook.hubs(), rulebook.common_steps())
    for key, definition in (item for table in tables for item in table.items()):
        yield from (key, *(text.value for text in texts_in(definition)))
    for book in rulebook.playbooks().values():
        yield from (key.replace("-", " ") for key in book.setup)
    for move in moves.values():
        yield from (f"rolls {move.name}", f"rolls {move.name_1e}")
    for command in CATALOG.commands.values():
        if issubclass(command, Rolling):
            yield from (command.verb, *(getattr(command, one, "") for one in ("move_name", "does")))
