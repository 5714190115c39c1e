"""Finding a move by any of its distinctive words, by its initials, or by the start of a word."""

from collections.abc import Callable, Iterator

from journal.domain.definitions import Move
from journal.domain.terms import TRAITS, term
from journal.language.english.patterns import FILLER, WEAK, Sign
from journal.language.lexicon import Known
from journal.language.reader.line import Line, Tag
from journal.language.reader.move_words import KnownMove
from journal.language.reader.tokens import forms_of, spelt
from journal.text.matching import SMALL_WORDS, loose


def rolled(line: Line, at: int) -> Iterator[Tag]:
    """A move, a stat, a Circle or a Status."""
    yield from line.tagged("trait", at)
    yield from line.tagged("named-move", at)
    if line[at].key == "status" and term(status := spelt(line.tokens[at : at + 3])) in TRAITS:
        yield Tag(at + 3, status)


def whole(is_such: Callable[[Move], object], line: Line, at: int) -> Iterator[Tag]:
    return (tag for tag in such(is_such, line, at) if not tag.signs)


def such(is_such: Callable[[Move], object], line: Line, at: int) -> list[Tag]:
    """Part of a name is everyday, and so needs more than itself to be taken."""
    token, key = line[at], line[at].key
    if token.in_quotes:
        return [Tag(at + 1, key)] if line.lexicon.fit(Known.ANY_MOVE, key) else []
    found: list[Tag] = []
    shortened: list[Tag] = []
    is_strange = len(key) > 2 and line.is_strange(token)
    for known in (one for one in line.moves if is_such(one.move)):
        wording = known.wording
        if end := spelt_in_full(known.move, line, at):
            signs = Sign.EVERYDAY if token.text in SMALL_WORDS else 0  # "in the neighborhood"
            found.append(Tag(end, known.name, WEAK if known.move.playbook else 0, signs))
        elif not wording.starts.isdisjoint(token.forms):
            found += _said(known, line, at)
        if line[at + 1].key and key + line[at + 1].key in wording.words:  # blood hound
            found.append(Tag(at + 2, known.name, WEAK))
        begun = (
            (wording.in_full[0], *wording.names[0])
            if known.is_near and wording.names
            else wording.in_full[:1]
        )
        if is_strange and (key in wording.initials or any(word.startswith(key) for word in begun)):
            cost = WEAK if key in wording.initials else WEAK + FILLER
            if known.move.playbook:
                cost += FILLER
            shortened.append(Tag(at + 1, known.name, cost, Sign.EVERYDAY))
    return found or shortened


def spelt_in_full(move: Move, line: Line, at: int) -> int | None:
    """Where its name ends, if it is a playbook's or a hub's. Not to Be Denied denies nothing."""
    name = loose(move.name)
    if not (move.playbook or move.hub) or not name.startswith(loose(line[at].text) or " "):
        return None
    return next(
        (end for end in line.ends(at)[1:] if loose(spelt(line.tokens[at:end])) == name), None
    )


def _said(known: KnownMove, line: Line, at: int) -> Iterator[Tag]:
    move, wording = known.move, known.wording
    said: set[str] = set()
    is_light = True
    for end in line.ends(at):
        token = line[end - 1]
        is_slight = bool(token.forms) and (
            token.key in SMALL_WORDS or line.is_in("slight", end - 1)
        )
        if words := {word for word in wording.words if forms_of(word) & token.forms}:
            said |= words
            is_light &= bool(token.forms & line.book.lists["light"])
        elif not is_slight or not (said or token.key == wording.in_full[0]):
            return
        elif token.key != wording.in_full[-1]:
            continue
        is_whole = _is_whole(known, said, token.key, is_light=is_light)
        is_enough = known.is_near or is_whole or len(said) > 1
        if said and is_enough and (not is_light or (is_whole and end > at + 1)):
            is_exact = said in wording.names or (is_whole and len(said) == 1)
            cost = (WEAK if move.playbook else 0) + (0 if is_exact else WEAK)
            if move.kind == "faction":
                cost = 0
            yield Tag(end, known.name, cost, 0 if is_whole else Sign.EVERYDAY)


def _is_whole(known: KnownMove, said: set[str], last: str, *, is_light: bool) -> bool:
    move, wording = known.move, known.wording
    # "Claim" by itself is short for Lay Claim, but "claims" is an everyday word.
    names = wording.names if move.basic or last in said else wording.names[1:]
    # One word does not make the whole of Let It Out, or of Back At It.
    is_cut_short = (
        len(said) == 1 and last != wording.in_full[-1] and wording.in_full[-1] in SMALL_WORDS
    )
    is_said = any(said >= words for words in names)
    return move.kind == "faction" or (
        is_said and not (is_cut_short and (is_light or bool(move.playbook)))
    )
