"""A spreadsheet's rows, logged as one entry so that one `undo` takes them all back."""

from typing import Any

from journal._errors import RefusedError
from journal._rules.command import STORED_ONLY, Command, load_command
from journal._rules.event import Event, Teller, Words, fold
from journal._rules.state import State


class SpreadsheetImported(Event):
    """Rows came in from a file. The events after this one are what they said."""

    kind = "spreadsheet_imported"
    file: Words

    def tell(self, say: Teller) -> str:
        return f"Imported from {self.file}"


class ImportRows(Command):
    """Resolved commands, decided in turn, each on what the ones before it leave."""

    file: str
    commands: tuple[dict[str, Any], ...]

    def decide(self, state: State, entry: int) -> list[Event]:
        scratch = state.copy()
        events: list[Event] = [SpreadsheetImported(file=self.file)]
        for command in map(load_command, self.commands):
            if command is None:
                raise RefusedError(
                    "That import cannot be read again.", "Strike it, and import anew."
                )
            decided = command.decide(scratch, entry)
            fold(scratch, entry, decided)
            events += decided
        return events


# Named here and not in the class, which would make it the verb that people type.
ImportRows.verb = "import"
STORED_ONLY["import"] = ImportRows
