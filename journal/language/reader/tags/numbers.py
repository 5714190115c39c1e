"""Finding numbers, in digits or in words."""

import re
from collections.abc import Iterator
from contextlib import suppress

from journal.errors import UsageError
from journal.language.english.patterns import Sign
from journal.language.lexicon import Fit, Known
from journal.language.reader.line import Line, Tag
from journal.text.values import Reader

_SIGNS = {"+": 1, "plus": 1, "minus": -1, "negative": -1}


def between(low: int, high: int, line: Line, at: int) -> Iterator[Tag]:
    token = line[at]
    is_digits = re.fullmatch("[0-9]{1,3}", token.key)
    number = int(token.key) if is_digits else line.book.numbers.get(token.key)
    if token.forms and number is not None and low <= number <= high:
        is_a_label = line.is_in("numbered", at - 1) or _is_part_of_a_word(line, at)
        yield from [] if is_a_label else [Tag(at + 1, number, is_number=True)]


def _is_part_of_a_word(line: Line, at: int) -> bool:
    """As in "9mm" or "room12", but not in "2harm" or "ada2"."""
    before, after = line[at - 1], line[at + 1]
    ends_one = at > 0 and not line[at].space and line.is_strange(before)
    starts_one = not after.space and line.is_strange(after)
    return starts_one or (ends_one and line.lexicon.fit(Known.PERSON, before.text) < Fit.WORDS)


def negated(line: Line, at: int) -> Iterator[Tag]:
    return (tag._replace(value=-tag.value) for tag in line.tagged("amount", at))


def signed(line: Line, at: int) -> Iterator[Tag]:
    token = line[at]
    if token.forms and re.fullmatch(r"[+-][0-9]{1,2}", token.key):
        yield Tag(at + 1, int(token.key), is_number=True)
    for tag in line.tagged("amount", at + 1) if token.forms and token.key in _SIGNS else ():
        yield tag._replace(value=_SIGNS[token.key] * tag.value)


def with_sign(sign: int, line: Line, at: int) -> Iterator[Tag]:
    """The value leaves the sign out."""
    found = line.tagged("signed", at)
    return (tag._replace(value=abs(tag.value)) for tag in found if tag.value * sign > 0)


def fraction(line: Line, at: int) -> Iterator[Tag]:
    if found := re.fullmatch("([0-9]{1,2})/([0-9]{1,2})", line[at].key):
        yield Tag(at + 1, (int(found[1]), int(found[2])), signs=Sign.GAME)


def out_of_five(line: Line, at: int) -> Iterator[Tag]:
    found = line.tagged("fraction", at)
    return (tag._replace(value=tag.value[0]) for tag in found if tag.value[1] == 5)


def read_by(read: Reader, line: Line, at: int) -> Iterator[Tag]:
    with suppress(UsageError):
        yield Tag(at + 1, read(line[at].key))
