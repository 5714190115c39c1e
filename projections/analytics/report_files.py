"""A report's file. It is one query, or several parts that each start with `-- part NAME: Title`.
A part may go on with a column to draw, after `-- bar:`, or with what no rows would mean, after
`-- none:`. If that says nothing, the part is not drawn while it has no rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from journal.errors import UsageError
from journal.text.wording import either
from projections.analytics.results import Part, Report, Rows

_HEADING = re.compile(r"^[^\S\n]*-- ?part +([\w-]+)[^\S\n]*(?::(.*))?$", re.M | re.I)
_SETTING = re.compile(r"^[^\S\n]*-- ?(bar|none):(.*)$", re.M | re.I)
_TEXT_OR_COMMENT = re.compile(r"""('[^']*'|"[^"]*")|--.*|/\*(?s:.*?)\*/""")


class Query(NamedTuple):
    """One part, as its file has it."""

    name: str
    title: str
    sql: str  # with its heading
    line: int  # of the file, on which that starts

    @property
    def code(self) -> str:
        """With nothing left of a comment but its line ends."""
        return _TEXT_OR_COMMENT.sub(lambda one: one[1] or "\n" * one[0].count("\n"), self.sql)

    @property
    def first_line(self) -> int:
        """On which there is more than a comment."""
        code = self.code
        return self.line + code.removesuffix(code.lstrip()).count("\n")

    def setting(self, word: str) -> tuple[str | None, int]:
        """With its line."""
        for found in _SETTING.finditer(self.sql):
            if found[1].lower() == word:
                return found[2].strip(), self.line + self.sql.count("\n", 0, found.start())
        return None, self.line


def report_of(queries: Sequence[Query], results: Sequence[Rows]) -> Report:
    report = Report()
    for query, rows in zip(queries, results, strict=True):
        part = report[query.name] = Part(rows.columns, rows.cells(), query.title)
        part.bar, part.none = query.setting("bar")[0], query.setting("none")[0]
    return report


def queries_in(text: str, name: str) -> list[Query]:
    """A query that comes before any heading has the file's `name`."""
    headings = list(_HEADING.finditer(text))
    starts = [*(heading.start() for heading in headings), len(text)]
    opening = Query(name, name, text[: starts[0]], 1)
    found = [opening] if opening.code.strip() or not headings else []
    for heading, end in zip(headings, starts[1:], strict=True):
        title, line = (heading[2] or "").strip(), text.count("\n", 0, heading.start()) + 1
        found.append(Query(heading[1], title or heading[1], text[heading.start() : end], line))
    return found


def only_part(queries: list[Query], report: str, part: str | None) -> list[Query]:
    if found := [query for query in queries if part in (None, query.name)]:
        return found
    raise UsageError(f"{report} has no such part.", f"Use {either(one.name for one in queries)}.")
