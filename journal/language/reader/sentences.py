"""A whole line as clauses in a row, with whom each leaves unsaid."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from journal.errors import UsageError
from journal.language.reader.clauses import Clause, clauses
from journal.language.reader.leftovers import STORY, Leftovers
from journal.language.reader.line import Line
from journal.language.reader.patterns import DOUBT, FILLER, Each, Sign
from journal.language.reader.tags import Someone
from journal.language.syntax import Given

_BEAM = 12
_MOST_CLAUSES = 5
_PEOPLE = ("who", "debtor", "creditor", "by", "name", "on", "other")
CORRECTS = "corrects"  # a role that says the clause may put right an earlier entry


class Part(NamedTuple):
    """One thing that a line says, with the roles as its frame names them."""

    verb: str
    given: Given
    last_word: int
    frame: str


class Sentence(NamedTuple):
    parts: tuple[Part, ...] = ()
    cost: int = 0
    doubts: tuple[UsageError, ...] = ()
    has_loose: bool = False
    is_asked: bool = False
    subject: str = ""  # whom it starts with
    # Of its latest clause:
    people: tuple[object, ...] = ()  # the one who acts is first
    ends_loose: bool = False
    has_a_number: bool = False
    story: str = ""


def sentences(line: Line, budget: int) -> list[Sentence]:
    """Those that cost less than the budget, the cheapest first."""
    frames = [f for f in line.book.frames if not any(map(line.words.isdisjoint, f.needs))]
    ahead: dict[int, list[Sentence]] = {0: [Sentence()]}
    oops = {match.end for match in line.book.oops.matches(line, 0)}
    for end in range(len(line)):
        before = sorted(ahead.pop(end, ()), key=lambda sentence: sentence.cost)[:_BEAM]
        before = [one for one in before if len(one.parts) < _MOST_CLAUSES] + [Sentence()] * (
            end in oops
        )
        start = end
        while (
            end and (line.is_in("between", start) or line[start].is_mark) and line[start].key != "?"
        ):
            start += 1
        words = frozenset().union(*map(line.forms, range(start, len(line)) if before else ()))
        for frame in frames if before and start < len(line) else ():
            left = budget - before[0].cost - bool(end)
            if (end and frame.ways.stands_alone) or any(map(words.isdisjoint, frame.needs)):
                continue
            for clause in clauses(line, frame, start, left):
                stop = clause.match.end
                if stop == len(line) or (not frame.ways.stands_alone and _may_end(line, clause)):
                    longer = _longer(line, before, end, clause)
                    ahead.setdefault(stop, []).extend(one for one in longer if one.cost < budget)
    whole = (one for one in ahead.get(len(line), ()) if not one.story)
    return sorted(whole, key=lambda sentence: sentence.cost)


def _may_end(line: Line, clause: Clause) -> bool:
    match, end = clause.match, clause.match.end
    if line.is_in("between", end - 1) and end - 1 in match.passed + match.loose:
        return False
    is_idle = end - 1 in match.loose or end - 1 in match.passed
    return line.is_in("between", end) or not (is_idle or match.loose or line[end].is_mark)


def _longer(line: Line, before: list[Sentence], end: int, clause: Clause) -> Iterator[Sentence]:
    match, ways = clause.match, clause.frame.ways
    left = Leftovers(line, clause, is_first=not any(one.parts or one.story for one in before))
    between = {token.key for token in line.tokens[end : clause.start]}
    doubts = match.doubts or tuple(filter(None, [left.doubt()]))
    cost = match.cost + DOUBT * (len(doubts) - len(match.doubts))
    if ways.verb == STORY and not match.loose:
        return
    for one in before:
        is_later = bool(one.parts or one.story)
        if is_later and not _can_follow(line, one, clause, between, is_anchored=left.is_anchored):
            continue
        for given in _with_everyone(line, clause, one, is_later=is_later):
            if (reason := " ".join(filter(None, (one.story, left.reason())))) and ways.reason:
                given.setdefault(ways.reason, reason)
            if (end and not is_later) or bool(match.signs & Sign.CORRECTS):
                given[CORRECTS] = True
            people = tuple(
                given[role]
                for role in _PEOPLE
                if type(given.get(role)) is not int and role in given
            )
            subject = given.get(clause.frame.subject)
            # In "Ada corners Bo, and persuades 8", Bo may be the other party.
            is_unsure = bool(
                one.story and one.people[1:] and ways.is_wary and ways.party not in (*given, "")
            )
            each = [value if type(value) is Each else [value] for value in given.values()]
            parts = (
                Part(
                    ways.verb,
                    dict(zip(given, values, strict=True)),
                    line[match.end - 1].word,
                    clause.frame.text,
                )
                for values in product(*each)
            )
            yield Sentence(
                one.parts + (() if ways.verb == STORY else tuple(parts)),
                one.cost + cost + FILLER * is_later,
                one.doubts + doubts,
                one.has_loose or bool(match.loose),
                one.is_asked or is_unsure or bool(match.signs & Sign.ASK),
                one.subject or (subject if type(subject) is str else ""),
                tuple(dict.fromkeys([*filter(None, [subject]), *people, *left.names()])),
                bool(match.loose),
                left.has_a_number,
                reason if ways.verb == STORY else "",
            )


def _can_follow(
    line: Line, before: Sentence, clause: Clause, between: set[str], *, is_anchored: bool
) -> bool:
    """What could as well be the reason for the clause before must be plainly another thing."""
    match, first = clause.match, line[clause.start]
    if clause.frame.ways.verb == STORY or "bare" in match.given:
        return False
    is_unsaid = clause.frame.subject not in match.given or first.key in ("he", "she", "they")
    has_past = any(token.is_past for token in line.tokens[: clause.start])
    is_then = any(line[at].is_past for at in (clause.start, clause.start + 1)) and not has_past
    if is_unsaid and is_then and not between & {"and", "then", ";"} and first.key != "dead":
        return False  # Ada owes Bo, healed 2 harm
    if not between:
        return is_anchored and before.has_a_number and not match.loose
    is_a_reason = is_unsaid and (first.key.endswith("ing") or clause.frame.ways.is_wary)
    if is_a_reason and not is_anchored and not between & {"and", "then", ";"}:
        return False  # Ada takes 2 harm, lying to Bo
    return is_anchored or not (before.ends_loose or match.loose)


def _with_everyone(
    line: Line, clause: Clause, before: Sentence, *, is_later: bool
) -> Iterator[Given]:
    """One for each person whom "he", or a subject that is left out, could be."""
    given, subject = dict(clause.match.given), clause.frame.subject
    if subject and subject not in given and (before.people or line.lexicon.me):
        # In "Ada attacks Bo, 2 harm" it could be either.
        has_no_verb = line.tagged("amount", clause.start) or line.tagged("signed", clause.start)
        is_a_state = line[clause.start].key == "dead"
        given[subject] = (
            Someone.MENTIONED
            if (has_no_verb or is_a_state) and is_later
            else (*before.people, line.lexicon.me)[0]
        )
    open_roles = [role for role in given if given[role] in (Someone.MENTIONED, "mentioned")]
    others = [one for one in before.people if one not in given.values()]
    for people in product(others, repeat=len(open_roles)):
        if len(set(people)) == len(people):
            yield given | dict(zip(open_roles, people, strict=True))
