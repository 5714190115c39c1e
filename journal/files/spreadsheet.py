"""Finding the table in a spreadsheet as people keep one, with a title, gaps and other sheets."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from journal.errors import UsageError, either
from journal.files.grids import Grid, read_grids
from journal.text.matching import loose
from journal.text.values import quoted

MOST_ROWS, MOST_COLUMNS = 5_000, 200
_ROWS_ABOVE_HEADER = 50
_ERROR = re.compile(r"#(N/A|NAME\?|DIV/0!|[A-Z]{3,}!|#{2,})|Err:\d{3}")
_UNTICKED = ("false", "0", "no", "☐")

# Our name for a heading, if it has one.
Column = Callable[[str], str | None]


class SheetRow(NamedTuple):
    number: int
    cells: dict[str, str]  # by our name for the column; empty cells are left out
    others: dict[str, str]  # by the heading
    fault: UsageError | None


class Spreadsheet(NamedTuple):
    rows: list[SheetRow]
    headings: dict[str, str]  # by our name
    ignored: list[str]  # headings that mean nothing to us
    notices: list[str]


class _Header(NamedTuple):
    grid: Grid
    place: int
    columns: list[str | None]


def read_spreadsheet(
    path: Path, column: Column, required: Collection[str], sheet: str | None, encoding: str | None
) -> Spreadsheet:
    grids, guess = read_grids(path, encoding)
    grid, index, columns = _find_header(path, _named(path, grids, sheet), column, required)
    if grid.fault:
        raise grid.fault
    header = [cell.strip() for cell in grid.rows[index]]
    if any(header[MOST_COLUMNS:]):
        raise UsageError(f"{path} has more than {MOST_COLUMNS} columns.", "Delete some.")
    if twice := [name for name in columns if name and columns.count(name) > 1]:
        both = either((h for h, c in zip(header, columns, strict=False) if c == twice[0]), "and")
        raise UsageError(f"{path} has two columns for {twice[0]}: {both}.", "Remove or rename one.")
    pairs = list(zip(header, columns, strict=False))
    found = Spreadsheet([], {c: h for h, c in pairs if c}, [h for h, c in pairs if h and not c], [])
    if guess:
        found.notices.append(guess)
    if others := [g.name for g in grids if g.name and g is not grid and any(map(any, g.rows))]:
        found.notices.append(
            f"Read the sheet {grid.name}, and not {either(others)}. For another: --sheet NAME"
        )
    banners: list[str] = []
    strays: set[int] = set()
    for number, cells in enumerate(grid.rows[index + 1 :], index + 2):
        if not any(cells) or cells == grid.rows[index] or "".join(cells).startswith("```"):
            continue  # the last is from a chat
        if number in grid.banners:
            banners.append(str(number))
        elif row := _row(number, cells, pairs, required, strays, is_typed=not grid.name):
            found.rows.append(row)
    if len(found.rows) > MOST_ROWS:
        raise UsageError(
            f"{path} has more than {MOST_ROWS:,} rows.", "Split it into smaller files."
        )
    for what, numbers in (
        ("Merged across, and so taken for a heading", banners),
        ("Cells under no heading were left out", [str(number) for number in sorted(strays)]),
    ):
        if len(numbers) > 10:
            numbers = [*numbers[:10], f"{len(numbers) - 10} more"]
        if numbers:
            found.notices.append(f"{what}: row {either(numbers, 'and')}.")
    return found


def _named(path: Path, grids: list[Grid], sheet: str | None) -> list[Grid]:
    chosen = [grid for grid in grids if sheet is None or loose(grid.name) == loose(sheet)]
    if not chosen:
        names = [grid.name for grid in grids if grid.name]
        raise UsageError(
            f"{path} has no sheet {quoted(sheet or '')}.",
            f"It has {either(names, 'and')}." if names else "Leave out --sheet.",
        )
    return chosen


def _find_header(
    path: Path, grids: Sequence[Grid], column: Column, required: Collection[str]
) -> _Header:
    rows = [
        _Header(grid, index, [column(cell) if cell else None for cell in cells[:MOST_COLUMNS]])
        for grid in grids
        for index, cells in enumerate(grid.rows[:_ROWS_ABOVE_HEADER])
    ]
    if headers := [row for row in rows if set(required) <= set(row.columns)]:
        return max(
            headers, key=lambda h: (not h.grid.is_hidden, len({*h.columns} - {None}), -h.place)
        )
    for fault in (grid.fault for grid in grids[:1] if grid.fault):
        raise fault
    filled = [[c for c in row.grid.rows[row.place][:MOST_COLUMNS] if c.strip()] for row in rows]
    cells = [quoted(cell) for cell in max(filled, key=len, default=[])[:12]]
    seen = f"Its columns seem to be {either(cells, 'and')}. " if cells else ""
    raise UsageError(
        f"{path} has no header row with {either(required, 'and')}.",
        f"{seen}Name the columns in a row near the top.",
    )


def _row(
    number: int,
    cells: list[str],
    pairs: Sequence[tuple[str, str | None]],
    required: Collection[str],
    strays: set[int],
    *,
    is_typed: bool,
) -> SheetRow | None:
    """`strays` gains the row's number if it has a cell that no heading stands over."""
    row, fault = SheetRow(number, {}, {}, None), None
    last = max(place for place, (heading, _) in enumerate(pairs) if heading)
    for place, cell in enumerate(cells):
        if not (cell := cell.strip()):
            continue
        heading, name = pairs[place] if place <= last else ("", None)
        if name and _ERROR.fullmatch(cell):
            what = "a formula with no saved value" if "UNSAVED" in cell else f"the error {cell}"
            fault = UsageError(f"Its {heading} is {what}.", "Type the value in, and save again.")
        if heading:
            (row.cells if name else row.others)[name or heading] = cell
        elif place > last and is_typed:  # most likely a delimiter inside a text
            fault = UsageError(
                "It has more cells than the header.",
                "Put quotes around its text, or give that column a heading.",
            )
        else:
            strays.add(number)
    said = (*row.cells.values(), *row.others.values())
    is_blank = row.cells.keys().isdisjoint(required) and all(loose(c) in _UNTICKED for c in said)
    return None if is_blank and not fault else row._replace(fault=fault)
