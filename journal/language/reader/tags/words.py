"""Finding the game's terms, and free text."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from journal.domain.terms import term
from journal.language.english.patterns import FILLER, IN_A_NAME
from journal.language.lexicon import Known
from journal.language.reader.line import Line, Tag, Tagger
from journal.language.reader.tokens import spelt
from journal.text import values

_LONGEST_PLAYBOOK = 3  # words
_AFTER_A_CONDITION = ("", ",", ";", "until", "and")


def one_of(terms: Iterable[str], others: Mapping[Any, str] = {}) -> Tagger:
    known = {**{one: one for one in terms}, **others}

    def find(line: Line, at: int) -> Iterator[Tag]:
        if line[at].forms and (key := term(line[at].key)) in known:
            yield Tag(at + 1, known[key])

    return find


def whole_trait(line: Line, at: int) -> Iterator[Tag]:
    """Not as in "with blood magic"."""
    return (tag for tag in line.tagged("trait", at) if not line.is_strange(line[at + 1]))


def playbook(line: Line, at: int) -> Iterator[Tag]:
    for end in line.ends(at)[:_LONGEST_PLAYBOOK]:
        name = " ".join(token.key for token in line.tokens[at:end])
        if name[:1].isalpha() and name[-1:].isalpha() and line.lexicon.fit(Known.PLAYBOOK, name):
            yield Tag(end, name)


def strange_word(line: Line, at: int) -> Iterator[Tag]:
    if line[at].key.isalpha() and line.is_strange(line[at]):
        yield Tag(at + 1, line[at].text, IN_A_NAME)


def rest(line: Line, at: int) -> Iterator[Tag]:
    """The less that is left to it, the better the frame has fitted."""
    tokens = line.tokens[at:]
    is_cut_short = line.is_filler(at - 1) and line[at - 1].key.isalpha()  # The docks
    if not is_cut_short and (not tokens[0].is_mark or tokens[0].key in "\"'("):
        text = spelt(tokens) if tokens[0].forms or tokens[1:] else tokens[0].key
        yield Tag(len(line), text, FILLER * len(tokens))


def condition(line: Line, at: int) -> Iterator[Tag]:
    if line.is_in("conditions", at):
        end = next(
            end for end in range(at + 1, len(line) + 1) if line[end].key in _AFTER_A_CONDITION
        )
        text = spelt(line.tokens[at:end]).rstrip(".!")
        if end > at + 1 and len(text) <= values.MAX_NAME:
            yield Tag(end, text)
