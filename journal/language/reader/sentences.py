"""A whole line as clauses in a row, with whom each leaves unsaid."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from journal.errors import UsageError
from journal.language.english.patterns import DOUBT, FILLER, Each, Sign
from journal.language.english.phrasebook import Frame
from journal.language.reader.clauses import FORGIVING, Clause, clauses
from journal.language.reader.leftovers import STORY, Leftovers
from journal.language.reader.line import Line, Someone
from journal.language.syntax import Given

CORRECTS = "corrects"  # a role that says the clause may put right an earlier entry
_BEAM = 12
_MOST_CLAUSES = 5
_MOST_EFFORT = 12_000
_PEOPLE = ("who", "debtor", "creditor", "by", "name", "on", "other")
_AND_THEN = frozenset({"and", "then", ";", "."})


class Part(NamedTuple):
    """One thing that a line says, with the roles as its frame names them."""

    frame: Frame
    given: Given
    last_word: int


class Sentence(NamedTuple):
    parts: tuple[Part, ...] = ()
    cost: int = 0
    doubt: UsageError | None = None
    has_loose: bool = False
    is_asked: bool = False
    subject: str = ""  # whom it starts with
    people: tuple[Any, ...] = ()  # of its latest clause; the one who acts is first
    latest: Leftovers | None = None  # likewise

    @property
    def story(self) -> Leftovers | None:
        """If narration is all that it has so far."""
        return None if self.parts else self.latest


def sentences(line: Line, budget: int, only: str = "") -> list[Sentence]:
    """Those that cost less than the budget, the cheapest first. They may be of `only` one verb."""
    frames = [f for f in line.book.frames if only in ("", f.ways.verb) and f.could_fit(line.words)]
    frames = [frame for frame in frames if budget == FORGIVING or not frame.is_a_guess]
    ahead: dict[int, list[Sentence]] = {0: [Sentence()]}
    for oops in line.book.oops.matches(line, 0):
        ahead[oops.end] = [Sentence(cost=FILLER)]
    while ahead and (end := min(ahead)) < len(line):
        before = sorted(ahead.pop(end), key=lambda sentence: sentence.cost)[:_BEAM]
        start = end
        while _is_between(line, start) and (end or line[start].key.isalpha()):
            start += 1
        words = frozenset().union(*map(line.forms, range(start, len(line))))
        for frame in frames if start < len(line) else ():
            if line.effort > _MOST_EFFORT and budget == FORGIVING:
                break
            if line.effort > _MOST_EFFORT:  # what has been found so far may not be the best
                raise UsageError(
                    "That is too much to read at once.", 'Split it, or put its reason in "quotes".'
                )
            may_follow = [one for one in before if not (one.latest and frame.stands_alone)]
            if not may_follow or (start and not frame.could_fit(words)):
                continue
            for clause in clauses(line, frame, start, budget, may_follow[0].cost):
                if _may_end(line, clause):
                    longer = [
                        one for one in _longer(line, may_follow, end, clause) if one.cost < budget
                    ]
                    ahead.setdefault(clause.match.end, []).extend(longer)
        ahead = {at: some for at, some in ahead.items() if some}
    whole = (one for one in ahead.get(len(line), ()) if one.parts)
    return sorted(whole, key=lambda sentence: sentence.cost)


def _is_between(line: Line, at: int) -> bool:
    return line.is_in("between", at) or (line[at].is_mark and line[at].key != "?")


def _may_end(line: Line, clause: Clause) -> bool:
    match, end, ways = clause.match, clause.match.end, clause.frame.ways
    if ways.verb == STORY and not match.loose:
        return False
    if end == len(line) or clause.frame.stands_alone:
        return end == len(line)
    is_idle = end - 1 in match.loose or end - 1 in match.passed
    if line.is_in("between", end):
        return not (is_idle and line.is_in("between", end - 1))
    return not (is_idle or match.loose or line[end].is_mark)


def _longer(line: Line, before: list[Sentence], end: int, clause: Clause) -> Iterator[Sentence]:
    match, frame = clause.match, clause.frame
    left = Leftovers(line, clause, is_first=before[0].latest is None)
    between = {token.key for token in line.tokens[end : clause.start]}
    for one in before:
        if one.latest and not _can_follow(line, one, left, between):
            continue
        # Narration is judged with the clause that it leads to.
        judged = [] if frame.ways.verb == STORY else [one.story, left]
        own = (some.doubt(is_reported=left.is_reported) for some in judged if some)
        doubt = one.doubt or next(iter(match.doubts), None) or next(filter(None, own), None)
        cost = one.cost + match.cost + (FILLER if one.latest else 0)
        if doubt and cost < DOUBT and not match.doubts:
            cost += DOUBT
        for given in _with_everyone(line, clause, one):
            subject = given.get(frame.subject)
            named = (given[role] for role in _PEOPLE if isinstance(given.get(role), str | Each))
            people = tuple(dict.fromkeys([*filter(None, [subject]), *named, *left.names()]))
            if (end and not one.latest) or match.signs & Sign.CORRECTS:
                given[CORRECTS] = True
            parts = () if frame.ways.verb == STORY else _parts(line, given, left, one)
            earlier = _with_the_victim(one.parts, given) if frame.ways.verb == "harm" else one.parts
            yield Sentence(
                (*earlier, *parts),
                cost,
                doubt,
                one.has_loose or bool(match.loose),
                one.is_asked or bool(match.signs & Sign.ASK),
                one.subject or (subject if type(subject) is str else ""),
                people,
                left,
            )


def _parts(line: Line, given: Given, left: Leftovers, before: Sentence) -> Iterator[Part]:
    frame, story = left.clause.frame, before.story
    if reason := " ".join(filter(None, (story.reason() if story else "", left.reason()))):
        given = {frame.ways.reason: reason} | given
    if frame.ways.is_wary:  # in "Ada corners Bo, persuade, 8", Bo is the other party
        given["mentions"] = (*(before.people if story else ()), *left.early_names())
    each = [value if type(value) is Each else [value] for value in given.values()]
    for values in product(*each):
        yield Part(
            frame, dict(zip(given, values, strict=True)), line[left.clause.match.end - 1].word
        )


def _with_the_victim(parts: tuple[Part, ...], harm: Given) -> Iterator[Part]:
    """In "Ada attacks 6,5 and Bo takes 3 harm", Bo is the roll's other party."""
    for part in parts:
        if part.given.get("what") == "violence":
            part = part._replace(
                given=part.given | {"mentions": (*part.given["mentions"], harm.get("who"))}
            )
        yield part


def _can_follow(line: Line, before: Sentence, left: Leftovers, between: set[str]) -> bool:
    """What could as well be the reason for the clause before must plainly be another thing."""
    assert before.latest
    (frame, start, match, _), earlier = left.clause, before.latest.clause
    if frame.ways.verb == STORY or "bare" in match.given or len(before.parts) >= _MOST_CLAUSES:
        return False
    is_unsaid = frame.subject not in match.given or line[start].key in ("he", "she", "they")
    if (
        is_unsaid
        and left.is_reported
        and earlier.frame.ways.is_wary
        and not before.latest.is_reported
    ):
        return False  # one roll: Ada threatens Bo, and rolls 7 to persuade
    if not between:
        return left.is_anchored and before.latest.has_a_number and not match.loose
    if is_unsaid and not between & _AND_THEN and line[start].key != "dead":
        is_past = line[start].is_past or line[start + 1].is_past
        if is_past and not any(token.is_past for token in line.tokens[:start]):
            return False  # Ada owes Bo, healed 2 harm
        if not left.is_anchored and (line[start].key.endswith("ing") or frame.ways.is_wary):
            return False  # Ada takes 2 harm, lying to Bo
    return left.is_anchored or not (earlier.match.loose or match.loose)


def _with_everyone(line: Line, clause: Clause, before: Sentence) -> Iterator[Given]:
    """One for each person whom "he", or a subject that is left out, could be."""
    given, subject = dict(clause.match.given), clause.frame.subject
    if subject and subject not in given and (likeliest := (*before.people, line.lexicon.me)[0]):
        # In "Ada attacks Bo, 2 harm" it could be either.
        has_no_verb = line.tagged("amount", clause.start) or line.tagged("signed", clause.start)
        is_open = before.people and (has_no_verb or line[clause.start].key == "dead")
        given[subject] = Someone.MENTIONED if is_open else likeliest
    open_roles = [role for role in given if given[role] in (Someone.MENTIONED, "mentioned")]
    others = [one for one in before.people if one not in given.values()]
    for people in product(others, repeat=len(open_roles)):
        if len(set(people)) == len(people):
            yield given | dict(zip(open_roles, people, strict=True))
