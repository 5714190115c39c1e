"""A workbook on standard input, as JSON on standard output. It is run by `confined`.

Calamine reads the values. It gives an error or a formula that was never worked out as an empty
cell, so those, the merged cells, and what is hidden or struck through are looked up in the
workbook's XML.
"""

import datetime
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

# A cell's row and column, from 0; the error that it shows; how far it reaches down and across.
Oddity = tuple[int, int, str, int, int]
_UNSAVED = "#UNSAVED!"
_MOST_REPEATS, _MOST_COLUMNS = 6_000, 256  # an empty sheet's rows repeat a million times


@dataclass
class Looks:
    """What a sheet shows besides its values. Rows and columns count from 0."""

    oddities: list[Oddity] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)
    struck: list[tuple[int, int]] = field(default_factory=list)


def sheets(data: bytes) -> Iterator[dict[str, Any]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    looks = _looks(ZipFile(io.BytesIO(data))) if is_zipfile(io.BytesIO(data)) else {}
    for about in book.sheets_metadata:
        cells = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
        rows, banners = [[_text(cell) for cell in row] for row in cells], []
        look = looks.get(about.name, Looks())
        for top, left, error, down, across in look.oddities:
            if error:
                rows += [[] for _ in range(top + 1 - len(rows))]
                rows[top] += [""] * (left + 1 - len(rows[top]))
                rows[top][left] = error
            for row in rows[top + 1 : top + down]:
                row[left : left + 1] = rows[top][left : left + 1]
            if across > 1 and top < len(rows) and sum(map(bool, rows[top])) == 1:
                banners += [top + 1] if any(rows[top][left : left + 1]) else []
        hidden = about.visible != SheetVisibleEnum.Visible
        yield {
            "name": about.name,
            "rows": rows,
            "banners": banners,
            "is_hidden": hidden,
            "hidden_rows": look.hidden_rows,
            "hidden_columns": look.hidden_columns,
            "struck": look.struck,
        }


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat().replace("T", " ")
    return str(cell).upper() if isinstance(cell, bool) else str(cell).replace("\r\n", "\n")


def _looks(archive: ZipFile) -> dict[str, Looks]:
    def part(name: str) -> Element:
        return fromstring(archive.read(name)) if name in archive.namelist() else Element("none")

    if "content.xml" in archive.namelist():
        content = part("content.xml")
        styles = {
            _plain(style)["name"] for style in content.iterfind(".//{*}style") if _strikes(style)
        }
        tables = content.iterfind(".//{*}table")
        return {_plain(table)["name"]: _ods_looks(table, styles) for table in tables}
    targets = {r.attrib["Id"]: r.attrib["Target"] for r in part("xl/_rels/workbook.xml.rels")}
    formats = part("xl/styles.xml")
    fonts = [_is_on(font.find("{*}strike")) for font in formats.iterfind("{*}fonts/{*}font")]
    cells = enumerate(formats.iterfind("{*}cellXfs/{*}xf"))
    struck = {str(n) for n, xf in cells if any(fonts[int(xf.get("fontId", 0)) :][:1])}
    return {
        sheet["name"]: _xlsx_looks(part("xl/" + re.sub("^/?xl/", "", targets[sheet["id"]])), struck)
        for sheet in map(_plain, part("xl/workbook.xml").iterfind(".//{*}sheet"))
    }


def _is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get("val") not in ("0", "false")


def _xlsx_looks(sheet: Element, struck_styles: set[str]) -> Looks:
    looks = Looks(list(_in_xlsx(sheet)))
    for columns in sheet.iterfind(".//{*}col"):
        if columns.get("hidden") in ("1", "true"):
            first, last = (int(columns.attrib[end]) for end in ("min", "max"))
            looks.hidden_columns += range(first - 1, last)
    top = -1
    for row in sheet.iterfind(".//{*}sheetData/{*}row"):
        top, left = int(row.get("r", top + 2)) - 1, -1
        looks.hidden_rows += [top] if row.get("hidden") in ("1", "true") else []
        for cell in row:
            left = _place(cell.attrib["r"])[1] if "r" in cell.attrib else left + 1
            looks.struck += [(top, left)] if cell.get("s", "0") in struck_styles else []
    return looks


def _strikes(style: Element) -> bool:
    lines = (_plain(part).get("text-line-through-style", "none") for part in style)
    return any(line != "none" for line in lines)


def _ods_looks(table: Element, struck_styles: set[str]) -> Looks:
    looks, usual = Looks(list(_in_ods(table))), {}
    for left, column in _repeated(table.iterfind(".//{*}table-column"), "columns"):
        looks.hidden_columns += [left] if column.get("visibility", "visible") != "visible" else []
        usual[left] = column.get("default-cell-style-name")
    top = 0
    for row in table.iterfind(".//{*}table-row"):
        said = _plain(row)
        tops = range(top, top := top + int(said.get("number-rows-repeated", 1)))[:_MOST_REPEATS]
        looks.hidden_rows += tops if said.get("visibility", "visible") != "visible" else []
        for left, cell in _repeated(row, "columns") if "".join(row.itertext()) else ():
            style = cell.get("style-name") or said.get("default-cell-style-name") or usual.get(left)
            looks.struck += [(one, left) for one in tops] if style in struck_styles else []
    return looks


def _repeated(elements: Iterable[Element], what: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each one's attributes, with its place, as often as it stands for."""
    each = (
        said
        for said in map(_plain, elements)
        for _ in range(int(said.get(f"number-{what}-repeated", 1)))
    )
    return enumerate(islice(each, _MOST_COLUMNS))


def _in_xlsx(sheet: Element) -> Iterator[Oddity]:
    for cell in sheet.iterfind(".//{*}c[@r]"):
        value = cell.findtext("{*}v")
        if cell.get("t") == "e":
            yield *_place(cell.attrib["r"]), value or "#N/A", 1, 1
        elif not value and cell.get("t") != "str" and cell.find("{*}f") is not None:
            yield *_place(cell.attrib["r"]), _UNSAVED, 1, 1
    for merged in sheet.iterfind(".//{*}mergeCell"):
        first, _, last = merged.attrib["ref"].partition(":")
        (top, left), (bottom, right) = _place(first), _place(last or first)
        yield top, left, "", bottom + 1 - top, right + 1 - left


def _place(reference: str) -> tuple[int, int]:
    letters = reference.rstrip("0123456789")
    column = sum((ord(c) - ord("@")) * 26**n for n, c in enumerate(reversed(letters)))
    return int(reference[len(letters) :]) - 1, column - 1


def _in_ods(table: Element) -> Iterator[Oddity]:
    top = 0
    for row in table.iterfind(".//{*}table-row"):
        left = 0
        for cell in row:
            said, shown = _plain(cell), "".join(cell.itertext())
            failed = "error" in (v for k, v in cell.items() if k.endswith("value-type"))
            unsaved = "formula" in said and "value-type" not in said and not len(cell)
            error = (shown or "#N/A") if failed else _UNSAVED if unsaved else ""
            down, across = (int(said.get(f"number-{w}-spanned", 1)) for w in ("rows", "columns"))
            if error or down * across > 1:
                yield top, left, error, down, across
            left += int(said.get("number-columns-repeated", 1))
        top += int(_plain(row).get("number-rows-repeated", 1))


def _plain(element: Element) -> dict[str, str]:
    """Its attributes, without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


if __name__ == "__main__":
    try:
        reply: dict[str, Any] = {"sheets": list(sheets(sys.stdin.buffer.read()))}
    except Exception as failure:  # a damaged file can fail in any way, in any of three libraries
        reply = {"error": str(failure)[:200] or type(failure).__name__}
    print(json.dumps(reply))
