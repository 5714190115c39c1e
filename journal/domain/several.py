"""Several things that were said in one line. They are one entry, so one `undo` takes all back."""

from collections.abc import Sequence
from typing import Any

from journal.domain.catalog import Catalog
from journal.domain.command import Command
from journal.domain.follow_up import Proposal
from journal.errors import UsageError

MOST_PARTS = 12


class Several(Command):
    """Commands that are played in turn, each on what the ones before it leave."""

    verb, can_be_secret = "several", False  # its commands can
    commands: tuple[Proposal, ...]

    @staticmethod
    def of(commands: Sequence[Command]) -> Command:
        if len(commands) == 1:
            return commands[0]
        return Several(commands=tuple(command.proposed() for command in commands))

    def check(self) -> None:
        if not 1 < len(self.commands) <= MOST_PARTS:
            raise UsageError(f"One line logs at most {MOST_PARTS} things.", "Split it in two.")

    def with_part(self, place: int, part: Proposal) -> "Several":
        return self.but(commands=(*self.commands[:place], part, *self.commands[place + 1 :]))


def commands_in(command: Command, catalog: Catalog) -> list[Command]:
    """One for each part of its entry."""
    return list(map(catalog.load, command.commands)) if isinstance(command, Several) else [command]


def commands_stored(stored: dict[str, Any] | None, catalog: Catalog) -> list[Command]:
    """Likewise, of a command as it is stored. There are none if this version cannot read it."""
    command = catalog.load_command(stored)
    return commands_in(command, catalog) if command else []
