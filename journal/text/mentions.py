"""Finding names in a user's text, with no markup to go by."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from journal.text.matching import loose

# Before another word of a name, these say nothing of who it is. The last is from [erased 7c1e1].
_TITLES = frozenset(
    """
    the and for von van der den del des old young little big great saint mother father mama papa
    brother sister aunt auntie uncle granny grandma grandpa cousin lady lord sir dame madam madame
    mister mrs miss master mistress doctor doc prof professor det detective officer agent sgt
    sergeant captain capt chief inspector judge mayor senator councilman councilwoman rev reverend
    bishop rabbi imam king queen prince princess duke duchess baron baroness count countess don
    erased
    """.split()  # noqa: SIM905
)
_MARKS = "\u0300-\u036f\u3099\u309a\u200b\u00ad\ufeff"
_JOINED = re.compile(f"[{_MARKS}\u1160-\u11ff]")  # a mark, or the rest of a Korean syllable
_PIECE = re.compile(rf"[^\W\d_](?:[^\W\d_]|[{_MARKS}])*|\d+|\S")
_ASCII_PIECE = re.compile(r"[a-z]+|\d+|\S")


class Mention(NamedTuple):
    start: int
    end: int
    of: frozenset[str]  # all whom it could mean


class NameFinder:
    """A whole name counts in any case. So does each distinctive word of one, but only with its
    capital: "The Hand" must not be found in "lends a hand". The longest name wins."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        """Takes each name, after the id of who has it."""
        whole: dict[tuple[str, ...], set[str]] = {}
        sharing: dict[tuple[str, ...], set[str]] = {}
        distinctive: dict[tuple[str, ...], bool] = {}
        for who, name in names:
            whole.setdefault(_keys(name), set()).add(who)
            words = re.findall(r"[^\s\-‐–—.,;:()\[\]\"“”・·/]+", re.sub("['’]s\\b", "", name))
            for place, word in enumerate(words, 1):
                sharing.setdefault(key := _keys(word), set()).add(who)
                is_cased = word.lower() != word.upper()
                is_title = loose(word) in _TITLES and place < len(words)
                if len(word) > 1 + is_cased and not is_title and any(map(str.isalpha, word)):
                    needs_capital = is_cased and not name.islower()
                    distinctive[key] = distinctive.get(key, True) and needs_capital
        self._meanings = {
            key: (capital, frozenset(sharing[key])) for key, capital in distinctive.items()
        }
        self._meanings |= {key: (False, frozenset(who)) for key, who in whole.items() if key}
        self._signs = {max(key, key=len) for key in self._meanings}
        self.may_find = lru_cache(maxsize=32768)(self._may_find)
        lengths: dict[str, set[int]] = {}
        for key in self._meanings:
            lengths.setdefault(key[0], set()).add(len(key))
        self._lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    def _may_find(self, text: str) -> bool:
        """A much quicker test than `find`, which never misses and is seldom wrong."""
        keys = _ASCII_PIECE.findall(text.lower()) if text.isascii() else _keys(text)
        return not self._signs.isdisjoint(keys)

    def find(self, text: str) -> Iterator[Mention]:
        pieces = pieces_of(text)
        keys = tuple([key for key, _, _ in pieces])
        free = len(keys) if self._lengths.keys().isdisjoint(keys) else 0
        for at in range(free, len(keys)):
            for length in self._lengths.get(keys[at], ()) if at >= free else ():
                needs_capital, of = self._meanings.get(keys[at : at + length], (False, None))
                start = pieces[at][1]
                lacks_capital = needs_capital and text[start].islower()
                if of and at + length <= len(keys) and not lacks_capital:
                    yield Mention(start, pieces[at + length - 1][2], of)
                    free = at + length
                    break


name_finder = lru_cache(maxsize=16)(NameFinder)


def _keys(name: str) -> tuple[str, ...]:
    return tuple(key for key, _, _ in pieces_of(name))


def pieces_of(text: str) -> list[tuple[str, int, int]]:
    """Words, numbers and signs, each loosely spelt and with its place."""
    if text.isascii():
        return [(found[0], *found.span()) for found in _PIECE.finditer(text.lower())]
    pieces: list[tuple[str, int, int]] = []
    for found in _PIECE.finditer(text):
        start = found.start()
        for end in range(start + 1, found.end() + 1):
            # A script with no capitals may have no spaces either, so each letter is a piece.
            is_joined = end < found.end() and _JOINED.match(text, end)
            kinds = map(unicodedata.category, text[end - 1 : end + 1])
            if end == found.end() or ("Lo" in kinds and not is_joined):
                if key := loose(text[start:end]):
                    pieces.append((key, start, end))
                start = end
    return pieces
