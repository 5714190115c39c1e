"""`import`: a spreadsheet's rows, all or none, as one entry."""

from dataclasses import replace
from itertools import starmap
from pathlib import Path
from typing import Any, Literal, NamedTuple

from journal.domain.command import Context, prepared
from journal.domain.folding import fold
from journal.domain.follow_up import Proposal
from journal.domain.size import within_limit
from journal.errors import (
    MOST_PROBLEMS,
    JournalError,
    ProblemsError,
    RefusedError,
    UsageError,
    has_a_webhook,
    located,
)
from journal.files.cast_rows import CastRows
from journal.files.debt_rows import DebtRows
from journal.files.rows import may_be_secret
from journal.files.spreadsheet import about_rows, read_spreadsheet
from journal.language.syntax import ParsedLine
from journal.rules.story.imports import ImportRows, decide_row, taken_names
from journal.secrecy.filter import masking
from journal.storage.repository import Repository
from journal.text.matching import quote
from journal.text.wording import counted, either
from journal.writing.handler import handle
from journal.writing.receipt import Receipt
from journal.writing.transaction import Transaction


class Imported(NamedTuple):
    receipt: Receipt | None  # none, if every row was there already
    notices: list[str]

    def as_json(self) -> dict[str, Any]:
        nothing = {"entry": None, "events": [], "notices": self.notices}
        return self.receipt.as_json() if self.receipt else nothing


class Import:
    def __init__(
        self,
        what: Literal["cast", "debts"],
        path: Path,
        sheet: str | None,
        encoding: str | None,
        mc: bool,
        details: str = "",
    ) -> None:
        self._details = details
        self._reader = CastRows if what == "cast" else DebtRows
        self._sheet = read_spreadsheet(
            path, self._reader.column, self._reader.required, sheet, encoding
        )
        self._what, self._path, self._mc = what, path, mc

    def log(self, transaction: Transaction) -> Imported:
        commands, notices = self._commands(transaction.repository)
        if not commands:
            return Imported(None, [*notices, "Nothing new to import."])
        if has_a_webhook(str(commands)):
            raise UsageError(
                f"{self._path} holds a webhook's address, which is a key and is kept out of the "
                "journal.",
                "Take it out of that cell, and import again.",
            )
        file = self._path.name.encode(errors="replace").decode()
        line = f"import {self._what} {quote(file)}"
        rows = ImportRows(file=file, commands=tuple(commands))
        receipt = handle(transaction, ParsedLine(rows, line, mc=self._mc))
        return Imported(replace(receipt, notices=[*notices, *receipt.notices]), notices)

    def _commands(self, repository: Repository) -> tuple[list[Proposal], list[str]]:
        """The rows as stored commands, and what was left out."""
        story = repository.story
        entry, state = story.history.head + 1, story.state.copy()
        context = Context(state, state, entry, repository.rulebook, self._mc)
        reader = self._reader(story, context, self._sheet.headings)
        reader.details = self._details
        stored: list[Proposal] = []
        problems: list[JournalError] = []
        passed_over = 0
        taken = taken_names(state)
        for row in reader.in_order(self._sheet.rows):
            before = len(stored)
            try:
                with masking(story, mc=self._mc):
                    if row.fault:
                        raise UsageError(row.fault.message, row.fault.hint)
                    for command in reader.commands(row):
                        command = prepared(command, context)
                        events = decide_row(command, state, entry, taken)
                        fold(state, entry, within_limit(events))
                        stored.append(command.proposed())
            except (RefusedError, UsageError) as error:
                discreet = UsageError("This secret row cannot be taken.", "To see why, add --mc.")
                shown = discreet if may_be_secret(row) and not self._mc else error
                problems.append(located(shown, f"{self._path}:{row.number}"))
            if len(problems) >= MOST_PROBLEMS:
                break
            passed_over += len(stored) == before
        if problems:
            message = f"{counted(len(problems), 'row')} cannot be taken, so nothing was imported."
            raise ProblemsError.of(problems, message, "Mend the file, and import it again.")
        notices = [*self._sheet.notices, *reader.notices]
        notices += starmap(about_rows, reader.row_notices.items())
        if (ignored := [*self._sheet.ignored, *reader.unused]) and not self._details:
            keep = " To keep them: --details" if self._what == "cast" else ""
            notices.append(f"Columns left out: {either(ignored, 'and')}.{keep}")
        if passed_over:
            notices.append(f"Already in the journal: {counted(passed_over, 'row')}.")
        return stored, notices
