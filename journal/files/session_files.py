"""Reading a session file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import dropwhile
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from journal.errors import MOST_PROBLEMS, JournalError, ProblemsError, UsageError, located
from journal.language.grammar import GRAMMAR, Grammar, UnknownVerbError
from journal.language.lexicon import Lexicon
from journal.language.reader.parser import parse
from journal.language.syntax import ParsedLine
from journal.language.words import trim
from journal.rules.story.sessions import Init
from journal.text.files import read_text
from journal.text.matching import loose
from journal.text.paths import user_paths
from journal.text.wording import counted

FILE_GRAMMAR = GRAMMAR.with_more("journal.reading.expectation")
# A file may hold the program's verbs that only show something. With no screen, they do nothing.
SHOWING = frozenset(
    """
    about advances brief cast clocks debts diff downtime factions help log moves odds offers options
    places recap replay search secrets setup sheet sql stats tables threads why
    """.split()  # noqa: SIM905
)
_MOST_PROSE = 5


class SessionFile(NamedTuple):
    path: Path
    text: str
    guess: str = ""  # at its encoding

    @classmethod
    def read(cls, pattern: str | PathLike[str], encoding: str | None) -> list["SessionFile"]:
        return [cls(path, *read_text(path, encoding)) for path in user_paths(pattern)]

    def commands(self) -> Iterator[tuple[int, str, str]]:
        """Each line that is no comment: its number, as it stands, and trimmed."""
        for number, raw in enumerate(self.text.split("\n"), 1):
            if (text := trim(raw)) and not text.startswith("#"):
                yield number, raw, text

    def starts_a_campaign(self) -> bool:
        _, _, first = next(self.commands(), (0, "", "#"))
        return loose(first.split()[0]) == Init.verb


class Line(NamedTuple):
    number: int
    raw: str
    text: str
    appends: bool


class Script:
    """The lines of some files. Each is read when its turn comes, as it may name someone whom the
    line before brought in."""

    def __init__(self, files: Sequence[SessionFile], verbs: Grammar | None) -> None:
        self._verbs = verbs
        self.files = [
            (file, [Line(*command, self._appends(command[2])) for command in file.commands()])
            for file in files
        ]

    @staticmethod
    def _appends(text: str) -> bool:
        first, *rest = text.split(maxsplit=2)
        is_assisting = loose(first) == "help" and len(rest) > 1 and not rest[1].startswith("-")
        if loose(text) == "option":
            return False
        return is_assisting or not (loose(first) in SHOWING or loose(first) == "expect")

    def parse(self, line: Line, lexicon: Lexicon) -> ParsedLine | None:
        """None for a line that only shows something, if there is no one to show it to."""
        if self._verbs is None and not line.appends and loose(line.text.split()[0]) != "expect":
            return None
        parsed = parse(line.text, lexicon, self._verbs or FILE_GRAMMAR)
        said = parsed.said
        if said.needs_the_program:
            raise UsageError(
                f"`{said.verb.name}` cannot stand in a session file so.", "Type it yourself."
            )
        if parsed.dry_run:
            raise UsageError("A line cannot have a dry run of its own.", "Use: run FILE --dry-run")
        return parsed

    def mistakes_from(
        self, first: Line, lexicon: Callable[[Iterable[str]], Lexicon]
    ) -> JournalError | None:
        """Every line from this one on that cannot be read, so that all can be mended at once."""
        problems: list[JournalError] = []
        introduced: set[str] = set()
        known, prose = lexicon(()), 0
        lines = ((file, line) for file, lines in self.files for line in lines)
        for file, line in dropwhile(lambda item: item[1] is not first, lines):
            try:
                parsed = self.parse(line, known)
            except UsageError as error:
                prose += isinstance(error, UnknownVerbError)
                problems.append(located(error, f"{file.path}:{line.number}"))
                if len(problems) >= MOST_PROBLEMS:
                    break
            else:
                name = parsed.said.given.get("name") if parsed else None
                if name and name not in introduced:
                    introduced.add(name)
                    known = lexicon(introduced)
        if not problems:
            return None
        more = "At least " if len(problems) >= MOST_PROBLEMS else ""
        message = f"{more}{counted(len(problems), 'line')} cannot be read, so nothing was logged."
        if prose > _MOST_PROSE and prose * 2 > len(problems):
            hint = "It looks like prose. A line of it needs `note` in front, and a comment needs #."
            return ProblemsError.of(problems[:_MOST_PROSE], message, hint)
        return ProblemsError.of(problems, message, "Mend the file, and run it again.")
