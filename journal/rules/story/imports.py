"""A spreadsheet's rows, logged as one entry so that one `undo` takes them all back."""

from journal.domain.catalog import Catalog
from journal.domain.command import Command
from journal.domain.event import Event, fold
from journal.domain.follow_up import Proposal
from journal.domain.marks import Words
from journal.domain.names import names_of
from journal.domain.state import State
from journal.rules.cast import death, facts, identity, joining
from journal.rules.city import places
from journal.rules.debts import commands as debts
from journal.rules.sheet import by_hand, harm
from journal.text.matching import loose

_ROWS = Catalog(joining, places, death, debts, facts, identity, by_hand, harm)


class SpreadsheetImported(Event):
    """Rows came in from a file. The events after this one are what they said."""

    kind = "spreadsheet_imported"
    told = "Imported from {file}"
    recounted = ""
    file: Words


class ImportRows(Command):
    """Prepared commands, decided in turn, each on what the ones before it leave."""

    verb = "import"
    file: Words
    commands: tuple[Proposal, ...]

    def decide(self, state: State, entry: int) -> list[Event]:
        scratch = state.copy()
        events: list[Event] = [SpreadsheetImported(file=self.file)]
        taken = {loose(name) for one in state.characters.values() for name in names_of(one)}
        for command in map(_ROWS.load, self.commands):
            if isinstance(command, joining.Newcomer):
                command = command.but(is_name_free=loose(command.name) not in taken)
            decided = command.decide(scratch, entry)
            fold(scratch, entry, decided)
            events += decided
        return events
