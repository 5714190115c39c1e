"""Reading a session file, and working out which of its lines the journal has not taken yet."""

import os
from pathlib import Path
from typing import NamedTuple

from cli.verb import Action, look_up
from journal import JournalError, RefusedError, UsageError
from journal._errors import MOST_PROBLEMS, ProblemsError, counted
from journal._history.entry import Source
from journal._history.history import History
from journal._language.parser import Typed, parse_line
from journal._language.text import read_text
from journal._language.words import quote, trim


class Line(NamedTuple):
    number: int
    raw: str
    typed: Typed

    @property
    def appends(self) -> bool:
        return self.typed.verb.appends


Taken = list[tuple[str, int | None]]  # raw lines that appended, each with its entry


def read_files(paths: list[Path]) -> list[list[Line]]:
    """Each file's commands. Every line that cannot be parsed is reported at once."""
    problems: list[JournalError] = []
    files: list[list[Line]] = []
    for path in paths:
        files.append([])
        for number, raw in enumerate(read_text(path).split("\n"), 1):
            if len(problems) < MOST_PROBLEMS and (text := trim(raw)) and not text.startswith("#"):
                try:
                    files[-1].append(Line(number, raw, _parse(text)))
                except JournalError as error:
                    problems.append(error.at(f"{path}:{number}"))
    if problems:
        message = f"{counted(len(problems), 'line')} cannot be read, so nothing was logged."
        raise ProblemsError.of(problems, message, "Mend the file, and run it again.")
    return files


def _parse(text: str) -> Typed:
    typed = parse_line(text, look_up)
    fields = vars(typed.verb)
    if isinstance(typed.verb, Action) or fields.get("follow") or fields.get("step"):
        raise UsageError(
            f"`{typed.verb.verb}` cannot stand in a session file so.", "Type it yourself."
        )
    if typed.dry_run:
        raise UsageError("A line cannot have a dry run of its own.", "Use: run FILE --dry-run")
    return typed


def known_as(path: Path, folder: Path) -> str:
    real = os.path.realpath(path)
    try:
        name = Path(os.path.relpath(real, folder)).as_posix()
    except ValueError:  # on another drive
        name = real
    return name.encode(errors="replace").decode()


def taken_from(history: History, file: str) -> tuple[Taken, int]:
    """The lines already taken, and how many lines that append nothing were run after them."""
    taken: Taken = []
    checks = 0
    for entry in history.entries:
        if (source := entry.header.source) and source.file == file:
            taken = taken if source.accepted is None else list(source.accepted)
            taken += [(source.raw, entry.number)] if source.raw else []
            checks = source.checks
    return taken, checks


def first_new(path: Path, lines: list[Line], taken: Taken, checks: int) -> int:
    """The index of the first line to run. It refuses if one already taken has changed."""
    appending = [index for index, line in enumerate(lines) if line.appends]
    for place, (raw, entry) in enumerate(taken):
        line = lines[appending[place]] if place < len(appending) else None
        if line is None or not _same(line.raw, raw):
            raise _changed(path, lines, line, entry, _resume_at(lines, appending, taken))
    start = appending[len(taken) - 1] + 1 if taken else 0
    while checks and start < len(lines) and not lines[start].appends:
        start, checks = start + 1, checks - 1
    return start


def _same(one: str, other: str) -> bool:
    return one == other or trim(one).split() == trim(other).split()


def _resume_at(lines: list[Line], appending: list[int], taken: Taken) -> int:
    """The best guess at the first new line: after the one that matches the last line taken."""
    matches = [n for n, index in enumerate(appending) if _same(lines[index].raw, taken[-1][0])]
    last = min(matches, key=lambda n: abs(n + 1 - len(taken)), default=len(taken) - 1)
    if last + 1 < len(appending):
        return lines[appending[last + 1]].number
    return lines[-1].number + 1 if lines else 1


def _changed(
    path: Path, lines: list[Line], line: Line | None, entry: int | None, resume: int
) -> RefusedError:
    logged = f"entry {entry}" if entry else "an earlier run"
    where = f"{path}:{line.number if line else lines[-1].number + 1 if lines else 1}"
    fix = f"amend {entry or 'N'} COMMAND" if line else f"strike {entry or 'N'}"
    return RefusedError(
        f"{where}: this line {'has changed' if line else 'is gone'} since {logged} took it.",
        f"Correct the journal ({fix}), then go on from the first new line: "
        f"run {quote(str(path))} --from {resume}. Or log the whole file once more with --again.",
    )


def sources(file: str, lines: list[Line], start: int, taken: Taken | None) -> dict[int, Source]:
    """The source for each line to be logged, by index. With `taken`, the lines before `start` are
    accepted as they stand; if no line follows them, the source at -1 says just that."""
    accepted = None
    if taken is not None:
        earlier = [line.raw for line in lines[:start] if line.appends]
        entries = [entry for _, entry in taken] + [None] * len(earlier)
        accepted = tuple(zip(earlier, entries, strict=False))
    indexes = [index for index in range(start, len(lines)) if lines[index].appends]
    checks = next((n for n, line in enumerate(reversed(lines)) if line.appends), len(lines))
    if not indexes and accepted is not None and list(accepted) != taken:
        return {-1: Source(file=file, line=0, raw="", checks=checks, accepted=accepted)}
    return {
        index: Source(
            file=file,
            line=lines[index].number,
            raw=lines[index].raw,
            checks=checks if index == indexes[-1] else 0,
            accepted=accepted if index == indexes[0] else None,
        )
        for index in indexes
    }
