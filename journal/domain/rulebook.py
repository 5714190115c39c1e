"""Moves and playbooks: our data files, and a table's house rules in the same form.

A playbook's file is read only when it is needed, so that most lines read one at most.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path

from journal.domain.definitions import Hub, Move, Playbook, SetupStep
from journal.domain.move_names import MoveNames
from journal.domain.rule_files import HOUSE_RULES, RuleFile, our_rules, read_rules
from journal.domain.state import Character
from journal.domain.terms import CIRCLES, STATS, Edition
from journal.errors import RefusedError
from journal.text.matching import bare, has_words_starting
from journal.text.values import quoted
from journal.text.wording import did_you_mean, either

_ORDER = "aware hunter veteran spectre vamp wolf oracle sworn wizard fae imp tainted".split()  # noqa: SIM905


class Rulebook:
    """Our definitions, with the house's laid over them."""

    def __init__(self, house_rules: Path | None = None) -> None:
        self._house = (
            read_rules(house_rules)
            if house_rules and house_rules.exists()
            else RuleFile({}, {}, {}, {}, {})
        )
        self._playbook_keys = dict.fromkeys((*_ORDER, *self._house.playbooks))
        self._found: dict[object, dict[str, Move]] = {}

    def words(self) -> dict[str, str]:
        """The table's own words, each with what it stands for in a line."""
        return self._house.words

    # Moves

    def moves(self) -> dict[str, Move]:
        """Those that anyone has, and the house's."""
        return self._common

    @cached_property
    def _common(self) -> dict[str, Move]:
        own = {k: m for k, m in self._house_moves.items() if m.kind != "faction" and not m.hub}
        return our_rules("moves").moves | own

    @cached_property
    def _house_moves(self) -> dict[str, Move]:
        """One with the name of ours takes its key and its place in a playbook."""
        ours = _everything() | our_rules("hubs").moves if self._house.moves else {}
        keys = {bare(move.name): key for key, move in ours.items() if move.playbook}
        found = {}
        for key, move in self._house.moves.items():
            key = key if key in ours else keys.get(bare(move.name), key)
            inherited = {"playbook", "kind"} - move.model_fields_set if key in ours else ()
            found[key] = move.but(**{field: getattr(ours[key], field) for field in inherited})
        return found

    def all_moves(self) -> dict[str, Move]:
        return _everything() | {k: m for k, m in self._house_moves.items() if not m.hub}

    def names(self, keys: Iterable[str], edition: Edition) -> list[str]:
        """The full names of some common moves."""
        found = ((key, self.moves().get(key)) for key in keys)
        return [m.name_in(edition) if m else key for key, m in found]

    def faction_moves(self) -> dict[str, Move]:
        own = {key: move for key, move in self._house_moves.items() if move.kind == "faction"}
        return our_rules("factions").moves | own

    def hub_moves(self, hubs: Collection[str] | None = None) -> dict[str, Move]:
        """Those of some hubs, or of all."""
        if hubs is not None and not hubs:
            return {}
        moves = (our_rules("hubs").moves | self._house_moves).items()
        return {k: m for k, m in moves if m.hub and (hubs is None or m.hub in hubs)}

    def moves_in(self, playbook: str | None) -> dict[str, Move]:
        ours = our_rules(f"playbooks/{playbook}").moves if playbook in _ORDER else {}
        house = self._house_moves.items()
        return ours | {key: move for key, move in house if playbook and move.playbook == playbook}

    def starting_moves(self, pc: Character, edition: Edition) -> dict[str, Move]:
        moves = self.moves_in(pc.playbook).items()
        return {
            k: m for k, m in moves if m.kind in ("starting", "feature") and edition in m.editions
        }

    def moves_of(self, pc: Character, edition: Edition) -> dict[str, Move]:
        """What is on a sheet, as far as we know the moves."""
        found, own = self.starting_moves(pc, edition), self.moves_in(pc.playbook)
        for name in map(bare, pc.moves):
            found |= _named(own, name) or _named(self.all_moves(), name)
        return {key: move for key, move in found.items() if edition in move.editions}

    def find_moves(self, word: str, pc: Character | None = None) -> dict[str, Move]:
        """The moves that these words fit best. A common move comes before any playbook's."""
        if (key := (word, pc and (pc.playbook, pc.moves))) not in self._found:
            self._found[key] = self._find_moves(word, pc)
        return self._found[key]

    def _find_moves(self, word: str, pc: Character | None) -> dict[str, Move]:
        return next(filter(None, (among(moves, word) for moves in self._nearest_first(pc))), {})

    def find_faction_moves(self, word: str) -> dict[str, Move]:
        moves = self.faction_moves()
        return {key: moves[key] for key in _index(_names(moves)).find(word)}

    def _nearest_first(self, pc: Character | None) -> Iterator[dict[str, Move]]:
        yield self.moves()
        if pc:
            yield self.moves_of(pc, 2)
            yield self.moves_in(pc.playbook)
        yield self.all_moves()
        yield self.hub_moves()

    def move_key(self, word: str) -> str | None:
        """The short name of the one move that these words mean."""
        fits = self.find_moves(word)
        return next(iter(fits)) if len(fits) == 1 else None

    def move(self, word: str, pc: Character | None, way_out: str = "") -> tuple[str, Move]:
        if len(fits := self.find_moves(word, pc)) != 1:
            raise self.unknown_move(word, way_out)
        return next(iter(fits.items()))

    def unknown_move(self, word: str, way_out: str) -> RefusedError:
        fits, moves = self.find_moves(word), self.all_moves()
        names = [*STATS, *CIRCLES, *self.moves(), *(m.name for m in moves.values() if m.playbook)]
        near = f"It could be {either([m.name for m in fits.values()][:6])}. " if fits else ""
        return RefusedError(
            f"{quoted(word)} is not a stat, a Circle or a known move.",
            f"{near or did_you_mean(word, names)}`moves` lists them. {way_out}".strip(),
        )

    # Playbooks

    def playbooks(self) -> dict[str, Playbook]:
        return {key: book for key in self._playbook_keys if (book := self.book(key))}

    def playbooks_in(self, edition: Edition) -> dict[str, Playbook]:
        return {key: book for key, book in self.playbooks().items() if edition in book.editions}

    def book(self, key: str | None) -> Playbook | None:
        if key in _ORDER and key not in self._house.playbooks:
            return our_rules(f"playbooks/{key}").playbooks[key]
        return self._house.playbooks.get(key or "")

    def book_of(self, pc: Character, edition: Edition) -> Playbook | None:
        """If what it says of play holds in this edition: ours are known for the second alone."""
        return self.book(pc.playbook) if edition == 2 or pc.playbook not in _ORDER else None

    def playbook_key(self, word: str) -> str | None:
        typed = bare(word).removeprefix("the ")
        keys = (key for key in self._playbook_keys if bare(key).removeprefix("the ") == typed)
        return next(keys, None)

    def playbook(self, word: str, edition: Edition) -> tuple[str, Playbook]:
        key = self.playbook_key(word)
        if key and (book := self.book(key)) and edition in book.editions:
            return key, book
        message = f"{quoted(word)} is not a playbook of edition {edition}."
        raise RefusedError(message, self.other_playbooks(word, edition))

    def other_playbooks(self, word: str, edition: Edition) -> str:
        books = self.playbooks_in(edition)
        return f"{did_you_mean(word, books)}Use {either(books)}; or add yours to {HOUSE_RULES}."

    # Setting up

    def hubs(self) -> dict[str, Hub]:
        return our_rules("hubs").hubs | self._house.hubs

    def hub(self, word: str) -> tuple[str, Hub]:
        hubs, typed = self.hubs(), bare(word).removeprefix("the ")
        whole = [key for key, hub in hubs.items() if typed in (bare(key), bare(hub.name))]
        fits = whole or [key for key, hub in hubs.items() if has_words_starting(hub.name, typed)]
        if len(fits) != 1:
            names = [hub.name for hub in hubs.values()]
            raise RefusedError(
                f"{quoted(word)} is not a hub that we know.",
                f"{did_you_mean(word, names)}Use {either(names)}; or add yours to {HOUSE_RULES}. "
                "For any other part of the city: place NAME",
            )
        return fits[0], hubs[fits[0]]

    def common_steps(self) -> dict[str, SetupStep]:
        """Those of setting up that are no one playbook's."""
        return our_rules("setup").setup | self._house.setup


_index = lru_cache(maxsize=32)(MoveNames)


def among(moves: dict[str, Move], word: str) -> dict[str, Move]:
    """Those of some moves that these words fit best."""
    fits = [word] if word in moves else _index(_names(moves)).find(word)
    return {key: moves[key] for key in fits}


def _named(moves: dict[str, Move], name: str) -> dict[str, Move]:
    """The first with this bare name or key, if there is one."""
    return next(({k: m} for k, m in moves.items() if name in (bare(k), bare(m.name))), {})


def _names(moves: dict[str, Move]) -> tuple[tuple[str, tuple[str, ...], str], ...]:
    return tuple([(key, (key, m.name, m.name_1e, *m.also), m.words) for key, m in moves.items()])


@cache
def _everything() -> dict[str, Move]:
    files = ("moves", *(f"playbooks/{key}" for key in _ORDER))
    return {key: move for file in files for key, move in our_rules(file).moves.items()}
