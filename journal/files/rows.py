"""Turning a spreadsheet's rows into the commands that an MC would have typed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, TypeVar

from journal.domain.command import Command, Context
from journal.domain.names import holders
from journal.domain.terms import CIRCLES, STATS, field_path, read_circle, read_score, term
from journal.errors import RefusedError, UsageError
from journal.files.spreadsheet import SheetRow
from journal.history.story import Story
from journal.language.lexicon import Scope
from journal.rules.cast.death import Die, Retire
from journal.rules.cast.facts import Detail, facts_of
from journal.rules.cast.joining import Npc, Pc
from journal.rules.debts.commands import Owe
from journal.rules.debts.events import DebtIncurred
from journal.rules.sheet.by_hand import Set
from journal.rules.sheet.fields import FIELDS, NPC_FIELDS
from journal.text import values
from journal.text.matching import exact, loose

T = TypeVar("T")
Cells = dict[str, str]
_SYNONYMS = {"type": "kind", "faction": "circle", "why": "reason"}
_NAME = re.compile(r"(full |(npc|pc|character)(?: s|s)? )?names?|npcs?|pcs?|characters?")
_BLANK = ("-", "none", "n/a", "na")
_YES, _NO = ("yes", "y", "x", "true", "1", "☑", "✓", "✔"), ("no", "n", "false", "0", "☐")
_STATES = dict.fromkeys(("alive", "living"), "active") | {"deceased": "dead"}
_read_yes = values.choice(
    "yes or no", "yes", "no", also=dict.fromkeys(_YES, "yes") | dict.fromkeys(_NO, "no")
)
_read_state = values.choice("a state", "active", "dead", "retired", also=_STATES)


def may_be_secret(row: SheetRow) -> bool:
    return loose(row.cells.get("secret", "no")) not in (*_NO, *_BLANK)


class _Rows:
    required: ClassVar[tuple[str, ...]]
    optional: ClassVar[tuple[str, ...]]

    def __init__(self, story: Story, context: Context, headings: dict[str, str]) -> None:
        self.context, self.headings = context, headings
        self.details = ""  # "public" or "secret", to keep the other columns
        self.notices: dict[str, None] = {}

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
        return next((path for path in map(field_path, spellings) if path in known), None)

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


class CastRows(_Rows):
    required, optional = ("name",), ("kind", "secret", "state", *FIELDS)

    def __init__(self, story: Story, context: Context, headings: dict[str, str]) -> None:
        super().__init__(story, context, headings)
        self._seen: set[str] = set()

    def commands(self, row: SheetRow) -> Iterator[Command]:
        cells, state = self.filled(row), self.context.state
        name = self.read(cells, "name", values.name)
        if exact(name) in self._seen:
            raise RefusedError(f"{name} is in the file twice.", "Delete one of the rows.")
        self._seen.add(exact(name))
        if known := holders(state, name):
            yield from self._details(row, known[0].id)
            return
        if loose(cells.get("status", "")) in (*_STATES, "active", "dead", "retired"):
            cells["state"] = cells.pop("status")
            self.notices[f"Alive and dead in {self.headings['status']} are taken as states."] = None
        is_pc = cells.keys() & {"playbook", "player"} or loose(self.headings["name"])[:2] == "pc"
        kind = self.read(
            cells, "kind", values.choice("pc or npc", "pc", "npc"), "pc" if is_pc else "npc"
        )
        is_no_circle = "circle" in cells and term(cells["circle"]) not in CIRCLES
        if self.details and is_no_circle and loose(self.headings["circle"]) == "faction":
            row.others[self.headings["circle"]] = cells.pop("circle")  # a faction, and no Circle
        circle = self.read(cells, "circle", read_circle) if "circle" in cells else None
        cells.pop("circle", None)
        if kind == "pc":
            yield self._pc(name, circle, cells)
        else:
            yield Npc(name=name, circle=circle, secret=self.is_secret(cells))
            self._keep_an_npcs(cells)
        who = next(reversed(state.characters))
        for field in (field for field in cells if field in FIELDS):
            if self.read(cells, field, FIELDS[field]) or self._has_status(who, field):
                yield Set(who=who, field=field, value=cells[field])
        if (now := self.read(cells, "state", _read_state, "active")) != "active":
            yield Die(who=who) if now == "dead" else Retire(who=who)
        yield from self._details(row, who)

    def _details(self, row: SheetRow, who: str) -> Iterator[Command]:
        state = self.context.state
        known = {(f.key, f.text) for f in facts_of(state, who, "detail")} if self.details else set()
        for heading, text in row.others.items() if self.details else ():
            key = values.name(heading.removesuffix(":")).lower()
            if (key, text) not in known:
                yield Detail(
                    who=who, key=key, text=values.text(text), secret=self.details == "secret"
                )

    def _keep_an_npcs(self, cells: Cells) -> None:
        """A sheet of numbers often has zeros, or an MC's notes, where an NPC has nothing."""
        for field in [f for f in cells if f in FIELDS and f.partition(".")[0] not in NPC_FIELDS]:
            if cells.pop(field) != "0":
                self.notices[f"An NPC has no {self.headings[field]}, so it was left out."] = None

    def _has_status(self, who: str, field: str) -> bool:
        """Whether a Status of 0 there is a change."""
        character = self.context.state.characters[who]
        circle = field.partition(".")[2] or character.circle
        return field.startswith("status") and any(
            value for key, value in character.status.items() if key == circle
        )

    def _pc(self, name: str, circle: Any, cells: Cells) -> Pc:
        """Takes the cells that it uses out of `cells`."""
        if self.is_secret(cells):
            raise RefusedError("A PC cannot be secret.", "Empty that cell.")
        playbook, edition = cells.pop("playbook", None), self.context.state.edition
        book = self.context.rulebook().playbook(playbook, edition)[1] if playbook else None
        numbers: dict[str, Any] = {}
        for group, keys in (("stats", STATS), ("ratings", CIRCLES)):
            usual = (book and edition in book.numbers_for and getattr(book, group)) or (0, 0, 0, 0)
            fields = [f"{group}.{key}" for key in keys]
            if cells.keys() & fields:
                numbers[group] = tuple(
                    self.read(cells, field, read_score, str(number))
                    for field, number in zip(fields, usual, strict=True)
                )
            for field in fields:
                cells.pop(field, None)
        player = values.name(cells.pop("player")) if "player" in cells else None
        return Pc(name=name, playbook=playbook, circle=circle, player=player, **numbers)


class DebtRows(_Rows):
    required, optional = ("debtor", "creditor"), ("count", "reason", "secret")

    def __init__(self, story: Story, context: Context, headings: dict[str, str]) -> None:
        super().__init__(story, context, headings)
        merged = story.state.merged
        # Spent Debts count too, or importing again would bring them back.
        self._logged = Counter(
            (merged.get(e.debtor, e.debtor), merged.get(e.creditor, e.creditor), loose(e.reason))
            for version in story.history.live()
            for e in version.events
            if isinstance(e, DebtIncurred)
        )

    def commands(self, row: SheetRow) -> Iterator[Command]:
        cells = self.filled(row)
        names = (self.read(cells, column, values.name) for column in self.required)
        debtor, creditor = map(Scope(self.context).find, names)
        reason = values.text(row.cells.get("reason", ""))
        count = self.read(cells, "count", values.count, "1")
        if not count:
            self.notices["A row with a count of 0 is no Debt."] = None
        already = min(count, self._logged[debtor, creditor, loose(reason)])
        self._logged[debtor, creditor, loose(reason)] -= already
        if count > already:
            yield Owe(
                debtor=debtor,
                creditor=creditor,
                reason=reason,
                count=count - already,
                secret=self.is_secret(cells),
            )
