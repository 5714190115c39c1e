"""Slips of spelling."""

from collections.abc import Iterable
from functools import lru_cache

_SHORT, _LONG = 5, 8
_ALIKE = 65  # percent


@lru_cache(maxsize=4096)
def nearest(word: str, known: frozenset[str]) -> list[str]:
    """The known words that this is the smallest slip from."""
    # Most words are near none, and so need not wait for RapidFuzz to load.
    alike = [
        other
        for other in known
        if other[:1] == word[:1] and len(set(other) ^ set(word)) <= 2 and other != word
    ]
    if len(word) < 3 or not (alike := [one for one in alike if abs(len(one) - len(word)) <= 2]):
        return []
    from rapidfuzz.distance import OSA

    slips = {other: OSA.distance(word, other) for other in alike}
    least = min(*slips.values(), 2 if len(word) >= _LONG else 1)
    return sorted(other for other, count in slips.items() if count == least)


def resembling(word: str, known: frozenset[str]) -> list[str]:
    """The likest first. It casts wider than `nearest`, as it is only for asking."""
    from rapidfuzz import fuzz, process

    return [
        one
        for one, *_ in process.extract(word, sorted(known), scorer=fuzz.ratio, score_cutoff=_ALIKE)
    ]


def put_right(word: str, known: Iterable[str]) -> str | None:
    """The one word that was meant. A short word with another letter in it is just another word:
    "owns" is not "owes"."""
    fits = nearest(word, frozenset(known))
    fits = [one for one in fits if len(word) > _SHORT or set(word) <= set(one)]
    return fits[0] if fits and all(one.startswith(fits[0]) for one in fits) else None
