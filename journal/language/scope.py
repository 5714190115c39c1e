"""What the names in a line are looked up in."""

from typing import NamedTuple

from journal.domain.command import Context
from journal.domain.names import find_as_of
from journal.errors import UsageError
from journal.history.decider import Decider


class Scope(NamedTuple):
    context: Context
    decider: Decider | None = None  # a house rule's line has none

    def find(self, name: str, *, pc: bool = False) -> str:
        context = self.context
        return find_as_of(context.state, context.now, name, mc=context.mc, pc=pc).id

    def entry(self, typed: int | str) -> int:
        return typed if isinstance(typed, int) else self.journal.story.history.number("last")

    @property
    def journal(self) -> Decider:
        if self.decider is None:
            raise UsageError("An effect cannot be about another entry.", "Mend the house rule.")
        return self.decider
