"""Rows and columns, as JSON and as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from journal.text.matching import printable
from projections.text.tables import is_numeric

_NO_AMOUNTS = ("entry", "session", "scene", "position", "last_session", "resolved_entry")


class Rows(list[dict[str, Any]]):
    """An object a row. It knows its columns even when it is empty."""

    def __init__(self, columns: list[str], cells: Iterable[Sequence[Any]], title: str = "") -> None:
        super().__init__(dict(zip(columns, row, strict=True)) for row in cells)
        self.columns, self.title = columns, title

    def cells(self) -> list[list[Any]]:
        return [list(row.values()) for row in self]

    @property
    def natural_bar(self) -> str | None:
        """The column to draw, if the rows are each a label and a number. A number can be a label
        too, as a session's is, if no two rows share it."""
        if len(self.columns) != 2 or not self:
            return None
        labels, sizes = zip(*self.cells(), strict=True)
        is_a_label = not all(map(is_numeric, labels)) or len(set(labels)) == len(labels) > 1
        only_names = self.columns[1] in _NO_AMOUNTS
        is_a_size = all(map(is_numeric, sizes)) and any(sizes) and not only_names
        return self.columns[1] if is_a_label and is_a_size else None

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


class Report(dict[str, Part]):
    """Its parts by name."""

    def __init__(self) -> None:
        super().__init__()
        self.notices: list[str] = []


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
