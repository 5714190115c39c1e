"""Users' text in Markdown, where it stays text."""

import re

from journal.text.matching import printable, printable_lines

# Markdown's marks anywhere in a line, and those that count only at its start or end. A `>` quotes
# only at the start, so an arrow is left as typed.
MARKUP = r"[\\`*_\[\]<|~]|(?<![-=])>|&(?=#?\w+;)|^[#+=-]|(?<=\d)[.)](?= |$)|#$|@(?=\w)"
_ADDRESS = r"(?P<address>\bhttps?://[\w.~:/?#!$&'+,;=%-]*[\w/=~-])"


def escaped(text: str, markup: str = MARKUP) -> str:
    return re.sub(f"{_ADDRESS}|{markup}", _as_text, printable(text))


def as_text(text: str) -> str:
    """On one line."""
    return escaped(text.strip())


def as_lines(text: str) -> list[str]:
    """With its paragraphs."""
    return list(map(as_text, printable_lines(text.strip())))


def _as_text(found: re.Match[str]) -> str:
    """In brackets, an address needs no escapes, which would break it."""
    return f"<{found[0]}>" if found["address"] else f"\\{found[0]}"
