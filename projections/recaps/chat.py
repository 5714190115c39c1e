"""Splitting Markdown into messages that a chat will take."""

import re
from collections.abc import Iterator

LONGEST = 2000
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


def messages(markdown: str) -> list[str]:
    packed = [""]
    for piece in _pieces(markdown + "\n"):
        if _length((packed[-1] + piece).rstrip()) > LONGEST:
            packed.append("")
        packed[-1] += piece
    return [message.strip() for message in packed if message.strip()]


def _pieces(text: str, level: int = 0) -> Iterator[str]:
    for piece in _PIECES[level].findall(text):
        yield from _pieces(piece, level + 1) if _length(piece.rstrip()) > LONGEST else [piece]


def _length(text: str) -> int:
    """As the strictest chats count it: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2
