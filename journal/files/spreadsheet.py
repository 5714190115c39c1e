"""Finding the table in a spreadsheet as people keep one, with a title, gaps and other sheets."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from journal.errors import UsageError
from journal.files.grids import Grid, read_grids
from journal.text.matching import loose, quote
from journal.text.values import quoted
from journal.text.wording import either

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
    if grid.is_hidden and sheet is None:
        raise UsageError(
            f"The only table in {path} is on a hidden sheet.",
            f"If the players may see it, add: --sheet {quote(grid.name)}",
        )
    header = [cell.strip() for cell in grid.rows[index]]
    # A hidden column of secrets still says which rows are secret.
    hidden = {n for n in grid.hidden_columns if n < len(columns) and columns[n] != "secret"}
    if needed := [header[place] for place in hidden if columns[place] in required]:
        raise UsageError(f"The column {needed[0]} of {path} is hidden.", "Unhide it, and save.")
    hidden_headings = [header[place] for place in sorted(hidden) if header[place]]
    header = ["" if place in hidden else cell for place, cell in enumerate(header)]
    columns = [None if place in hidden else name for place, name in enumerate(columns)]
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
    if hidden_headings:
        found.notices.append(f"Hidden columns were left out: {either(hidden_headings, 'and')}.")
    passed = _read_rows(grid, index, pairs, required, found.rows)
    if len(found.rows) > MOST_ROWS:
        raise UsageError(
            f"{path} has more than {MOST_ROWS:,} rows.", "Split it into smaller files."
        )
    found.notices.extend(about_rows(why, numbers) for why, numbers in passed.items() if numbers)
    return found


def about_rows(what: str, numbers: Collection[int]) -> str:
    listed = list(map(str, sorted(numbers)))
    if len(listed) > 10:
        listed = [*listed[:10], f"{len(listed) - 10} more"]
    return f"{what}: row {either(listed, 'and')}."


def _read_rows(
    grid: Grid,
    index: int,
    pairs: Sequence[tuple[str, str | None]],
    required: Collection[str],
    rows: list[SheetRow],
) -> dict[str, set[int]]:
    """Adds those under the header to `rows`. Gives what was left out, and in which rows."""
    passed: dict[str, set[int]] = defaultdict(set)
    hidden_rows, names = set(grid.hidden_rows), dict(enumerate(name for _, name in pairs))
    unseen = {left for left in grid.hidden_columns if names.get(left) != "secret"}
    struck = {(top, left) for top, left in grid.struck}
    for top, cells in enumerate(grid.rows[index + 1 :], index + 1):
        if not any(cells) or cells == grid.rows[index] or "".join(cells).startswith("```"):
            continue  # the last is from a chat
        number = top + 1
        crossed = {left for left, cell in enumerate(cells) if cell and (top, left) in struck}
        if top in hidden_rows:
            passed["Hidden, and so left out"].add(number)
        elif any(names.get(left) in required for left in crossed):
            passed["Struck through, and so left out"].add(number)
        elif number in grid.banners:
            passed["Merged across, and so taken for a heading"].add(number)
        else:
            if crossed := {left for left in crossed if names.get(left) != "secret"}:
                passed["Cells that are struck through were left out"].add(number)
            cells = ["" if left in unseen or left in crossed else c for left, c in enumerate(cells)]
            strays = passed["Cells under no heading were left out"]
            if row := _row(number, cells, pairs, required, strays, is_typed=not grid.name):
                rows.append(row)
    headings = _headings_among(rows, required)
    rows[:] = [row for row in rows if row.number not in headings]
    return passed | {"Alone and in capitals, and so taken for a heading": headings}


def _headings_among(rows: Sequence[SheetRow], required: Collection[str]) -> set[int]:
    """Such as THE DOCKS, where the other rows say more and are not in capitals."""

    def is_one(row: SheetRow) -> bool:
        [text, *more] = [*row.cells.values(), *row.others.values()] or [""]
        is_a_title = text.endswith(":") or (text.isupper() and len(text) > 3)
        return is_a_title and not more and not row.cells.keys().isdisjoint(required)

    others = [row for row in rows if not is_one(row)]
    is_fuller = any(len(row.cells) + len(row.others) > 1 for row in others)
    names = (row.cells.get(column, "") for row in others for column in required)
    if not is_fuller or all(name == name.upper() for name in names):
        return set()
    return {row.number for row in rows if is_one(row)}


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
