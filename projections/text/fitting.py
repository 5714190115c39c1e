"""Sections that share one screen, however long each has grown."""

from collections.abc import Mapping

from journal.text.matching import printable
from projections.text.writer import LABEL, Writer, cells, clipped, lines_of, section

SCREEN = 23  # lines, with one left for the prompt


def draw_to_fit(
    out: Writer, sections: Mapping[str, list[str]], more: Mapping[str, str], room: int | None
) -> None:
    """If all of it does not fit, each item gets one line, and the sections take turns at the room.

    `more` names the command that shows the rest of a section."""
    width = min(80, out.width) - LABEL
    every = (line for items in sections.values() for item in items for line in lines_of(item))
    if room is None or sum(cells(line) // (width - 12) + 1 for line in every) <= room:
        for label, lines in sections.items():
            section(out, label, lines)
        return
    sections = {label: list(map(printable, lines)) for label, lines in sections.items() if lines}
    shares = dict.fromkeys(sections, 1)
    while sum(shares.values()) < room and (
        hungry := [s for s in sections if shares[s] < len(sections[s])]
    ):
        shares[min(hungry, key=shares.__getitem__)] += 1
    for label, lines in sections.items():
        *first, last = lines[: shares[label]]
        left = len(lines) - shares[label]
        rest = f" (+{left}: {more[label]})" if left else ""
        last = clipped(last, width - cells(rest)) + rest
        section(out, label, [*(clipped(line, width) for line in first), last])
