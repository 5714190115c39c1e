"""The little language that frames are written in, and matching it against a line's tokens."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from journal.errors import UsageError

# What it costs a reading to pass over a word, or to be unsure. The cheapest reading is taken.
FILLER, WEAK, IN_A_NAME, LOOSE, INSIDE, UNKNOWN, DOUBT = 1, 3, 90, 100, 150, 5_000, 10_000
_MOST_FILLER = 4  # in a row
_PIECE = re.compile(r"\{[^}]*}|<[\w-]+>|\\.|\.\.\.|[()\[\]|?!~^$]|[^\s()\[\]|?!~^${\\]+")


class Sign:
    """Bits, as an enum's are too slow here."""

    GAME = 1  # ! It is the game's own talk, which prose would not use.
    EVERYDAY = 2  # ~ Prose could say it too.
    VERB_FIRST = 4  # ^
    ASK = 8  # {ask} It is understood, and is to be asked about all the same.
    CORRECTS = 16  # {corrects} It may put right an earlier entry.


class Each(tuple[Any, ...]):
    """Several in one role, as in "Ada and Bo", for each of whom the thing is logged."""


class Many(tuple[Any, ...]):
    """The values of a role that may be given again and again."""


class Match(NamedTuple):
    end: int
    given: Mapping[str, Any] = {}
    cost: int = 0
    signs: int = 0
    doubts: tuple[UsageError, ...] = ()
    numbers: tuple[int, ...] = ()  # the places of those that it uses
    kept: tuple[int, ...] = ()  # words that it uses, and which belong in the reason too
    loose: tuple[int, ...] = ()  # words that it passes over, and which are no filler
    passed: tuple[int, ...] = ()  # filler, between its steps

    def then(self, other: "Match", cost: int = 0) -> "Match | None":
        """None if they give one role two values."""
        given = {**self.given, **other.given}
        for role in self.given.keys() & other.given.keys():
            if type(given[role]) is Many:
                given[role] = Many((*self.given[role], *given[role]))
            elif role != "what" or given[role] != self.given[role]:  # a move is often said twice
                return None
        return Match(
            other.end,
            given,
            self.cost + other.cost + cost,
            self.signs | other.signs,
            self.doubts + other.doubts,
            self.numbers + other.numbers,
            self.kept + other.kept,
            self.loose,
            self.passed,
        )


class Matchable(Protocol):
    """What a pattern needs of a line."""

    found: dict[tuple[int, int], list[Match]]

    def forms(self, at: int) -> frozenset[str]: ...
    def is_filler(self, at: int) -> bool: ...
    def ends_at(self, at: int) -> bool: ...
    def tags(self, kind: str, role: str, at: int) -> list[Match]: ...


class Pattern(NamedTuple):
    find: Callable[[Matchable, int], list[Match]]
    first: frozenset[str] | None = None  # it can start only with one of these words
    needs: tuple[frozenset[str], ...] = ()  # a line that it fits has a word of each
    person: str = ""  # the role that it fills, if it is just one for a person
    is_optional: bool = False

    def matches(self, line: Matchable, at: int) -> list[Match]:
        if self.first is not None and self.first.isdisjoint(line.forms(at)):
            return []
        if (key := (id(self), at)) not in line.found:
            line.found[key] = self.find(line, at)
        return line.found[key]


def _nothing(**what: Any) -> Pattern:
    return Pattern(lambda line, at: [Match(at, **what)])


GAP = _nothing()._replace(is_optional=True)  # ... Any words may stand here.
_EMPTY = _nothing()
_MARKS = {
    "...": GAP,
    "!": _nothing(signs=Sign.GAME),
    "~": _nothing(signs=Sign.EVERYDAY),
    "^": _nothing(signs=Sign.VERB_FIRST),
    "{ask}": _nothing(signs=Sign.ASK),
    "{corrects}": _nothing(signs=Sign.CORRECTS),
    "$": Pattern(lambda line, at: [Match(at)] if line.ends_at(at) else []),
}


def _one_word(line: Matchable, at: int) -> list[Match]:
    return [Match(at + 1)]


def _either(options: Sequence[Pattern]) -> Pattern:
    if len(options) == 1:
        return options[0]
    firsts = [option.first for option in options if option.first]
    first = frozenset().union(*firsts) if len(firsts) == len(options) else None
    if all(option.find is _one_word for option in options):
        return Pattern(_one_word, first, (first or frozenset(),))
    needed = [min(option.needs, key=len) for option in options if option.needs]
    return Pattern(
        lambda line, at: [match for option in options for match in option.matches(line, at)],
        first,
        (frozenset().union(*needed),) if len(needed) == len(options) else (),
    )


def _in_a_row(steps: Sequence[Pattern]) -> Pattern:
    def further(
        line: Matchable, so_far: Match, step: Pattern, start: int
    ) -> Iterator[Match | None]:
        yield from map(so_far.then, step.matches(line, so_far.end))
        for at in range(so_far.end, so_far.end + _MOST_FILLER) if so_far.end > start else ():
            if not line.is_filler(at) or (at - 1 in so_far.numbers and line.ends_at(at)):
                return
            later = (match for match in step.matches(line, at + 1) if match.end > at + 1)
            yield from (so_far.then(match, FILLER * (at + 1 - so_far.end)) for match in later)

    def find(line: Matchable, start: int) -> list[Match]:
        found = [Match(start)]
        for step in steps:
            found = [more for one in found for more in further(line, one, step, start) if more]
        return found

    if len(steps) == 1:
        return steps[0]
    return Pattern(find, steps[0].first, tuple(words for step in steps for words in step.needs))


def _keeping(inner: Pattern) -> Pattern:
    def find(line: Matchable, at: int) -> list[Match]:
        return [one._replace(kept=tuple(range(at, one.end))) for one in inner.matches(line, at)]

    return inner._replace(find=find)


def _role(text: str, kinds: Mapping[str, str]) -> Pattern:
    """{role}, {role:kind} or {role=value}."""
    role, is_fixed, value = text.partition("=")
    if is_fixed:
        numbers = re.fullmatch(r"-?\d+(,\d)?", value) and tuple(map(int, value.split(",")))
        fixed = (numbers if numbers[1:] else numbers[0]) if numbers else value == "true" or value
        return _nothing(given={role: fixed})
    role, _, kind = role.partition(":")
    kind = kind or kinds.get(role.rstrip("+*"), role.rstrip("+*"))
    person = role.rstrip("+") if kind in ("person", "actor") else ""
    return Pattern(lambda line, at: line.tags(kind, role, at), person=person)


class Compiler:
    def __init__(self, phrases: Mapping[str, str], roles: Mapping[str, str]) -> None:
        self._phrases, self._roles = phrases, roles
        self._made = dict(_MARKS)
        self.words: set[str] = set()  # all that the patterns so far hold

    def pattern(self, text: str) -> Pattern:
        return _either([_in_a_row(steps) for steps in self.ways(text)])

    def ways(self, text: str) -> list[list[Pattern]]:
        """The steps of each alternative."""
        return self._ways(iter(_PIECE.findall(text)))

    def words_in(self, text: str) -> frozenset[str]:
        """With those of the phrases that it uses."""
        pieces = set(_PIECE.findall(text))
        inner = (self.words_in(self._phrases[one[1:-1]]) for one in pieces if one[0] == "<")
        return frozenset(pieces & self.words).union(*inner)

    def _ways(self, pieces: Iterator[str]) -> list[list[Pattern]]:
        ways: list[list[Pattern]] = [[]]
        for piece in pieces:
            if piece in ")]":
                break
            if piece == "|":
                ways.append([])
            elif piece == "?":
                ways[-1][-1] = _either([ways[-1][-1], _EMPTY])._replace(is_optional=True)
            elif piece in "([":
                group = _either([_in_a_row(steps) for steps in self._ways(pieces)])
                ways[-1].append(_keeping(group) if piece == "[" else group)
            else:
                ways[-1].append(
                    self._made.get(piece) or self._made.setdefault(piece, self._new(piece))
                )
        return ways

    def _new(self, piece: str) -> Pattern:
        if piece[0] == "<":
            return self.pattern(self._phrases[piece[1:-1]])
        if piece[0] == "{":
            return _role(piece[1:-1], self._roles)
        self.words |= (word := frozenset([piece.removeprefix("\\")]))
        return Pattern(_one_word, word, (word,))
