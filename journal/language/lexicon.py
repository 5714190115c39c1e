"""What the grammar knows of a campaign: whether some words are a name in it, and whose."""

from collections.abc import Callable, Iterable
from enum import Enum, IntEnum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from journal.domain.command import Context
from journal.domain.names import find_as_of, names_of
from journal.domain.rulebook import Rulebook
from journal.domain.state import State
from journal.domain.terms import TRAITS, term
from journal.errors import UsageError
from journal.history.decider import Decider
from journal.text.matching import bare


class Known(Enum):
    """A kind of thing that the campaign has names for."""

    PERSON = auto()  # an argument of this kind becomes an id
    PC = auto()  # likewise, where only a PC will do
    MOVE = auto()  # or a stat or Circle
    CIRCLE_MOVE = auto()  # a move that is rolled with whichever Circle it is about
    ANY_MOVE = auto()  # even one with no roll
    PLAYBOOK = auto()
    CLOCK = auto()  # any words, as a new name starts one
    NEW = auto()  # a name that is being given, so any words will do

    @property
    def is_someone(self) -> bool:
        return self in (Known.PERSON, Known.PC)


class Fit(IntEnum):
    NONE = 0
    START = 1  # of a word of a name
    WORDS = 2  # some whole words of one
    EXACT = 3


class Lexicon:
    """For one line. It reads the state only if the line has a name in it."""

    def __init__(
        self,
        state: Callable[[], State] = State,
        rulebook: Callable[[], Rulebook] = Rulebook,
        more: Iterable[str] = (),
    ) -> None:
        """`more` are the names of those who have yet to join, who may be PCs."""
        self._load, self._rulebook, self._more = state, rulebook, more
        self._lists: dict[Known, str] = {}

    @cached_property
    def _state(self) -> State:
        return self._load()

    def fit(self, kind: Known, text: str) -> Fit:
        if kind is Known.PLAYBOOK:
            return Fit.EXACT if self._rulebook().playbook_key(text) else Fit.NONE
        if kind in (Known.MOVE, Known.CIRCLE_MOVE, Known.ANY_MOVE):
            return self._move(kind, text)
        if text.startswith("@"):
            return Fit.NONE if " " in text else Fit.EXACT
        key, names = bare(text), self._list(kind)
        if f"\n {key} \n" in names:
            return Fit.EXACT
        if text[:1] in "+-" or not key:
            return Fit.NONE
        return Fit.WORDS if f" {key} " in names else Fit.START if f" {key}" in names else Fit.NONE

    def _list(self, kind: Known) -> str:
        """One text, which is quick to search, with a name to a line."""
        if kind not in self._lists:
            everyone = self._state.characters.values()
            cast = (one for one in everyone if one.is_pc or one.power or kind is not Known.PC)
            names = [*(name for c in cast for name in names_of(c)), *self._more]
            self._lists[kind] = "\n " + " \n ".join(map(bare, names)) + " \n"
        return self._lists[kind]

    def _move(self, kind: Known, text: str) -> Fit:
        if term(text) in TRAITS:
            return Fit.EXACT if kind is Known.MOVE else Fit.NONE
        if not any(map(str.isalpha, text.rpartition(" ")[2])):
            return Fit.NONE
        rulebook = self._rulebook()
        if kind is Known.ANY_MOVE:
            return Fit.EXACT if rulebook.find_moves(text) else Fit.NONE
        moves = [
            move for move in rulebook.find_moves(text).values() if move.rolls and not move.own_verb
        ]
        if any(character.power for character in self._state.characters.values()):
            moves = moves or list(rulebook.find_faction_moves(text).values())
        if kind is Known.CIRCLE_MOVE:
            moves = [move for move in moves if move.rolls in ("circle", "status", "home-status")]
        names = (bare(name) for move in moves for name in (move.name, move.name_1e, *move.also))
        is_plain = " " not in text or any(name.startswith(bare(text)) for name in names)
        return (Fit.EXACT if is_plain else Fit.WORDS) if moves else Fit.NONE

    def is_near(self, word: str) -> bool:
        return _is_near(bare(word), self._list(Known.PERSON))

    def pcs(self) -> list[str]:
        return [pc.name for pc in self._state.active_pcs()]


@lru_cache(maxsize=1024)
def _is_near(word: str, names: str) -> bool:
    from difflib import get_close_matches

    known = {one for one in names.split() if one[:1] == word[:1]}
    return word not in known and bool(get_close_matches(word, known, 1, 0.82))


class Scope(NamedTuple):
    """What the names in a line are looked up in."""

    context: Context
    decider: Decider | None = None  # a house rule's line has none

    def find(self, name: str, *, pc: bool = False) -> str:
        context = self.context
        return find_as_of(context.state, context.now, name, mc=context.mc, pc=pc).id

    def entry(self, typed: int | str) -> int:
        return typed if isinstance(typed, int) else self.journal.story.history.number("last")

    @property
    def journal(self) -> Decider:
        if self.decider is None:
            raise UsageError("An effect cannot be about another entry.", "Mend the house rule.")
        return self.decider
