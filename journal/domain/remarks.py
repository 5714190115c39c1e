"""The reason that may end any line of play."""

from typing import Annotated

from journal.domain.command import Command
from journal.domain.event import Event, Teller
from journal.domain.marks import Words
from journal.language.syntax import Arg, Opt

TRAILING = Arg("TEXT", rest=True, is_remark=True)


class ReasonGiven(Event):
    """Why the entry's other events happened, in the table's words."""

    kind, quiet = "reason_given", True
    text: Words

    def tell(self, say: Teller) -> str:
        return self.text


class Explained(Command):
    """A command whose own events have no place for a reason."""

    remark: Annotated[
        str, TRAILING, Opt("--why", "The reason, for the log.", "TEXT", yields=True)
    ] = ""

    def postscript(self) -> list[Event]:
        return [ReasonGiven(text=self.remark)] if self.remark else []
