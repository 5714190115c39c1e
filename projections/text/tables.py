"""Rows and columns, with a bar where one helps. Rich takes seconds over a few thousand rows."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from journal.text.matching import printable
from projections.text.writer import Styled, Writer, cells, padded, wrap

_BAR = 16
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
    numeric = [all(_is_number(row[i]) for row in rows) for i in range(len(columns))]
    text = [[printable(_cell(value)) for value in row] for row in (columns, *rows)]
    if bar:
        sizes = [row[columns.index(bar)] or 0 for row in rows]
        full = 100 if bar.endswith("_pct") else max(*sizes, 1)
        mark = "█" if out.is_unicode else "#"
        for row, size in zip(text, [0, *sizes], strict=True):
            row.append(mark * round(_BAR * size / full))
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


def _is_number(value: Any) -> bool:
    return value is None or type(value) in (int, float)


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
