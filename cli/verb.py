"""The two kinds of verb that the program adds to the journal's own."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple

from cli.app import App
from cli.screen import Screen
from journal import UsageError
from journal.language.parser import ParsedLine
from journal.language.syntax import Arg, Known, Opt, Verb
from journal.text import values

VIEWS, AFTER_PLAY, FILES = "Views", "After play", "Files"

Anyone = Annotated[str | None, Arg("WHO", values.name, names=Known.PERSON)]
OnlyWho = Annotated[
    str | None, Opt("--who", "Only what involves them.", "WHO", values.name, names=Known.PERSON)
]
OnlySession = Annotated[int | None, Opt("--session", "Only that session.", "N", values.ordinal)]


class Answer(NamedTuple):
    data: Any  # for --json
    draw: Callable[[Screen], None]
    choices: Mapping[str, str] = {}  # now due, each with the command that logs it


class Query(Verb):
    """A verb that only reads, and so may stand in a session file."""

    group = VIEWS

    def answer(self, app: App, line: ParsedLine) -> Answer:
        raise NotImplementedError


class Action(Verb):
    """A verb that reads or writes files, or holds the terminal."""

    group = FILES
    doing: ClassVar[str] = ""  # what a terminal says while it takes long

    def fits_a_file(self) -> bool:
        return False

    def only_from_the_shell(self, app: App) -> None:
        if app.at_prompt:
            raise UsageError(
                f"`{self.verb}` does not run inside the prompt.", "Leave it first, with: quit"
            )

    def answer(self, app: App, line: ParsedLine) -> Answer:
        raise NotImplementedError


def saying(data: Any, *lines: str) -> Answer:
    return Answer(data, lambda screen: screen.lines(lines))
