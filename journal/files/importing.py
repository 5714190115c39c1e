"""Turning a spreadsheet's rows into the commands that an MC would have typed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from journal.application.handler import handle
from journal.application.receipt import Receipt
from journal.application.repository import Repository
from journal.application.secrets import masking
from journal.application.transaction import Transaction
from journal.domain.command import Command, Context
from journal.domain.event import fold
from journal.domain.names import called
from journal.domain.terms import CIRCLES, STATS, read_circle, read_score, term
from journal.errors import (
    MOST_PROBLEMS,
    JournalError,
    ProblemsError,
    RefusedError,
    UsageError,
    counted,
    either,
    located,
)
from journal.files.spreadsheet import read_spreadsheet
from journal.history.story import Story
from journal.language import values
from journal.language.parser import ParsedLine
from journal.language.text import loose
from journal.language.words import quote
from journal.rules.cast import Npc, Pc
from journal.rules.debts import DebtIncurred, Owe
from journal.rules.imports import ImportRows
from journal.rules.overrides import FIELDS, NPC_FIELDS, Set, field_path

Row = dict[str, str]
# Gives the commands for a row, or none if the journal already has it.
RowReader = Callable[[Row, Context], Iterator[Command]]

_SYNONYMS = {"character": "name", "type": "kind", "faction": "circle", "why": "reason"}
_BLANK = ("-", "none", "n/a")
_read_yes = values.choice(
    "yes or no",
    "yes",
    "no",
    also=dict.fromkeys(["y", "x", "true", "1"], "yes") | dict.fromkeys(["n", "false", "0"], "no"),
)


class Imported(NamedTuple):
    receipt: Receipt | None  # none, if every row was there already
    notices: list[str]

    def as_json(self) -> dict[str, Any]:
        nothing = {"entry": None, "events": [], "notices": self.notices}
        return self.receipt.as_json() if self.receipt else nothing


class Import:
    def __init__(self, what: Literal["cast", "debts"], path: Path, mc: bool) -> None:
        required = ("name",) if what == "cast" else ("debtor", "creditor")
        known = ("kind", *FIELDS) if what == "cast" else ("count", "reason")
        self._sheet = read_spreadsheet(
            path, lambda cell: _column(cell, (*required, "secret", *known)), required
        )
        self._what, self._path, self._mc = what, path, mc

    def log(self, transaction: Transaction) -> Imported:
        commands, passed_over = self._commands(transaction.repository)
        ignored = self._sheet.ignored
        notices = [f"Columns left out: {either(ignored, 'and')}."] * bool(ignored)
        notices += [f"Already in the journal: {counted(passed_over, 'row')}."] * bool(passed_over)
        if not commands:
            return Imported(None, [*notices, "Nothing new to import."])
        file = self._path.name.encode(errors="replace").decode()
        line = f"import {self._what} {quote(file)}"
        rows = ImportRows(file=file, commands=tuple(commands))
        receipt = handle(transaction, ParsedLine(rows, line, mc=self._mc))
        return Imported(replace(receipt, notices=[*notices, *receipt.notices]), notices)

    def _commands(self, repository: Repository) -> tuple[list[dict[str, Any]], int]:
        """The rows as stored commands, and how many were passed over."""
        story = repository.whole()
        entry, state = story.history.head + 1, story.state.copy()
        context = Context.of(state, entry, repository.rulebook, mc=self._mc)
        read = _cast_reader() if self._what == "cast" else _debt_reader(story)
        stored: list[dict[str, Any]] = []
        problems: list[JournalError] = list(self._sheet.misshapen)
        passed_over = 0
        for number, row in self._sheet.rows:
            before = len(stored)
            try:
                with masking(story, mc=self._mc):
                    for command in read(row, context):
                        command.check()
                        command = command.resolve(context)
                        fold(state, entry, command.decide(state, entry))
                        stored.append(command.stored())
            except (RefusedError, UsageError) as error:
                problems.append(located(error, f"{self._path}:{number}"))
            if len(problems) >= MOST_PROBLEMS:
                break
            passed_over += len(stored) == before
        if problems:
            message = f"{counted(len(problems), 'row')} cannot be taken, so nothing was imported."
            raise ProblemsError.of(problems, message, "Mend the file, and import it again.")
        return stored, passed_over


def _column(heading: str, known: tuple[str, ...]) -> str | None:
    """Our name for a heading such as "Night Status", "Mortality rating" or "advances_taken"."""
    words = [_SYNONYMS.get(w, term(w)) for w in re.findall(r"[^\W_]+", loose(heading[:100]))]
    words = ["ratings" if word == "rating" else word for word in words]
    spellings = (
        ".".join(words),
        ".".join(reversed(words)),
        "_".join(words[:-1]) + "." + "".join(words[-1:]),
    )
    return next((path for path in map(field_path, spellings) if path in known), None)


def _is_secret(row: Row) -> bool:
    return _read_yes(row.get("secret", "no")) == "yes"


def _need(row: Row, column: str) -> str:
    if column not in row:
        raise UsageError(f"The {column} is empty.", "Fill it in, or delete the row.")
    return values.name(row[column])


def _cast_reader() -> RowReader:
    seen: set[str] = set()

    def read(row: Row, context: Context) -> Iterator[Command]:
        name = _need(row, "name")
        cells = {key: cell for key, cell in row.items() if loose(cell) not in _BLANK}
        if loose(name) in seen:
            raise RefusedError(f"{name} is in the file twice.", "Delete one of the rows.")
        seen.add(loose(name))
        if called(context.state, name):
            return
        if loose(name).rstrip(":") in ("total", "totals", "sum") and "kind" not in cells:
            raise UsageError("This looks like a row of totals.", "Delete it, or give it a kind.")
        kind = cells.get("kind", "pc" if cells.keys() & {"playbook", "player"} else "npc")
        circle = read_circle(cells.pop("circle")) if "circle" in cells else None
        if values.choice("pc or npc", "pc", "npc")(kind) == "pc":
            yield _pc(name, circle, cells, context)
        else:
            yield Npc(name=name, circle=circle, secret=_is_secret(cells))
            # A sheet of numbers often has zeros, or an MC's notes, where an NPC has nothing.
            cells = {k: v for k, v in cells.items() if k.partition(".")[0] in NPC_FIELDS}
        who = f"@{called(context.state, name)[0].id}"
        for field, cell in cells.items():
            if field in FIELDS and (
                FIELDS[field](cell)
                or (field.startswith("status") and _has_status(context, who, field))
            ):
                yield Set(who=who, field=field, value=cell)

    return read


def _has_status(context: Context, who: str, field: str) -> bool:
    """Whether a Status of 0 there is a change."""
    character = context.state.characters[who[1:]]
    circle = field.partition(".")[2] or character.circle
    return any(value for key, value in character.status.items() if key == circle)


def _pc(name: str, circle: Any, cells: Row, context: Context) -> Pc:
    """Takes the cells that it uses out of `cells`."""
    if _is_secret(cells):
        raise RefusedError("A PC cannot be secret.", "Empty that cell.")
    playbook, edition = cells.pop("playbook", None), context.state.edition
    book = context.rulebook().playbook(playbook, edition)[1] if playbook else None
    numbers: dict[str, Any] = {}
    for group, keys in (("stats", STATS), ("ratings", CIRCLES)):
        usual = (book and edition in book.numbers_for and getattr(book, group)) or (0, 0, 0, 0)
        given = [cells.pop(f"{group}.{key}", None) for key in keys]
        if any(given):
            numbers[group] = tuple(
                read_score(c) if c else n for c, n in zip(given, usual, strict=True)
            )
    player = values.name(cells.pop("player")) if "player" in cells else None
    return Pc(name=name, playbook=playbook, circle=circle, player=player, **numbers)


def _debt_reader(story: Story) -> RowReader:
    merged = story.state.merged
    # Spent Debts count too, or importing again would bring them back.
    logged = Counter(
        (merged.get(e.debtor, e.debtor), merged.get(e.creditor, e.creditor), loose(e.reason))
        for version in story.history.live()
        for e in version.events
        if isinstance(e, DebtIncurred)
    )

    def read(row: Row, context: Context) -> Iterator[Command]:
        debtor, creditor = context.find(_need(row, "debtor")), context.find(_need(row, "creditor"))
        reason, count = values.text(row.get("reason", "")), values.count(row.get("count", "1"))
        already = min(count, logged[debtor, creditor, loose(reason)])
        logged[debtor, creditor, loose(reason)] -= already
        if count > already:
            yield Owe(
                debtor=f"@{debtor}",
                creditor=f"@{creditor}",
                reason=reason,
                count=count - already,
                secret=_is_secret(row),
            )

    return read
