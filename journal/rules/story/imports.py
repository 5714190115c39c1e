"""A spreadsheet's rows, logged as one entry so that one `undo` takes them all back."""

from journal.domain.catalog import Catalog
from journal.domain.command import Command
from journal.domain.event import Event
from journal.domain.folding import fold
from journal.domain.follow_up import Proposal
from journal.domain.marks import Naming
from journal.domain.names import names_of
from journal.domain.state import State
from journal.rules.cast import death, facts, gear, joining
from journal.rules.city import places
from journal.rules.debts import commands as debts
from journal.rules.setup import pcs
from journal.rules.sheet import by_hand, harm
from journal.text.matching import loose

_ROWS = Catalog(joining, pcs, places, death, debts, facts, gear, by_hand, harm)


class SpreadsheetImported(Event):
    """Rows came in from a file. The events after this one are what they said."""

    kind = "spreadsheet_imported"
    told = "Imported from {file}"
    recounted = ""
    file: Naming


def taken_names(state: State) -> set[str]:
    return {loose(name) for one in state.characters.values() for name in names_of(one)}


def decide_row(command: Command, state: State, entry: int, taken: set[str]) -> list[Event]:
    """Searches the cast only for a name like one in `taken`, since a file may hold thousands."""
    if isinstance(command, joining.Newcomer) and loose(command.name) not in taken:
        taken.add(loose(command.name))
        return command.join(state, entry)
    return command.decide(state, entry)


class ImportRows(Command):
    """Prepared commands, decided in turn, each on what the ones before it leave."""

    verb = "import"
    file: Naming
    commands: tuple[Proposal, ...]

    def decide(self, state: State, entry: int) -> list[Event]:
        scratch = state.copy()
        events: list[Event] = [SpreadsheetImported(file=self.file)]
        taken = taken_names(state)
        for command in map(_ROWS.load, self.commands):
            decided = decide_row(command, scratch, entry, taken)
            fold(scratch, entry, decided)
            events += decided
        return events
