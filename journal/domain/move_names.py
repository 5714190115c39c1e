"""Finding a move by a name, by the start of one, or by its distinctive words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from journal.text.matching import SMALL_WORDS, bare

_SLIGHT = SMALL_WORDS | {"someone", "s", "npc", "situation"}
_ENDING = re.compile(r"(?<=\w{3})(ies|ing|es|ed|s|e|y)$")


class MoveNames:
    def __init__(self, moves: Sequence[tuple[str, Iterable[str], str]]) -> None:
        """Takes each move's key, its names, and other words that people say for it."""
        self._names = {key: [bare(name) for name in some if name] for key, some, _ in moves}
        self._stems = {key: _stems(" ".join([*self._names[key], words])) for key, _, words in moves}
        self.find = lru_cache(maxsize=1024)(self._find)

    def _find(self, text: str) -> list[str]:
        """The moves that fit best."""
        typed, names = bare(text), self._names
        if whole := [key for key in names if typed in names[key]]:
            return whole
        if len(typed) < 3 or text[0] in "+-":
            return []
        if begun := [key for key in names if any(name.startswith(typed) for name in names[key])]:
            return begun
        *_, last = words = typed.split()
        stems = _stems(typed)
        if words[0] in _SLIGHT:
            return []
        # A small word at the end belongs to the move only if its name has it: figure out.
        return [
            key
            for key in names
            if stems <= self._stems[key]
            and (last not in _SLIGHT or any(name.endswith(f" {last}") for name in names[key]))
        ]


def _stems(text: str) -> frozenset[str]:
    return frozenset(_ENDING.sub("", word) for word in text.split() if word not in _SLIGHT)
