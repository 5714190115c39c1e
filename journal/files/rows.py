"""Turning a spreadsheet's rows into the commands that an MC would have typed: here, its Debts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import ClassVar, TypeVar

from journal.domain.command import Command, Context
from journal.domain.terms import field_path, term
from journal.errors import UsageError
from journal.files.cast_names import CastNames
from journal.files.spreadsheet import SheetRow
from journal.history.story import Story
from journal.text import values
from journal.text.matching import loose

T = TypeVar("T")
Cells = dict[str, str]
_SYNONYMS = {"why": "reason", "factions": "faction", "scar": "scars", "asset": "assets"}
_NAME = re.compile(r"(full |(npc|pc|character)(?: s|s)? )?names?|npcs?|pcs?|characters?")
_UNKNOWN = ("n/a", "na")
_BLANK = ("-", "none", *_UNKNOWN)
_YES, _NO = ("yes", "y", "x", "true", "1", "☑", "✓", "✔"), ("no", "n", "false", "0", "☐")
_read_yes = values.choice(
    "yes or no", "yes", "no", also=dict.fromkeys(_YES, "yes") | dict.fromkeys(_NO, "no")
)


def may_be_secret(row: SheetRow) -> bool:
    return loose(row.cells.get("secret", "no")) not in (*_NO, *_BLANK)


class Rows:
    required: ClassVar[tuple[str, ...]]
    optional: ClassVar[tuple[str, ...]]

    def __init__(self, story: Story, context: Context, headings: dict[str, str]) -> None:
        self.context, self.headings = context, headings
        self.details = ""  # "public" or "secret", to keep the other columns
        self.names = CastNames(story, context.state)
        self.notices: dict[str, None] = {}
        self.row_notices: dict[str, set[int]] = defaultdict(set)
        self.unused: dict[str, None] = {}  # known headings, with cells that meant nothing to us

    @classmethod
    def column(cls, heading: str) -> str | None:
        """Our name for a heading such as "Night Status", "Mortality rating" or "NPC Name"."""
        plain = re.findall(r"[^\W_]+", loose(heading[:100]))
        words = ["ratings" if w == "rating" else _SYNONYMS.get(w, term(w)) for w in plain]
        spellings = (
            "name" if _NAME.fullmatch(" ".join(plain)) else ".".join(words),
            ".".join(reversed(words)),
            "_".join(words[:-1]) + "." + "".join(words[-1:]),
        )
        known = (*cls.required, *cls.optional)
        whole = _SYNONYMS.get(" ".join(plain), " ".join(plain))
        paths = (whole, *map(field_path, spellings))
        return next((path for path in paths if path in known), None)

    def in_order(self, rows: Sequence[SheetRow]) -> list[SheetRow]:
        return list(rows)

    def note_blanks(self, row: SheetRow, columns: Iterable[str]) -> None:
        for column in columns:
            if (cell := loose(row.cells.get(column, ""))) in _UNKNOWN:
                what = f"The {self.headings[column]} '{cell}' is no number, and was passed over"
                self.row_notices[what].add(row.number)

    def commands(self, row: SheetRow) -> Iterator[Command]:
        """None, if the journal already has the row."""
        raise NotImplementedError

    def read(self, cells: Cells, column: str, reader: Callable[[str], T], default: str = "") -> T:
        heading = self.headings.get(column, column)
        if column not in cells and not default:
            raise UsageError(f"The {heading} is empty.", "Fill it in, or delete the row.")
        try:
            return reader(cells.get(column, default))
        except UsageError as error:
            raise UsageError(f"In the column {heading}, {error.message}", error.hint) from None

    def filled(self, row: SheetRow) -> Cells:
        cells = {
            column: cell
            for column, cell in row.cells.items()
            if column in self.required or loose(cell) not in _BLANK
        }
        names = [loose(cells[column]).rstrip(":") for column in self.required if column in cells]
        if len(names) == 1 and names[0] in ("total", "totals", "sum") and "kind" not in cells:
            raise UsageError("This looks like a row of totals.", "Delete the row.")
        return cells

    def is_secret(self, cells: Cells) -> bool:
        return self.read(cells, "secret", _read_yes, "no") == "yes"
