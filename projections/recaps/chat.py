"""Splitting Markdown into messages that a chat will take."""

import re
from collections.abc import Iterator

LONGEST = 2000
_LONGEST_NOTE = LONGEST - 300  # which leaves room for the headings above it
_NOTE = re.compile(r"[- ] \*([^*].*)\*((?: \(secret\))?)")
# From the best place for a break to the worst: a heading, a line, a sentence, a word, a letter.
# None parts a heading from what it heads, or a backslash from what it escapes.
_PIECES = [
    re.compile(pattern)
    for pattern in (
        r"(?:#.*\n+)*(?:(?!#).*\n)*",
        r"(?:#.*\n+)*.*\n*",
        r"(?s).+?(?:[.!?;] |\Z)",
        r"(?s).+?(?: (?![-+#\d])|\Z)",
        r"(?s)\\?.",
    )
]
_SENTENCES = 2


def messages(markdown: str) -> list[str]:
    lines = (short for line in markdown.split("\n") for short in _in_whole_italics(line))
    return _packed("\n".join(lines) + "\n", LONGEST)


def _in_whole_italics(line: str) -> list[str]:
    """A note that is too long for a message becomes several, as italics cannot span two."""
    note = _NOTE.fullmatch(line)
    if not note or _length(line) <= _LONGEST_NOTE:
        return [line]
    return [f"- *{part}*{note[2]}" for part in _packed(note[1], _LONGEST_NOTE, _SENTENCES)]


def _packed(text: str, longest: int, level: int = 0) -> list[str]:
    packed = [""]
    for piece in _pieces(text, longest, level):
        if _length((packed[-1] + piece).rstrip()) > longest:
            packed.append("")
        packed[-1] += piece
    return [message.strip() for message in packed if message.strip()]


def _pieces(text: str, longest: int, level: int) -> Iterator[str]:
    for piece in _PIECES[level].findall(text):
        is_long = _length(piece.rstrip()) > longest
        yield from _pieces(piece, longest, level + 1) if is_long else [piece]


def _length(text: str) -> int:
    """As the strictest chats count it: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2
