"""The words by which each move is known."""

from functools import lru_cache
from typing import NamedTuple

from journal.domain.definitions import Move
from journal.language.english.phrasebook import phrasebook
from journal.language.lexicon import Lexicon
from journal.language.reader.tokens import forms_of
from journal.text.matching import SMALL_WORDS, bare


class Wording(NamedTuple):
    in_full: list[str]
    names: tuple[frozenset[str], ...]  # the words that matter of each name, its short one first
    words: frozenset[str]
    starts: frozenset[str]  # every form that it can start with
    initials: frozenset[str]  # and its words run together


class KnownMove(NamedTuple):
    name: str  # that finds it in the rulebook
    move: Move
    wording: Wording
    is_near: bool  # anyone has it, or someone in the line does


def known_moves(lexicon: Lexicon, named: list[str], *, every: bool) -> list[KnownMove]:
    """Those of whoever is named, or `every` one."""
    near = lexicon.moves(named)
    rulebook = lexicon.rulebook()
    others = rulebook.all_moves() | rulebook.hub_moves() if every else {}
    far = {move.name: move for move in others.values() if move.playbook or move.hub}
    return [
        KnownMove(name, m, _wording(name, (m.name, m.name_1e, *m.also), m.words), name in near)
        for name, m in (far | near).items()
    ]


@lru_cache(maxsize=1024)
def _wording(short: str, names: tuple[str, ...], more: str) -> Wording:
    lists = phrasebook().lists
    slight = SMALL_WORDS | lists["slight"]
    spelt = [bare(name.replace("'s", "").replace("'", "")).split() for name in (short, *names)]
    own = tuple(words for name in spelt if (words := frozenset(name) - slight))
    words = frozenset(more.split()).union(*own)
    kept = [
        [w for w in name if w not in left_out]
        for name in spelt[1:]
        for left_out in ((), lists["articles"], slight)
    ]
    initials = {"".join(w[:size] for w in name) for name in kept if name[1:] for size in (1, None)}
    starts = frozenset(spelt[1][:1]).union(*map(forms_of, words))
    return Wording(spelt[1], own, words, starts, frozenset(one for one in initials if len(one) > 2))
