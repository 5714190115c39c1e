"""Reading a session file."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from journal.catalog import CATALOG, parse_line
from journal.domain.catalog import Catalog
from journal.errors import MOST_PROBLEMS, JournalError, ProblemsError, UsageError, counted, located
from journal.files import checks
from journal.language.parser import Lookup, ParsedLine
from journal.language.paths import user_paths
from journal.language.reading_files import read_text
from journal.language.syntax import Known, Names, Verb
from journal.language.text import loose
from journal.language.words import trim
from journal.rules.sessions import Init

FILE_CATALOG = Catalog(*CATALOG.topics, checks)
# A file may hold the program's verbs that only show something. With no screen, they do nothing.
SHOWING = frozenset(
    "brief cast debts diff help log moves odds recap replay sheet sql stats tables why".split()  # noqa: SIM905
)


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
    parsed: ParsedLine

    @property
    def appends(self) -> bool:
        return self.parsed.verb.appends


def parse_files(
    files: Sequence[SessionFile], known: Names, look_up: Lookup | None
) -> list[list[Line]]:
    """Each file's commands. Every line that cannot be parsed is reported at once."""
    problems: list[JournalError] = []
    parsed_files: list[list[Line]] = []
    introduced: set[str] = set()
    in_the_journal = cache(known)

    @cache
    def names(kind: Known) -> Collection[str]:
        return {*in_the_journal(kind), *(() if kind is Known.MOVE else introduced)}

    for file in files:
        parsed_files.append([])
        for number, raw, text in file.commands():
            if len(problems) >= MOST_PROBLEMS:
                break
            try:
                parsed = _parse(text, look_up, names)
            except UsageError as error:
                problems.append(located(error, f"{file.path}:{number}"))
                continue
            parsed_files[-1].append(Line(number, raw, parsed))
            name = loose(vars(parsed.verb).get("name", ""))
            if name and name not in introduced:
                introduced.add(name)
                names.cache_clear()
    if problems:
        message = f"{counted(len(problems), 'line')} cannot be read, so nothing was logged."
        raise ProblemsError.of(problems, message, "Mend the file, and run it again.")
    return parsed_files


def _parse(text: str, look_up: Lookup | None, names: Names) -> ParsedLine:
    if look_up is None and loose(text.split()[0]) in SHOWING:
        return ParsedLine(Verb(), text)
    parsed = parse_line(text, look_up or FILE_CATALOG.look_up, names)
    if not parsed.verb.fits_a_file():
        raise UsageError(
            f"`{parsed.verb.verb}` cannot stand in a session file so.", "Type it yourself."
        )
    if parsed.dry_run:
        raise UsageError("A line cannot have a dry run of its own.", "Use: run FILE --dry-run")
    return parsed
