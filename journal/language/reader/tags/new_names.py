"""Finding where a name that is being given could end. Each word more makes it less likely."""

import re
from collections.abc import Iterator

from journal.language.english.patterns import IN_A_NAME, LOOSE, WEAK
from journal.language.lexicon import Fit, Known
from journal.language.reader.line import Line, Tag
from journal.language.reader.tokens import spelt
from journal.text import values
from journal.text.matching import SMALL_WORDS

_NO_PART = re.compile(r"[+-]\d|\d+[,/]")


def title(line: Line, at: int, marks: str = "") -> Iterator[Tag]:
    """Of a place, a faction or a clock. It may have these `marks` in it too."""
    if name := line[at].in_quotes:
        yield Tag(at + 1, name)
    cost, has_a_word = 2 * LOOSE if _has_lost_its_start(line, at) else 0, False
    for end in line.ends(at) if line[at].text else ():
        last, name = line[end - 1], spelt(line.tokens[at:end])
        is_a_mark = last.is_mark and last.text.isascii()
        is_glued = (
            end > at + 1
            and not last.space
            and (line.is_in("in_a_name", end - 1) or last.key in marks)
        )
        is_a_label = line.is_in("labels", end - 1) and line[end].key.isdigit()  # status 2
        if not last.forms or (is_a_mark and not is_glued) or is_a_label or _NO_PART.match(last.key):
            return
        if (
            has_a_word
            and last.space
            and not line.is_filler(end - 1)
            and not _is_a_title(line, end - 1)
        ):
            cost += IN_A_NAME
        has_a_word |= not line.is_filler(end - 1)
        goes_on = line[end].text[:1].isalnum() and not line[end].space
        dangles = (
            last.key in SMALL_WORDS
            and end < len(line)
            and not (last.text.istitle() and end > at + 1)
        )
        if not (goes_on or is_a_mark or dangles) and len(name) <= values.MAX_NAME:
            yield Tag(end, values.name(name), cost)


def _has_lost_its_start(line: Line, at: int) -> bool:
    """Night is the start of Night Market and of night market, but is the Circle in night Rook."""
    before = at - 2 if line.is_in("articles", at - 1) else at - 1
    is_alike = line[before].text[:1].isupper() or not line[at].text[:1].isupper()
    return bool(line.tagged("circle", before)) and is_alike and line[before - 1].key != "of"


def _is_a_title(line: Line, at: int) -> bool:
    """With its capital, Night may as well be the end of Father Night."""
    is_a_term = line.tagged("circle", at) or line.tagged("playbook", at)
    return bool(is_a_term) and line[at].text.istitle() and line[at - 1].key not in SMALL_WORDS


def of_a_person(line: Line, at: int) -> Iterator[Tag]:
    """One that starts with a capital ends with one."""
    for tag in line.tagged("title", at):
        first, *others = tag.value.removeprefix("the ").split()
        is_odd = (
            others
            and (first[:1].isupper() or others[-1] in SMALL_WORDS)
            and others[-1][:1].islower()
        )
        if line[at].in_quotes or not (is_odd or {"a", "an"} & {*others}):
            yield tag


def with_capitals(line: Line, at: int) -> Iterator[Tag]:
    names = line.tagged("new-name", at)
    return (tag for tag in names if tag.value.removeprefix("the ")[:1].isupper())


def clock(line: Line, at: int) -> Iterator[Tag]:
    """The 's of "Ada's luck" does not name a clock that is called Rook's patience."""
    for tag in line.tagged("clock-title", at) if line[at].key != "'s" else ():
        if fit := line.lexicon.fit(Known.CLOCK, tag.value):
            yield tag._replace(cost=0 if fit >= Fit.WORDS else WEAK)


def unknown_clock(line: Line, at: int) -> Iterator[Tag]:
    return (tag._replace(cost=tag.cost + LOOSE) for tag in line.tagged("title", at))


def new_clock(line: Line, at: int) -> Iterator[Tag]:
    """Only where there is someone to ask."""
    titles = line.tagged("title", at) if line.lexicon.can_ask else ()
    return (tag for tag in titles if not line.lexicon.fit(Known.CLOCK, tag.value))
