"""The kinds of thing that can fill a role, and finding each in a line."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from journal.domain.definitions import Move
from journal.domain.state import Character
from journal.domain.terms import CIRCLES, OUTCOMES, SCAR_ON, SCARS, STATS, TRAITS, term
from journal.errors import UsageError, did_you_mean
from journal.language.called_rolls import CALL, read_call
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.patterns import DOUBT, IN_A_NAME, LOOSE, UNKNOWN, WEAK, Match, Sign
from journal.language.reader.tokens import forms_of, spelt
from journal.language.syntax import Fields
from journal.text import values
from journal.text.matching import SMALL_WORDS, bare, loose

if TYPE_CHECKING:
    from journal.language.reader.line import Line

_LONGEST = 12  # tokens in a name
_SLIGHT = SMALL_WORDS | {
    "someone",
    "'s",
    "s",
    "npc",
    "situation",
    "-",
    ",",
    "!",
    "*",
    "_",
    "i",
    "im",
}
_INSIDE_A_NAME = frozenset(".-'&#_")
_ARTICLES = ("a", "an", "the", "his", "her", "their")
_BETWEEN_DICE = ("and", "&", ",", "plus", "/", "a", "an", "the", "second", "other", "die", "is")
_ABOUT_A_CIRCLE = ("circle", "status", "home-status")


class Someone(Enum):
    """Whom only the rest of the line can name."""

    MENTIONED = "he, she or they"


class Unknown(str):
    """A name that no one has."""


class Tag(NamedTuple):
    end: int
    value: Any
    cost: int = 0
    signs: int = 0
    doubts: tuple[UsageError, ...] = ()
    is_number: bool = False

    def as_match(self, role: str) -> Match:
        given = {role: self.value}
        if type(self.value) is Fields:
            given = self.value if role == "dice" else {role: tuple(self.value.values())}
        numbers = (self.end - 1,) if self.is_number else ()
        return Match(
            self.end, given, self.cost + DOUBT * len(self.doubts), self.signs, self.doubts, numbers
        )


# People


def _person(line: "Line", at: int) -> Iterator[Tag]:
    token, fit = line[at], partial(line.lexicon.fit, Known.PERSON)
    if not token.text:
        return
    if not token.forms:
        name = values.name(token.key) if 0 < len(token.key.strip()) <= values.MAX_NAME else ""
        yield from (
            [Tag(at + 1, name if fit(name) else Unknown(name), 0 if fit(name) else UNKNOWN)]
            if name
            else []
        )
        return
    if token.key in ("i", "me") and line.lexicon.me:
        yield Tag(at + 1, line.lexicon.me)
    if line[at - 1].key == "our" and (book := line.lexicon.rulebook().playbook_key(token.key)):
        yield from (
            Tag(at + 1, pc.name) for pc in line.lexicon.present.active_pcs() if pc.playbook == book
        )
    if at and token.key in ("he", "she", "they", "him", "her", "them"):
        yield Tag(at + 1, Someone.MENTIONED)
    if line.is_in("titles", at):
        after = line.tagged("person", at + 1 + (line[at + 1].key == "."))
        yield from (tag._replace(cost=tag.cost + 1) for tag in after if type(tag.value) is str)
    if token.is_mark and fit(token.text) < Fit.EXACT:
        return
    names = list(_names(line, at))
    for end, name, how in names:
        is_slight = end == at + 1 and (token.key in SMALL_WORDS | {"i"} or token.key.isdigit())
        if how is Fit.EXACT or (end == names[-1][0] and how is Fit.WORDS and not is_slight):
            # The Al of Al Green is hardly meant, but the 2 of Guard 2 may well be a number.
            yield Tag(end, name, WEAK * (end < names[-1][0] and not line[end].key[:1].isdigit()))
        elif end == names[-1][0] and not is_slight and line[at - 1].key not in _ARTICLES:
            yield Tag(
                end,
                name,
                WEAK,
                0 if len(name) > 2 and line.is_strange(token) else Sign.EVERYDAY,
            )
    if (
        not names
        and token.key.endswith("s")
        and not line.is_of_a_move(token)
        and fit(token.text[:-1]) >= Fit.WORDS
    ):
        yield Tag(at + 1, token.text[:-1], WEAK)  # pims debt
    elif not names and line.is_strange(token) and token.text[:1].isalpha():
        end = at + 1
        while token.text.istitle() and line[end].text.istitle() and line.is_strange(line[end]):
            end += 1
        if len(name := spelt(line.tokens[at:end])) <= values.MAX_NAME:
            yield Tag(end, Unknown(name), UNKNOWN - WEAK * bool(line.lexicon.near(name)))


def _names(line: "Line", at: int) -> Iterator[tuple[int, str, Fit]]:
    for end in range(at + 1, min(at + _LONGEST, len(line)) + 1):
        tokens = line.tokens[at:end]
        if not tokens[-1].forms or (
            end > at + 1 and tokens[-1].is_mark and tokens[-1].key not in _INSIDE_A_NAME
        ):
            return
        spellings = (spelt(tokens), " ".join(token.text for token in tokens))  # guard2
        fit, name = max(
            ((line.lexicon.fit(Known.PERSON, name), name) for name in spellings),
            key=lambda one: one[0],
        )
        if not fit and tokens[-1].text:
            return
        if (end == at + 1 or (fit >= Fit.WORDS and not tokens[-1].is_mark)) and tokens[-1].text:
            yield end, name, fit


def _such(is_such: Callable[[Character], bool], line: "Line", at: int) -> Iterator[Tag]:
    for tag in line.tagged("person", at):
        if type(tag.value) is str and any(map(is_such, line.lexicon.characters(tag.value))):
            yield tag


def _actor(line: "Line", at: int) -> Iterator[Tag]:
    """An NPC does not roll, so any other reading is likelier."""
    for tag in line.tagged("person", at):
        is_an_npc = type(tag.value) is str and not line.lexicon.fit(Known.PC, tag.value)
        if type(tag.value) is Unknown and not at:
            near = did_you_mean(tag.value, [w for pc in line.lexicon.pcs() for w in pc.split()])
            doubt = UsageError(
                f"No PC is called {values.quoted(tag.value)}.", f"{near}`cast` lists everyone."
            )
            tag = tag._replace(cost=tag.cost - DOUBT, doubts=(doubt,))
        yield tag._replace(cost=tag.cost + 4 * LOOSE * is_an_npc)


def _pronoun(line: "Line", at: int) -> Iterator[Tag]:
    return (tag for tag in line.tagged("person", at) if tag.value is Someone.MENTIONED)


def _new_name(
    line: "Line", at: int, *, marks: str = "", is_a_title: bool = False, is_proper: bool = False
) -> Iterator[Tag]:
    """A person's name that starts with a capital ends with one. A thing's title need not."""
    first = line[at]
    if not first.text:
        return
    if not first.forms:
        yield from (
            [Tag(at + 1, values.name(first.key))]
            if 0 < len(first.key.strip()) <= values.MAX_NAME
            else []
        )
        return
    cost, has_capital, has_a_word = 0, False, False
    for end in range(at + 1, min(at + _LONGEST, len(line)) + 1):
        last, is_more = line[end - 1], end > at + 1
        is_glued = is_more and not last.space and last.key in _INSIDE_A_NAME.union(marks)
        if (
            not last.forms
            or (last.is_mark and not is_glued and last.text.isascii())
            or re.match(r"[+-]\d|\d+[,/]", last.key)
        ):
            return
        is_a_label = last.key in ("size", "strength", "status", "armor") and line[end].key.isdigit()
        if (
            is_a_label
            or (is_more and last.key in ("a", "an") and not is_a_title)
            or len(name := spelt(line.tokens[at:end])) > values.MAX_NAME
        ):
            return
        # With its capital, Night may as well be the end of Father Night.
        is_a_term = line.tagged("circle", end - 1) or line.tagged("playbook", end - 1)
        cost += IN_A_NAME * (
            is_more
            and bool(last.space)
            and not line.is_filler(end - 1)
            and has_a_word
            and not (is_a_term and last.text.istitle() and line[end - 2].key not in SMALL_WORDS)
        )
        has_a_word |= not line.is_filler(end - 1)
        is_capital = not last.text[:1].islower() or not last.space
        has_capital |= last.text[:1].isupper() and (not is_more or first.key == "the")
        is_whole = not line[end].text[:1].isalnum() or bool(line[end].space)
        if (
            not is_whole
            or (last.is_mark and last.text.isascii())
            or (last.key in SMALL_WORDS and (end < len(line) or (is_more and not is_a_title)))
        ):
            continue
        if (
            (has_capital and is_capital)
            if is_proper
            else (is_a_title or is_capital or not has_capital)
        ):
            yield Tag(end, values.name(name), cost)


def _clock(line: "Line", at: int) -> Iterator[Tag]:
    for tag in line.tagged("clock-title", at):
        if fit := line.lexicon.fit(Known.CLOCK, tag.value):
            yield tag._replace(cost=WEAK * (fit < Fit.WORDS))


def _unknown_clock(line: "Line", at: int) -> Iterator[Tag]:
    return (tag._replace(cost=tag.cost + LOOSE) for tag in line.tagged("title", at))


def _new_clock(line: "Line", at: int) -> Iterator[Tag]:
    titles = line.tagged("title", at) if line.lexicon.can_ask else ()
    return (tag for tag in titles if not line.lexicon.fit(Known.CLOCK, tag.value))


# Moves


class MoveWords(NamedTuple):
    name: str  # that finds it in the rulebook
    move: Move
    is_near: bool
    names: tuple[frozenset[str], ...]  # the words that matter, of each
    words: frozenset[str]
    starts: frozenset[str]  # every form that it can start with
    short: frozenset[str]  # its initials, and its words run together


def move_words(lexicon: Lexicon, named: list[str], *, every: bool) -> list[MoveWords]:
    """Those of whoever is named, or `every` one. Another playbook's is known only by its name."""
    near = lexicon.moves(named)
    far = (
        {m.name: m for m in lexicon.rulebook().all_moves().values() if m.playbook} if every else {}
    )
    return [
        MoveWords(
            name,
            move,
            name in near,
            *_words(name, move.name, move.name_1e, *move.also, more=move.words),
        )
        for name, move in (far | near).items()
    ]


@lru_cache(maxsize=1024)
def _words(
    *names: str, more: str
) -> tuple[tuple[frozenset[str], ...], frozenset[str], frozenset[str], frozenset[str]]:
    own = tuple(
        words
        for name in names
        if (words := frozenset(bare(name.replace("'s", "").replace("'", "")).split()) - _SLIGHT)
    )
    words = frozenset(more.split()).union(*own)
    starts = frozenset(bare(names[1]).split()[:1]).union(*map(forms_of, words))
    spelt_out = [bare(name.replace("'", "")).split() for name in names[1:]]
    lists = [
        [w for w in some if w not in dropped]
        for some in spelt_out
        for dropped in ((), _ARTICLES, _SLIGHT)
    ]
    short = {
        "".join(word[:size] for word in some) for some in lists if some[1:] for size in (1, None)
    }
    return own, words, starts, frozenset(one for one in short if len(one) > 2)


def _move(
    line: "Line", at: int, is_such: Callable[[Move], object], *, whole: bool = False
) -> Iterator[Tag]:
    """By any of its distinctive words, or by the start of one."""
    token, moves = line[at], [one for one in line.moves if is_such(one.move)]
    if not token.forms:
        yield from [Tag(at + 1, token.key)] if line.lexicon.fit(Known.ANY_MOVE, token.key) else []
        return
    begun = (move for move in moves if not move.starts.isdisjoint(token.forms))
    found = [tag for move in begun for tag in _said_of(move, line, at) if not (whole and tag.signs)]
    split = (
        move for move in moves if token.key + line[at + 1].key in move.words and line[at + 1].key
    )
    found += [Tag(at + 2, move.name, WEAK) for move in split]  # blood hound
    if not found and line.is_strange(token):
        found = [
            Tag(at + 1, move.name, WEAK, Sign.EVERYDAY) for move in moves if token.key in move.short
        ]
    if not found and not whole and len(token.key) > 2 and line.is_strange(token):
        begun = (
            move
            for move in moves
            if any(word.startswith(token.key) for word in (move.names[0] if move.is_near else ()))
            or bare(move.move.name).startswith(token.key)
        )
        found = [
            Tag(at + 1, move.name, WEAK + bool(move.move.playbook), Sign.EVERYDAY) for move in begun
        ]
    yield from found


def _said_of(move: MoveWords, line: "Line", at: int) -> Iterator[Tag]:
    said: set[str] = set()
    is_light, name = True, bare(move.move.name).split()
    for end in range(at + 1, min(at + _LONGEST, len(line)) + 1):
        token = line[end - 1]
        if words := {word for word in move.words if forms_of(word) & token.forms}:
            said |= words
            is_light &= bool(token.forms & line.book.lists["light"])
        elif token.key not in _SLIGHT or not token.forms or not (said or token.key == name[0]):
            return
        elif token.key not in name[-1:] and not (token.key == "situation" and token.key in name):
            continue
        # "Claim" by itself is short for Lay Claim, but "claims" is an everyday word.
        names = move.names if move.move.basic or token.key in said else move.names[1:]
        # One word does not make the whole of Let It Out, or of Back At It.
        is_cut_short = len(said) == 1 and token.key != name[-1] and name[-1] in _SLIGHT
        is_whole = any(said >= words for words in names) and not (
            is_cut_short and (is_light or move.move.playbook)
        )
        if (
            said
            and (move.is_near or is_whole or len(said) > 1)
            and (not is_light or (is_whole and end > at + 1))
        ):
            cost = bool(move.move.playbook) + (not is_whole or len(said) > 1) * (
                not any(said == words for words in move.names)
            )
            is_whole, cost = (True, 0) if move.move.kind == "faction" else (is_whole, cost)
            yield Tag(end, move.name, cost * WEAK, 0 if is_whole else Sign.EVERYDAY)


def _rolled(line: "Line", at: int) -> Iterator[Tag]:
    yield from line.tagged("trait", at)
    if line[at].key == "status" and term(status := spelt(line.tokens[at : at + 3])) in TRAITS:
        yield Tag(at + 3, status)
    yield from line.tagged("named-move", at)


def _term(known: dict[str, Any], line: "Line", at: int) -> Iterator[Tag]:
    if line[at].forms and (key := term(line[at].key)) in known:
        yield Tag(at + 1, known[key])


def _outcome(line: "Line", at: int) -> Iterator[Tag]:
    """Not as in "a strong wind"."""
    is_named = line.lexicon.fit(Known.PERSON, line[at - 1].text or "-")
    is_in_a_phrase = line[at - 1].key in _ARTICLES or (
        line.is_strange(line[at - 1]) and not is_named
    )
    if line[at].forms and line[at].key in OUTCOMES and not is_in_a_phrase:
        yield Tag(at + 1, line[at].key, signs=Sign.GAME)


def _whole_trait(line: "Line", at: int) -> Iterator[Tag]:
    """Not as in "with blood magic"."""
    return (tag for tag in line.tagged("trait", at) if not line.is_strange(line[at + 1]))


def _playbook(line: "Line", at: int) -> Iterator[Tag]:
    for end in range(at + 1, at + 4):
        if line[end - 1].key.isalpha() and line.lexicon.fit(
            Known.PLAYBOOK, name := " ".join(token.key for token in line.tokens[at:end])
        ):
            yield Tag(end, name)


# Numbers


def _number(low: int, high: int, line: "Line", at: int, *, times: int = 1) -> Iterator[Tag]:
    token, after = line[at], line[at + 1]
    is_digits = token.key.isascii() and token.key.isdigit() and len(token.key) < 4
    number = int(token.key) if is_digits else line.book.numbers.get(token.key)
    is_a_label = line.is_in("numbered", at - 1) or (not after.space and line.is_strange(after))
    if token.forms and number is not None and low <= number <= high and not is_a_label:
        yield Tag(at + 1, number * times, is_number=True)


def _signed(line: "Line", at: int, *, only: int = 0) -> Iterator[Tag]:
    """With `only`, of that sign, which the value then leaves out."""
    token, found = line[at], []
    if token.forms and re.fullmatch(r"[+-][0-9]{1,2}", token.key):
        found = [Tag(at + 1, int(token.key), is_number=True)]
    elif token.forms and (sign := {"+": 1, "plus": 1, "minus": -1, "negative": -1}.get(token.key)):
        found = [
            tag._replace(value=sign * tag.value, is_number=True)
            for tag in line.tagged("amount", at + 1)
        ]
    return (tag._replace(value=tag.value * (only or 1)) for tag in found if tag.value * only >= 0)


def _total(line: "Line", at: int) -> Iterator[Tag]:
    for tag in _number(7 if line[at - 1].key == "for" else 2, 18, line, at):  # "for 2" is harm
        bonus = next(iter(line.tagged("signed", tag.end)), None)
        if bonus and line[bonus.end].key not in (
            "forward",
            "ongoing",
            "corruption",
            "harm",
            "hold",
        ):
            typed = values.quoted(spelt(line.tokens[at : bonus.end]))
            doubt = UsageError(
                f"{typed} could be a total with its bonus in it, or without.",
                "Give the final total alone, or both faces, as 4,3 +1.",
            )
            yield Tag(bonus.end, tag.value + bonus.value, doubts=(doubt,))
            tag = tag._replace(doubts=(doubt,))
        yield tag


def _call(line: "Line", at: int) -> Iterator[Tag]:
    """Two faces, a band such as 7-9, or a dice bot's sum."""
    if not line[at].forms and values.is_dice(line[at].key):
        with suppress(UsageError):
            yield Tag(at + 1, Fields(dice=values.dice(line[at].key)))
    if faces := re.fullmatch(r"([1-6])[./-]([1-6])", line[at].key):
        yield Tag(at + 1, Fields(dice=(int(faces[1]), int(faces[2]))), signs=Sign.GAME)
    for one in _number(1, 6, line, at):
        between = one.end
        while line[between].key in _BETWEEN_DICE and between < one.end + 5:
            between += 1
        for other in _number(1, 6, line, between):
            if between > one.end or line[at].key.isalpha() == line[other.end - 1].key.isalpha():
                yield Tag(
                    other.end, Fields(dice=(one.value, other.value)), 0, Sign.GAME, is_number=True
                )
    for end in range(at + 1, len(line) + 1) if re.match(r"[(\[*`\d]", line[at].text) else ():
        typed = spelt(line.tokens[at:end])
        if line[end - 1].text.isalpha() and line[end - 1].key not in (
            "result",
            "total",
            "arrow",
            "from-arrow",
        ):
            return
        if (
            re.fullmatch(CALL, loose(typed))
            and not (line[at - 1].key.isdigit() and " +" in typed and end == at + 2)
            and not faces
            and not typed.strip("()[]*`=,: ").isdigit()
        ):
            try:
                yield Tag(end, read_call(typed), signs=Sign.GAME)
            except UsageError as error:
                if (
                    re.fullmatch(r"\S+\d", typed)
                    and not re.fullmatch(r"(?i)2d6\S?\d?", typed)
                    and typed[0].isdigit()
                ):
                    yield Tag(end, Fields(), doubts=(error,))


def _double(line: "Line", at: int) -> Iterator[Tag]:
    """The fours of "double fours"."""
    word = line[at].key.removesuffix("s").replace("sixe", "six")
    face = int(word) if word in tuple("123456") else line.book.numbers.get(word, 0)
    if 1 <= face <= 6:
        yield Tag(
            at + 1 + (line[at + 1].key in ("s", "'s")), Fields(dice=(face, face)), signs=Sign.GAME
        )


def _thrown(line: "Line", at: int) -> Iterator[Tag]:
    """The bonus of 2d6+1."""
    if found := re.fullmatch(r"2d6([+-]\d)", line[at].key):
        yield Tag(at + 1, int(found[1]))


def _fraction(line: "Line", at: int) -> Iterator[Tag]:
    if found := re.fullmatch(r"(\d\d?)/(\d\d?)", line[at].key):
        yield Tag(at + 1, (int(found[1]), int(found[2])), signs=Sign.GAME)


def _out_of_five(line: "Line", at: int) -> Iterator[Tag]:
    return (
        tag._replace(value=tag.value[0]) for tag in line.tagged("fraction", at) if tag.value[1] == 5
    )


def _read_by(read: values.Reader, line: "Line", at: int) -> Iterator[Tag]:
    with suppress(UsageError):
        yield Tag(at + 1, read(line[at].key))


# Words


def _word(line: "Line", at: int) -> Iterator[Tag]:
    if line[at].key.isalpha() and line.is_strange(line[at]):
        yield Tag(at + 1, line[at].text, IN_A_NAME)


def _rest(line: "Line", at: int) -> Iterator[Tag]:
    tokens = line.tokens[at:]
    is_cut_short = line.is_filler(at - 1) and line[at - 1].key.isalpha()  # The docks
    if not is_cut_short and (not tokens[0].is_mark or tokens[0].key in "\"'("):
        text = spelt(tokens) if tokens[0].forms or tokens[1:] else tokens[0].key
        yield Tag(len(line), text, min(len(tokens), _LONGEST))


def _condition(line: "Line", at: int) -> Iterator[Tag]:
    if line.is_in("conditions", at):
        end = next(
            end
            for end in range(at + 1, len(line) + 1)
            if line[end].key in ("", ",", ";", "until", "and")
        )
        if at + 1 < end and len(text := spelt(line.tokens[at:end]).rstrip(".!")) <= values.MAX_NAME:
            yield Tag(end, text)


KINDS: dict[str, Callable[["Line", int], Iterable[Tag]]] = {
    "person": _person,
    "actor": _actor,
    "pronoun": _pronoun,
    "known": partial(_such, bool),
    "pc": partial(_such, lambda one: one.is_pc),
    "someone": partial(_such, lambda one: not one.sort),
    "place": partial(_such, lambda one: one.sort == "place"),
    "faction": partial(_such, lambda one: one.sort == "faction"),
    "new-name": _new_name,
    "proper-name": partial(_new_name, is_proper=True),
    "title": partial(_new_name, is_a_title=True),
    "clock-title": partial(_new_name, is_a_title=True, marks=",:"),
    "clock": _clock,
    "new-clock": _new_clock,
    "unknown-clock": _unknown_clock,
    "move": _rolled,
    "named-move": partial(_move, is_such=lambda move: move.rolls and not move.own_verb),
    "circle-move": partial(
        _move, is_such=lambda move: move.rolls in _ABOUT_A_CIRCLE and not move.own_verb
    ),
    "changing-move": partial(_move, is_such=lambda move: move.modifies, whole=True),
    "used-move": partial(_move, is_such=lambda move: not move.rolls or move.use),
    "whole-used-move": partial(_move, is_such=lambda move: move.use and not move.rolls, whole=True),
    "any-move": partial(_move, is_such=bool),
    "whole-move": partial(_move, is_such=lambda move: move.playbook, whole=True),
    "playbook": _playbook,
    "stat": partial(_term, {stat: stat for stat in STATS}),
    "circle": partial(_term, {circle: circle for circle in CIRCLES}),
    "trait": partial(_term, {trait: trait for trait in (*STATS, *CIRCLES)}),
    "status": partial(_term, {circle: f"status.{circle}" for circle in CIRCLES}),
    "scar": partial(
        _term, {**{scar: scar for scar in SCARS}, **{str(k): v for k, v in SCAR_ON.items()}}
    ),
    "number": partial(_number, 0, values.MAX_AMOUNT),
    "amount": partial(_number, 1, values.MAX_AMOUNT),
    "small": partial(_number, 1, 6),
    "negated": partial(_number, 1, values.MAX_AMOUNT, times=-1),
    "signed": _signed,
    "plus": partial(_signed, only=1),
    "minus": partial(_signed, only=-1),
    "outcome": _outcome,
    "whole-trait": _whole_trait,
    "total": _total,
    "call": _call,
    "double": _double,
    "thrown": _thrown,
    "fraction": _fraction,
    "out-of-five": _out_of_five,
    "entry": partial(_read_by, values.entry),
    "entries": partial(_read_by, values.entries),
    "word": _word,
    "rest": _rest,
    "condition": _condition,
}
