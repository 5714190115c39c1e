"""The cells of a workbook or of a CSV or TSV file."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from journal.errors import UsageError
from journal.text.files import as_text, read_bytes

_SECONDS = 20
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls, or one with a password


class Grid(NamedTuple):
    """A workbook's sheet, or one way to split a text."""

    rows: list[list[str]]
    name: str = ""
    banners: Sequence[int] = ()  # the rows that are one cell merged across, from 1
    is_hidden: bool = False
    fault: UsageError | None = None  # why the rows stop early
    # These count from 0.
    hidden_rows: Sequence[int] = ()
    hidden_columns: Sequence[int] = ()
    struck: Sequence[Sequence[int]] = ()  # each cell that is struck through, as row and column


def read_grids(path: Path, encoding: str | None) -> tuple[list[Grid], str]:
    """With any guess at the encoding."""
    data = read_bytes(path)
    if data.startswith(_WORKBOOKS):
        return _sheets(path, data), ""
    text, guess = as_text(path, data, encoding)
    return [_split(path, text, delimiter) for delimiter in ",;\t"], guess


def _sheets(path: Path, data: bytes) -> list[Grid]:
    from journal.confined import OutOfRoomError, OutOfTimeError, confined

    try:
        reply = confined(Path(__file__).with_name("workbook_script.py"), data, _SECONDS)
    except (OutOfRoomError, OutOfTimeError):
        raise UsageError(
            f"{path} is too large a workbook.", "Copy the table to a new one, or save it as CSV."
        ) from None
    if "error" in reply:
        raise UsageError(
            f"{path} is not a workbook that can be read: {reply['error'].rstrip('.')}.",
            "Save it again as .xlsx, .ods or CSV, with no password.",
        )
    return [Grid(**sheet) for sheet in reply["sheets"]]


def _split(path: Path, text: str, delimiter: str) -> Grid:
    lines = io.StringIO(text).readlines()
    rows: list[list[str]] = []
    at = 0
    while at < len(lines):
        # Strict, or one stray quote would swallow every row after it without a word.
        rest = (lines[number] for number in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            rows.append(next(reader))
            at += reader.line_num
        except csv.Error as error:
            cells = lines[at].rstrip("\n").split(delimiter)
            # Text that was pasted or typed has its quotes as they are, as in "Big" Tom.
            if any(cell.count('"') % 2 and cell.lstrip()[0] == '"' for cell in cells) or (
                "limit" in str(error)
            ):
                fault = UsageError(
                    f"{path}:{at + 1}: this is not valid CSV: {error}.",
                    "Look for a stray quote there, or save the file again as CSV.",
                )
                return Grid(rows, fault=fault)
            rows.append([_unquoted(cell.strip()) for cell in cells])
            at += 1
    return Grid(rows)


def _unquoted(cell: str) -> str:
    inside = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inside.replace('""', "")
    return inside.replace('""', '"') if is_quoted else cell
