"""Finding how a roll came out."""

import re
from collections.abc import Iterator
from contextlib import suppress

from journal.domain.terms import OUTCOMES
from journal.errors import UsageError
from journal.language.called_rolls import CALL, read_call
from journal.language.english.patterns import Sign
from journal.language.lexicon import Known
from journal.language.reader.line import Line, Tag
from journal.language.reader.tags.numbers import between
from journal.language.reader.tokens import spelt
from journal.language.syntax import Fields
from journal.text import values
from journal.text.matching import loose

_LONGEST_SUM = 20  # tokens
_LOWEST, _HIGHEST, _ABOVE_HARM = 2, 18, 7


def call(line: Line, at: int) -> Iterator[Tag]:
    """Two faces, a band such as 7-9, or a dice bot's sum."""
    token = line[at]
    if token.in_quotes:
        with suppress(UsageError):
            yield Tag(at + 1, Fields(dice=values.dice(token.key)))
    elif faces := re.fullmatch(r"([1-6])[./-]([1-6])", token.key):
        yield Tag(at + 1, Fields(dice=(int(faces[1]), int(faces[2]))), signs=Sign.GAME)
    else:
        yield from _two_faces(line, at)
        yield from _sums(line, at) if re.match(r"[(\[*`\d]", token.text) else ()


def _two_faces(line: Line, at: int) -> Iterator[Tag]:
    for one in line.tagged("small", at):
        second = next(
            place
            for place in line.ends(at)
            if not line.is_in("between_dice", place) or place == at + 5
        )
        # In "5 one more time", the two are not alike.
        is_a_pair = second > at + 1 or line[at].key.isalpha() == line[second].key.isalpha()
        for other in line.tagged("small", second) if is_a_pair else ():
            yield other._replace(value=Fields(dice=(one.value, other.value)), signs=Sign.GAME)


def _sums(line: Line, at: int) -> Iterator[Tag]:
    for end in range(at + 1, min(at + _LONGEST_SUM, len(line)) + 1):
        typed = spelt(line.tokens[at:end])
        last = line[end - 1]
        is_a_third = (
            all(line[place].key.isdigit() for place in range(end - 3, end)) and end - 3 >= at
        )
        if (
            not last.forms
            or is_a_third
            or (last.text.isalpha() and last.key not in ("result", "total"))
        ):
            return
        is_a_number = typed.strip("()[]*`=,: ").isdigit()
        is_a_bonus = line[at - 1].key.isdigit() and re.fullmatch(r"\d \+\d", typed)  # 5 5 +1
        if is_a_number or is_a_bonus or not re.fullmatch(CALL, loose(typed)):
            continue
        try:
            yield Tag(end, read_call(typed), signs=Sign.GAME)
        except UsageError as error:
            if re.fullmatch(r"(?!2[dD]6\S?\d?$)\d\S*\d", typed):  # it can be nothing but dice
                yield Tag(end, Fields(), doubts=(error,))


def double(line: Line, at: int) -> Iterator[Tag]:
    """The fours of "double fours"."""
    word = line[at].key.removesuffix("s").replace("sixe", "six")
    face = int(word) if word in tuple("123456") else line.book.numbers.get(word, 0)
    if 1 <= face <= 6:
        end = at + 1 + (line[at + 1].key in ("s", "'s"))
        yield Tag(end, Fields(dice=(face, face)), signs=Sign.GAME)


def total(line: Line, at: int) -> Iterator[Tag]:
    for tag in between(_ABOVE_HARM if line[at - 1].key == "for" else _LOWEST, _HIGHEST, line, at):
        bonuses = line.tagged("signed", tag.end)
        for bonus in (one for one in bonuses if not line.forms(one.end) & line.book.lists["game"]):
            typed = values.quoted(spelt(line.tokens[at : bonus.end]))
            doubt = UsageError(
                f"{typed} could be a total with its bonus in it, or without.",
                "Give the final total alone, or both faces, as 4,3 +1.",
            )
            tag = tag._replace(doubts=(doubt,))
            yield tag._replace(end=bonus.end, value=tag.value + bonus.value)
        yield tag


def outcome(line: Line, at: int) -> Iterator[Tag]:
    """Not as in "a strong wind"."""
    if line[at].forms and line[at].key in OUTCOMES and not line.is_in("articles", at - 1):
        before = line[at - 1]
        if not line.is_strange(before) or line.lexicon.fit(Known.PERSON, before.text):
            yield Tag(at + 1, line[at].key, signs=Sign.GAME)


def thrown(line: Line, at: int) -> Iterator[Tag]:
    """The bonus of 2d6+1."""
    if found := re.fullmatch("2d6([+-][0-9])", line[at].key):
        yield Tag(at + 1, int(found[1]))
