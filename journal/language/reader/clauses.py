"""Every way in which a frame fits some of a line. Its steps take words in order and its extras in
any, and a word that is passed over is either filler or left loose."""

from collections.abc import Iterator
from typing import NamedTuple

from journal.errors import UsageError
from journal.language.english.patterns import DOUBT, FILLER, GAP, INSIDE, LOOSE, Match, Sign
from journal.language.english.phrasebook import Frame
from journal.language.reader.line import Line

_BEAM = 16  # ways that are followed on from each word, so that time is linear in the line's length
FORGIVING = 2 * DOUBT + 1  # with this much to spend, loose words may stand anywhere, as a doubt


_GUESSED = UsageError("That is not clear.", "Say it in other words.")


class Clause(NamedTuple):
    frame: Frame
    start: int
    match: Match
    core_end: int  # loose words before this stand inside the frame, and those after it are a reason


class _Way(NamedTuple):
    match: Match
    step: int = 0
    core_end: int = 0  # 0 until a step has taken a word
    is_after_loose: bool = False
    is_after_everyday: bool = False  # such an extra counts only if no loose word touches it


def clauses(line: Line, frame: Frame, start: int, budget: int, spent: int) -> Iterator[Clause]:
    """Those that cost less than what is left of the budget."""
    guess = Match(start, cost=DOUBT + LOOSE, doubts=(_GUESSED,))
    ahead = {start: [_Way(guess if frame.is_a_guess else Match(start))]}
    if frame.subject and (start or frame.subject == "by" or line.lexicon.me or budget > DOUBT):
        ahead[start].append(_Way(Match(start, cost=FILLER), step=1))  # it may be left unsaid
    while ahead:
        ways = sorted(ahead.pop(at := min(ahead)), key=lambda way: way.match.cost)[:_BEAM]
        seen = set()
        for way in ways:
            match = way.match
            if (key := (way[1:], match.loose, match.signs, *match.given.items())) in seen:
                continue
            seen.add(key)
            line.effort += 1
            if way.step == len(frame.steps) and at > start:
                yield Clause(frame, start, match, way.core_end)
            for longer in _on_from(way, line, frame, budget == FORGIVING):
                if spent + longer.match.cost < budget:
                    end = longer.match.end
                    (ways if end == at else ahead.setdefault(end, [])).append(longer)


def _on_from(way: _Way, line: Line, frame: Frame, is_forgiving: bool) -> Iterator[_Way]:
    so_far, at, is_whole = way.match, way.match.end, way.step == len(frame.steps)
    for match in () if is_whole else frame.steps[way.step].matches(line, at):
        if longer := so_far.then(match):
            yield (
                _Way(longer, way.step + 1, match.end)
                if match.end > at
                else _Way(longer, way.step + 1, *way[2:])
            )
    if at == len(line.tokens):
        return
    takes_extras = way.core_end and (is_whole or not frame.steps[way.step].is_optional)
    for match in frame.ways.extras.matches(line, at) if takes_extras else ():
        is_everyday = bool(match.signs & Sign.EVERYDAY)
        is_odd = is_everyday and (way.is_after_loose or not is_whole)
        # The 11 of "at 11" is no total.
        is_odd |= (
            way.is_after_loose
            and line.is_in("leading", at - 1)
            and match.numbers == (at,)
            and "total" in match.given
        )
        plain = match._replace(signs=match.signs & ~Sign.EVERYDAY)
        if (
            match.end > at
            and (is_forgiving or not is_odd)
            and (longer := so_far.then(plain, LOOSE if is_odd else 0))
        ):
            yield _Way(longer, way.step, way.core_end, False, is_everyday)
    if past := _past_a_word(way, line, frame, is_forgiving):
        yield past


def _past_a_word(way: _Way, line: Line, frame: Frame, is_forgiving: bool) -> _Way | None:
    so_far, at, is_whole = way.match, way.match.end, way.step == len(frame.steps)
    token = line.tokens[at]
    is_helping = not is_whole and token.key in line.book.lists["helping"] and bool(token.forms)
    if line.is_filler(at) or is_helping or (way.core_end and token.forms & frame.ways.joiners):
        # "Ada is cool" is no roll, though "Ada is keeping cool, 8" is.
        signs = so_far.signs | Sign.EVERYDAY if is_helping else so_far.signs
        passed = (*so_far.passed, at)
        past = so_far._replace(end=at + 1, cost=so_far.cost + FILLER, signs=signs, passed=passed)
        return _Way(past, way.step, way.core_end) if token.is_mark else _Way(past, *way[1:])
    has_room = (is_whole or frame.steps[way.step] is GAP) and not way.is_after_everyday
    if not has_room and not is_forgiving:
        return None
    cost = so_far.cost + (LOOSE if is_whole else INSIDE)
    if not has_room and so_far.cost < DOUBT:
        cost += DOUBT
    past = so_far._replace(end=at + 1, cost=cost, loose=(*so_far.loose, at))
    return _Way(past, way.step, way.core_end, True)
