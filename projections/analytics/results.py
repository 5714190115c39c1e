"""Rows and columns, as JSON and as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from journal.text.matching import printable


class Rows(list[dict[str, Any]]):
    """An object a row. It knows its columns even when it is empty."""

    def __init__(self, columns: list[str], cells: Iterable[Sequence[Any]], title: str = "") -> None:
        super().__init__(dict(zip(columns, row, strict=True)) for row in cells)
        self.columns, self.title = columns, title

    def cells(self) -> list[list[Any]]:
        return [list(row.values()) for row in self]

    def as_csv(self, *, for_terminal: bool = False) -> str:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n" if for_terminal else "\r\n")
        for row in (self.columns, *self.cells()):
            writer.writerow(_csv_cell(value, for_terminal) for value in row)
        return text.getvalue()


class Part(Rows):
    """One table of a report."""

    bar: str | None  # a column to draw
    none: str | None  # what it means if there are no rows


def _csv_cell(value: Any, for_terminal: bool) -> Any:
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    # A leading apostrophe is how a spreadsheet is told "this is text".
    is_formula = value.lstrip().startswith(("=", "+", "-", "@")) or value[:1] in ("\t", "\r")
    text = printable(value) if for_terminal else value
    return f"'{text}" if is_formula else text
