"""A workbook on standard input, as JSON on standard output. It is run by `confined`.

Calamine reads the values. It gives an error or a formula that was never worked out as an empty
cell, so those, and the merged cells, are looked up in the workbook's XML.
"""

import datetime
import io
import json
import re
import sys
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

# A cell's row and column, from 0; the error that it shows; how far it reaches down and across.
Oddity = tuple[int, int, str, int, int]
_UNSAVED = "#UNSAVED!"


def sheets(data: bytes) -> Iterator[dict[str, Any]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    oddities = _oddities(ZipFile(io.BytesIO(data))) if is_zipfile(io.BytesIO(data)) else {}
    for about in book.sheets_metadata:
        cells = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
        rows, banners = [[_text(cell) for cell in row] for row in cells], []
        for top, left, error, down, across in oddities.get(about.name, ()):
            if error:
                rows += [[] for _ in range(top + 1 - len(rows))]
                rows[top] += [""] * (left + 1 - len(rows[top]))
                rows[top][left] = error
            for row in rows[top + 1 : top + down]:
                row[left : left + 1] = rows[top][left : left + 1]
            if across > 1 and top < len(rows) and sum(map(bool, rows[top])) == 1:
                banners += [top + 1] if any(rows[top][left : left + 1]) else []
        hidden = about.visible != SheetVisibleEnum.Visible
        yield {"name": about.name, "rows": rows, "banners": banners, "is_hidden": hidden}


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat().replace("T", " ")
    return str(cell).upper() if isinstance(cell, bool) else str(cell).replace("\r\n", "\n")


def _oddities(archive: ZipFile) -> dict[str, list[Oddity]]:
    def part(name: str) -> Element:
        return fromstring(archive.read(name))

    if "content.xml" in archive.namelist():
        tables = part("content.xml").iterfind(".//{*}table")
        return {_plain(table)["name"]: list(_in_ods(table)) for table in tables}
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    targets = {r.attrib["Id"]: r.attrib["Target"] for r in part("xl/_rels/workbook.xml.rels")}
    return {
        sheet["name"]: list(_in_xlsx(part("xl/" + re.sub("^/?xl/", "", targets[sheet["id"]]))))
        for sheet in map(_plain, part("xl/workbook.xml").iterfind(".//{*}sheet"))
    }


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
