"""Rows and columns, with bars and trends. Rich takes seconds over a few thousand rows."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import ceil
from typing import Any

from journal.text.matching import printable
from projections.text.writer import BARS, COLUMNS, Styled, Writer, cells, padded, wrap

_BAR = 16
_LONGEST_TREND = 40
_NARROWEST, _WIDEST = 4, 200
_MOST_TO_FOLD = 100_000  # characters


def draw_table(
    out: Writer,
    columns: Sequence[str],
    rows: Sequence[Sequence[Any]],
    bar: str | None = None,
    none: str | None = None,
) -> None:
    if not rows:
        out.line(none or "Nothing yet.")
        return
    numeric = [all(is_numeric(row[i]) for row in rows) for i in range(len(columns))]
    text = [[printable(as_text(value)) for value in row] for row in (columns, *rows)]
    for place, name in enumerate(columns):
        if name == "trend" and all(_is_a_series(row[place]) for row in rows):
            for drawn, row in zip(text[1:], rows, strict=True):
                drawn[place] = sparkline(out, row[place])
    if bar:
        sizes = [row[columns.index(bar)] or 0 for row in rows]
        for drawn, mark in zip(text, ["", *_bars(out, sizes, bar.endswith("_pct"))], strict=True):
            drawn.append(mark)
        numeric.append(False)
    widths = [max(cells(row[i]) for row in text) for i in range(len(numeric))]
    widths = [min(width, _WIDEST) for width in widths]  # one long cell must not pad every row
    room = out.width - 2 * (len(widths) - 1)
    folds = (
        out.is_terminal
        and sum(widths) > room >= _NARROWEST * len(widths)
        and sum(len(cell) for row in text for cell in row) <= _MOST_TO_FOLD
    )
    while folds and sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    for number, row in enumerate(text):
        lines = zip_longest(*map(wrap, row, widths), fillvalue="") if folds else [row]
        for line in lines:
            joined = "  ".join(map(padded, line, widths, numeric))
            out.line(Styled(joined.rstrip(), "" if number else "dim"))


def _bars(out: Writer, sizes: Sequence[float], is_a_percentage: bool) -> Iterator[str]:
    full = max(100 if is_a_percentage else 0, *map(abs, sizes)) or 1
    above, below = BARS if out.is_unicode else ("#", "-")
    return ((above if size > 0 else below) * round(_BAR * abs(size) / full) for size in sizes)


def sparkline(out: Writer, amounts: Sequence[float | None], most: int = _LONGEST_TREND) -> str:
    """The latest so many, each as a column. Only the lowest there could be has the lowest mark."""
    marks, latest = COLUMNS if out.is_unicode else "_.,-=+*#", amounts[-most:]
    known = [amount for amount in latest if amount is not None]
    low = min([0, *known])
    span = max([low, *known]) - low or 1
    return "".join(
        " " if amount is None else marks[ceil((len(marks) - 1) * ((amount - low) / span))]
        for amount in latest
    )


def is_numeric(value: Any) -> bool:
    return value is None or type(value) in (int, float)


def _is_a_series(value: Any) -> bool:
    return isinstance(value, list) and all(map(is_numeric, value))


def as_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
