"""Parting a long Markdown text into texts that are within the limit."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from journal.text.values import MAX_TEXT


class Section(NamedTuple):
    heading: str  # none for what comes before the first
    text: str


class _Heading(NamedTuple):
    line: int
    level: str
    text: str


def sections_of(text: str) -> list[Section]:
    """At its highest headings, and at lower ones only where a section is still too long."""
    if len(text) <= MAX_TEXT:
        return [Section("", text)]
    tokens = MarkdownIt().disable("inline").parse(text)  # so a # inside code is no heading
    headings = [
        _Heading(token.map[0], token.tag, inline.content)
        for token, inline in pairwise(tokens)
        if token.type == "heading_open" and token.map and not token.level
    ]
    lines = text.split("\n")
    return [one for one in _parted(lines, 0, len(lines), "", headings) if one.text.strip()]


def _parted(
    lines: list[str], start: int, stop: int, title: str, headings: list[_Heading]
) -> Iterator[Section]:
    text = "\n".join(lines[start:stop]).strip("\n")
    if len(text) <= MAX_TEXT or not headings:
        yield from (Section(title, piece) for piece in _pieces(text))
        return
    level = min(heading.level for heading in headings)
    groups: list[list[_Heading]] = [[_Heading(start, level, title)]]
    for heading in headings:
        if heading.level == level:
            groups.append([])
        groups[-1].append(heading)
    ends = [*(group[0].line for group in groups[1:]), stop]
    for (first, *lower), end in zip(groups, ends, strict=True):
        yield from _parted(lines, first.line, end, first.text, lower)


def _pieces(text: str) -> Iterator[str]:
    """With no heading to go by: at a paragraph's end, or a line's, or a word's."""
    at = 0
    while len(text) - at > MAX_TEXT:
        ends = (text.rfind(gap, at + MAX_TEXT // 2, at + MAX_TEXT) for gap in ("\n\n", "\n", " "))
        end = next((end for end in ends if end > 0), at + MAX_TEXT)
        yield text[at:end].strip("\n")
        at = end
    yield text[at:].strip("\n")
