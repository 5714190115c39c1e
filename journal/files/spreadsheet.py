"""Reading a CSV or TSV file as people keep one: any delimiter, a title on top, empty rows."""

import csv
import io
from collections.abc import Callable, Collection
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from journal.errors import JournalError, UsageError, either, located
from journal.language.text import read_text

_ROWS_ABOVE_HEADER = 50


class Spreadsheet(NamedTuple):
    rows: list[tuple[int, dict[str, str]]]  # each with its number; empty cells are left out
    ignored: list[str]  # headings that mean nothing to us
    misshapen: list[JournalError]


def read_spreadsheet(
    path: Path, column: Callable[[str], str | None], required: Collection[str]
) -> Spreadsheet:
    """`column` gives our name for a heading, if it has one."""
    text = read_text(path)
    guesses = [
        (sum(map(bool, columns)), -number, delimiter, columns)
        for delimiter in ",;\t"
        for number, cells in enumerate(_rows(text, delimiter, path, _ROWS_ABOVE_HEADER), 1)
        if set(required) <= set(columns := [column(cell) for cell in cells])
    ]
    if not guesses:
        raise UsageError(
            f"{path} has no header row with {either(required, 'and')}.",
            "Name the columns in a row near the top, and save it as CSV or TSV.",
        )
    _, above, delimiter, columns = max(guesses, key=lambda guess: guess[:2])
    if twice := [name for name in columns if name and columns.count(name) > 1]:
        raise UsageError(f"{path} has two columns for {twice[0]}.", "Remove or rename one.")
    header, *rest = _rows(text, delimiter, path)[-above - 1 :]
    ignored = [cell.strip() for cell, name in zip(header, columns, strict=True) if not name]
    sheet = Spreadsheet([], [heading for heading in ignored if heading], [])
    for number, cells in enumerate(rest, 1 - above):
        if any(cell.strip() for cell in cells[len(columns) :]):
            error = UsageError("It has more cells than the header.", "Put quotes around its text.")
            sheet.misshapen.append(located(error, f"{path}:{number}"))
        elif cells != header and not "".join(cells).startswith("```"):  # pasted from a chat
            named = zip(columns, map(str.strip, cells), strict=False)
            if row := {name: cell for name, cell in named if name and cell}:
                sheet.rows.append((number, row))
    return sheet


def _rows(text: str, delimiter: str, path: Path, most: int | None = None) -> list[list[str]]:
    # Strict in the end, or one stray quote would swallow every row after it without a word.
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=not most
    )
    try:
        return list(islice(reader, most))
    except csv.Error as error:
        if most:
            return []
        raise UsageError(
            f"{path}:{reader.line_num}: this is not valid CSV: {error}.",
            "Look for a stray quote there or above, or save the file again as CSV.",
        ) from None
