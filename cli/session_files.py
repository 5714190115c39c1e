"""Reading a session file."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cli.verb import Action, look_up
from journal import JournalError, UsageError
from journal._errors import MOST_PROBLEMS, ProblemsError, counted, located
from journal._language.parser import Names, Typed, parse_line
from journal._language.syntax import PEOPLE
from journal._language.text import loose, read_text
from journal._language.words import trim


class Line(NamedTuple):
    number: int
    raw: str
    typed: Typed

    @property
    def appends(self) -> bool:
        return self.typed.verb.appends


def read_files(paths: list[Path], known: Names) -> list[list[Line]]:
    """Each file's commands. Every line that cannot be parsed is reported at once."""
    problems: list[JournalError] = []
    files: list[list[Line]] = []
    introduced: set[str] = set()
    in_the_journal = cache(known)

    @cache
    def names(label: str) -> Collection[str]:
        return {*in_the_journal(label), *(introduced if label in (*PEOPLE, "CLOCK") else ())}

    for path in paths:
        files.append([])
        for number, raw in enumerate(read_text(path).split("\n"), 1):
            text = trim(raw)
            if len(problems) >= MOST_PROBLEMS or not text or text.startswith("#"):
                continue
            try:
                typed = _parse(text, names)
            except JournalError as error:
                problems.append(located(error, f"{path}:{number}"))
                continue
            files[-1].append(Line(number, raw, typed))
            name = loose(vars(typed.verb).get("name", ""))
            if name and name not in introduced:
                introduced.add(name)
                names.cache_clear()
    if problems:
        message = f"{counted(len(problems), 'line')} cannot be read, so nothing was logged."
        raise ProblemsError.of(problems, message, "Mend the file, and run it again.")
    return files


def _parse(text: str, names: Names) -> Typed:
    typed = parse_line(text, look_up, names)
    fields = vars(typed.verb)
    if isinstance(typed.verb, Action) or fields.get("follow") or fields.get("step"):
        raise UsageError(
            f"`{typed.verb.verb}` cannot stand in a session file so.", "Type it yourself."
        )
    if typed.dry_run:
        raise UsageError("A line cannot have a dry run of its own.", "Use: run FILE --dry-run")
    return typed
