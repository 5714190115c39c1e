"""Rows and columns, with a bar where one helps."""

from collections.abc import Sequence
from typing import Any

from journal.text.matching import printable
from projections.text.writer import Styled, Writer, cells

_BAR = 16
_WIDEST = 200
_MOST_ROWS_TO_FIT = 500


def draw_table(
    out: Writer, columns: Sequence[str], rows: Sequence[Sequence[Any]], bar: str | None = None
) -> None:
    if not rows:
        out.line("Nothing yet.")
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
    too_wide = sum(widths) + 2 * len(widths) > out.width + 2
    if (
        out.is_terminal
        and too_wide
        and len(rows) <= _MOST_ROWS_TO_FIT
        and max(len(c) for r in text for c in r) < _WIDEST * 50
    ):
        _draw_folded(out, text, numeric)
        return
    for number, row in enumerate(text):
        padded = (
            " " * (width - cells(cell)) + cell if right else cell + " " * (width - cells(cell))
            for cell, width, right in zip(row, widths, numeric, strict=True)
        )
        out.line(Styled("  ".join(padded).rstrip(), "" if number else "dim"))


def _draw_folded(out: Writer, text: list[list[str]], numeric: list[bool]) -> None:
    """Rich is slow to load and to lay out, so it gets only the tables that must be made to fit."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for name, right in zip(text[0], numeric, strict=True):
        table.add_column(Text(name), justify="right" if right else "left", overflow="fold")
    for row in text[1:]:
        table.add_row(*map(Text, row))
    Console(file=out.out, width=out.width, color_system=None).print(table)


def _is_number(value: Any) -> bool:
    return value is None or type(value) in (int, float)


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
