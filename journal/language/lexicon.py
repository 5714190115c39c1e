"""What the grammar knows of a campaign: whether some words are a name in it, and whose."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from enum import Enum, IntEnum, auto
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from journal.domain.command import Context
from journal.domain.definitions import Move
from journal.domain.follow_up import Proposal
from journal.domain.names import find_as_of, has_the_words, names_of, played_by
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, Clock, State
from journal.domain.terms import TRAITS, term
from journal.errors import UsageError
from journal.history.decider import Decider
from journal.history.story import Story
from journal.language.slips import nearest, resembling
from journal.text.matching import bare, has_words, has_words_starting

_RECENT = 30  # entries that a correction in words may be about


class Known(Enum):
    """A kind of thing that the campaign has names for."""

    PERSON = auto()  # an argument of this kind becomes an id
    PC = auto()  # likewise, where only a PC will do
    MOVE = auto()  # or a stat or Circle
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
        *,
        story: Callable[[], Story | None] = lambda: None,
        me: str = "",
        can_ask: bool = False,
    ) -> None:
        """`more` are the names of those who have yet to join, who may be PCs. With the `story`, the
        state need only have the present names. `me` is a player's own PC."""
        self._load, self.rulebook, self._more, self._story = state, rulebook, more, story
        self.me, self.can_ask = me, can_ask
        self.knows_players = True
        self._lists: dict[Known, str] = {}

    @cached_property
    def _state(self) -> State:
        return self._load()

    @cached_property
    def present(self) -> State:
        return story.state if (story := self._story()) else self._state

    def fit(self, kind: Known, text: str) -> Fit:
        if kind is Known.CLOCK:
            clocks = self.clocks(text)
            is_whole = any(has_words(clock.name, text) for clock in clocks)
            return Fit.WORDS if is_whole else Fit.START if clocks and len(text) > 2 else Fit.NONE
        if kind is Known.PLAYBOOK:
            return Fit.EXACT if self.rulebook().playbook_key(text) else Fit.NONE
        if kind in (Known.MOVE, Known.ANY_MOVE):
            return self._move(kind, text)
        if text.startswith("@"):
            return Fit.NONE if " " in text else Fit.EXACT
        key, names = bare(text), self._list(kind)
        if f"\n {key} \n" in names:
            return Fit.EXACT
        if text[:1] in "+-" or not key:
            return Fit.NONE
        if f" {key} " in names or (self.knows_players and f" {key} " in self._players):
            return Fit.WORDS
        return Fit.START if f" {key}" in names else Fit.NONE

    @cached_property
    def _players(self) -> str:
        return _listed(tuple((pc.player,) for pc in self._state.pcs() if pc.player))

    def names_a_player(self, line: str) -> bool:
        return self.knows_players and not {*self._players.split()}.isdisjoint(bare(line).split())

    def without_players(self) -> "Lexicon":
        other = copy(self)
        other.knows_players = False
        return other

    def _list(self, kind: Known) -> str:
        """One text, which is quick to search, with a name to a line."""
        if kind not in self._lists:
            everyone = self._state.characters.values()
            cast = [c for c in everyone if c.is_pc or c.power] if kind is Known.PC else everyone
            self._lists[kind] = _listed((*[(c.name, *c.aliases) for c in cast], tuple(self._more)))
        return self._lists[kind]

    def _move(self, kind: Known, text: str) -> Fit:
        if term(text) in TRAITS:
            return Fit.EXACT if kind is Known.MOVE else Fit.NONE
        if not any(map(str.isalpha, text.rpartition(" ")[2])):
            return Fit.NONE
        rulebook = self.rulebook()
        if kind is Known.ANY_MOVE:
            return Fit.EXACT if rulebook.find_moves(text) else Fit.NONE
        moves = [
            move for move in rulebook.find_moves(text).values() if move.rolls and not move.own_verb
        ]
        if any(character.power for character in self._state.characters.values()):
            moves = moves or list(rulebook.find_faction_moves(text).values())
        return Fit.EXACT if moves else Fit.NONE

    def near(self, name: str) -> list[str]:
        """What this could be a slip for, or the initials of."""
        names, key = self._list(Known.PERSON), bare(name)
        return nearest(key, _words_in(names)) + _by_initials(names).get(key, [])

    def like(self, name: str) -> list[str]:
        """Those that it is near enough to ask about."""
        known = _words_in(self._list(Known.PERSON))
        return self.near(name) + [
            w
            for part in (*bare(name).split(), bare(name).replace(" ", ""))
            for w in resembling(part, known)
        ]

    def public(self, *names: str) -> list[str]:
        """The whole name of each whom these could mean, but for those who are secret."""
        fits = (one for name in names for one in self.characters(name))
        return list({one.name: None for one in fits if not self.present.is_secret(one.id)})

    def characters(self, name: str) -> list[Character]:
        """Whom a name could mean."""
        everyone, key = self.present.characters.values(), bare(name)
        whole = [c for c in everyone if name == f"@{c.id}" or key in map(bare, names_of(c))]
        begun = [c for c in everyone if any(has_words_starting(one, name) for one in names_of(c))]
        fits = whole or [c for c in begun if has_the_words(c, name)] or (begun if name else [])
        return fits or played_by(self.present, name)

    def creditors(self, debtor: str) -> list[str]:
        """Of the Debts that are no secret."""
        state, ids = self.present, {one.id for one in self.characters(debtor)}
        debts = (debt for debt in state.debts.values() if debt.debtor in ids)
        owed = (d.creditor for d in debts if not state.is_secret(d.id, d.creditor))
        return [f"@{creditor}" for creditor in dict.fromkeys(owed)]

    def clocks(self, name: str) -> list[Clock]:
        """Those that a name fits. One that is secret takes whole words of its name."""
        state = self.present
        fits = (c for c in state.clocks.values() if has_words_starting(c.name, name))
        return [
            c
            for c in fits
            if (name and has_words(c.name, name)) or not state.is_secret(c.id, c.owner)
        ]

    def moves(self, named: Iterable[str]) -> dict[str, Move]:
        """The common moves, the hubs', and those of whoever is named. Each is under a name that
        finds it."""
        rulebook, state = self.rulebook(), self._state
        names = [name for name in (*named, self.me) if name and self.fit(Known.PC, name)]
        cast = [one for name in names for one in self.characters(name)]
        own: list[Move] = []
        for pc in (one for one in cast if one.is_pc):
            own += (rulebook.moves_in(pc.playbook) | rulebook.moves_of(pc, state.edition)).values()
        if any(one.power for one in cast):
            own += rulebook.faction_moves().values()
        own = [move for move in own if move.playbook or move.kind == "faction"]
        own += rulebook.hub_moves(state.hubs()).values()
        return rulebook.moves() | {move.name: move for move in own}

    def own_words(self) -> dict[str, str]:
        return self.rulebook().words()

    def recent(self) -> Iterator[tuple[int, Proposal | None]]:
        """The latest entries that stand, each with its command."""
        if story := self._story():
            history = story.history
            versions = (history.version(slot) for _, slot in history.backwards())
            for version in islice((one for one in versions if one and one.events), _RECENT):
                yield version.slot, self.command_at(version.slot)

    def command_at(self, entry: int) -> Proposal | None:
        """If that entry stands, however long ago it was."""
        story = self._story()
        if not (story and (version := story.history.version(entry)) and version.events):
            return None
        stored = story.history.command_of(version)
        return Proposal(**stored) if stored else None

    def pcs(self) -> list[str]:
        """Those that are no secret."""
        return [pc.name for pc in self._state.active_pcs() if not self._state.is_secret(pc.id)]


@lru_cache(maxsize=8)
def _listed(cast: tuple[tuple[str, ...], ...]) -> str:
    return "\n " + " \n ".join(bare(name) for names in cast for name in names) + " \n"


@lru_cache(maxsize=8)
def _words_in(names: str) -> frozenset[str]:
    return frozenset(word for word in names.split() if word.isalpha() and len(word) > 2)


@lru_cache(maxsize=8)
def _by_initials(names: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in names.split("\n"):
        initials = "".join(word[0] for word in name.split() if word != "the")
        for count in range(2, len(initials) + 1):
            found.setdefault(initials[:count], []).append(name.strip())
    return found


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
