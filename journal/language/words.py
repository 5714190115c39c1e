"""Splitting a line into words. Unlike a shell, this leaves apostrophes, # and inch marks alone."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from journal.text.matching import QUOTES

# A quote groups words only if it opens a word and a later quote closes one.
_WORD = re.compile(
    rf"(--[\w-]+=)?[{QUOTES}]((?:(?!\s[{QUOTES}]\S).)*?)[{QUOTES}](?!\S)|\S+", re.DOTALL
)
# For text that quotes cannot hold, an exact line has @ and then a JSON string with an escape in it.
_ESCAPED = re.compile(r'@("(?=[^"]*\\)(?:[ !#-\[\]-~]|\\["\\bfnrt]|\\u[0-9a-f]{4})*")(?!\S)')
_INNER_QUOTE = re.compile(rf"(?P<opens>(?<!\S)[{QUOTES}](?=\S))|[{QUOTES}]")
_PASTED = re.compile(r"^[\s\ufeff\u200b]*(?:(?:\$\s+)?shadows\s+)?", re.IGNORECASE)


class Word(NamedTuple):
    text: str
    quoted: bool = False
    # Where the word stands in its line. A shell's arguments have no line.
    start: int = -1
    end: int = -1
    piece: int = 0  # options cut a line into pieces
    is_literal: bool = False  # it comes after --, so it is no phrase


def trim(line: str) -> str:
    """The line without its margins or a pasted leading `shadows`."""
    return _PASTED.sub("", line, count=1).rstrip()


def split(line: str) -> list[Word]:
    words, at = [], 0
    while found := _WORD.search(line, at):
        if escaped := _ESCAPED.match(line, found.start()):
            words.append(Word(json.loads(escaped[1]), True, *escaped.span()))
        elif found[2] is None:
            words.append(Word(found[0], False, *found.span()))
        else:
            words.append(Word((found[1] or "") + found[2], not found[1], *found.span()))
        at = words[-1].end
    return words


def line_of(arguments: Sequence[str]) -> str:
    """A shell's arguments as a line. One alone is the whole line, in quotes."""
    return (
        arguments[0]
        if len(arguments) == 1
        else " ".join(w if w.split() == [w] else f'"{w}"' for w in arguments)
    )


def from_shell(arguments: Sequence[str]) -> list[Word]:
    # The shell has removed the quotes, but a space shows where they were.
    return [Word(text, quoted=any(map(str.isspace, text.partition("=")[0]))) for text in arguments]


def rejoin(run: Sequence[Word], line: str) -> str:
    """Neighbouring words as the free text that they were typed as."""
    if run[0].start < 0:
        return " ".join(word.text for word in run)
    text = line[run[0].start : run[-1].end]
    if _ESCAPED.fullmatch(text):
        return run[0].text
    return text[1:-1] if _is_wrapped(text) else text


def _is_wrapped(text: str) -> bool:
    """Whether one pair of quotes holds all of it, unlike in `"Run," she said, "now"`."""
    if len(text) < 2 or text[0] not in QUOTES or text[-1] not in QUOTES:
        return False
    opens = [bool(found["opens"]) for found in _INNER_QUOTE.finditer(text, 1, len(text) - 1)]
    return not any(opens) or opens[0]
