"""Working out which of a session file's lines the journal has not taken yet."""

from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path, PurePath

from journal.errors import RefusedError
from journal.files.session_files import Line
from journal.history.entry import Source
from journal.history.history import History
from journal.language.words import trim
from journal.text.erased import blank, could_have_been, could_have_said, is_blank
from journal.text.matching import quote
from journal.text.paths import relative_name

Taken = list[tuple[str, int | None]]  # raw lines that appended, each with its entry


def known_as(path: Path, folder: Path, history: History) -> str:
    """The file's name in the journal. Some systems let one file be spelt in several ways."""
    name = relative_name(path, folder)
    known = {entry.header.source.file: None for entry in history.since(0) if entry.header.source}
    for other in () if name in known else known:
        with suppress(OSError):
            if path.samefile(folder / other):
                return other
    return name


def taken_from(history: History, file: str) -> tuple[Taken, int]:
    """The lines already taken, and how many lines that append nothing were run after them."""
    taken: Taken = []
    checks = 0
    for entry in history.since(0):
        if (source := entry.header.source) and source.file == file:
            taken = taken if source.accepted is None else list(source.accepted)
            taken += [(source.raw, entry.number)] if source.raw else []
            checks = source.checks
    return taken, checks


def erased_as(name: str, lines: list[Line], history: History) -> str | None:
    """The name under which this file was run before some of its words were erased. It has since
    been moved or renamed, or the words were in its name."""
    for file in {source.file: None for e in history.since(0) if (source := e.header.source)}:
        is_renamed = could_have_said(PurePath(file).name, PurePath(name).name)
        taken = taken_from(history, file)[0]
        erased = sum(is_blank(raw) for raw, _ in taken)
        if not (erased or is_renamed or could_have_said(file, name)):
            continue
        known = {_words(line.raw) for line in with_erased_lines(lines, taken)[0]}
        found = sum(_words(raw) in known for raw, _ in taken)
        is_named_alike = is_renamed or PurePath(file).name == PurePath(name).name
        if 2 * found > len(taken) if is_named_alike else erased < found == len(taken):
            return file
    return None


def with_erased_lines(lines: list[Line], taken: Taken) -> tuple[list[Line], dict[int, int | None]]:
    """The lines as the journal has them. It keeps only the verb and the length of one whose words
    were erased, and knows it by those and by its place. Gives the entry of each, by its index."""
    if not any(is_blank(raw) for raw, _ in taken):
        return lines, {}
    lines, found = list(lines), {}
    appending = [index for index, line in enumerate(lines) if line.appends]
    for edit, first, last, start, end in _edits(taken, [lines[at].raw for at in appending]):
        for raw, entry in taken[first:last] if edit == "replace" else ():
            fits = (
                at for at in range(start, end) if could_have_been(raw, lines[appending[at]].raw)
            )
            if (at := next(fits, None)) is not None:
                index, start = appending[at], at + 1
                lines[index], found[index] = lines[index]._replace(raw=raw), entry
    return lines, found


def first_new(path: Path, lines: list[Line], taken: Taken, checks: int, history: History) -> int:
    """The index of the first line to run. It refuses if one already taken has changed."""
    appending = [index for index, line in enumerate(lines) if line.appends]
    now = [_words(lines[index].raw) for index in appending[: len(taken)]]
    if now != [_words(raw) for raw, _ in taken]:
        raise _changed(path, lines, taken, history)
    start = appending[len(taken) - 1] + 1 if taken else 0
    while checks and start < len(lines) and not lines[start].appends:
        start, checks = start + 1, checks - 1
    return start


def _words(raw: str) -> tuple[str, ...]:
    return tuple(trim(raw).split())


def _without_words(raw: str) -> str:
    return raw if is_blank(raw) else blank(raw, "")


def _edits(taken: Taken, raws: list[str]) -> Sequence[tuple[str, int, int, int, int]]:
    before, after = [_words(raw) for raw, _ in taken], list(map(_words, raws))
    return SequenceMatcher(None, before, after).get_opcodes()


def _changed(path: Path, lines: list[Line], taken: Taken, history: History) -> RefusedError:
    logging = [line for line in lines if line.appends]
    numbers = [*(line.number for line in logging), lines[-1].number + 1 if lines else 1]
    edits = _edits(taken, [line.raw for line in logging])
    edit, was, _, now, _ = next(edit for edit in edits if edit[0] != "equal")
    _, first, last, start, end = edits[-1]
    resume = numbers[min(end, start + last - first)]
    entry = taken[was][1]
    logged = f"entry {entry}" if entry else "an earlier run"
    problem, fix = {
        "replace": (f"this line has changed since {logged} took it", "amend {} COMMAND"),
        "insert": (f"this line is new, and comes before what {logged} took", "insert {} COMMAND"),
        "delete": (f"the line that {logged} took is gone from here", "strike {}"),
    }[edit]
    way_on = f"Correct the journal ({fix.format(entry or 'N')}), then go on from the first new line"
    if entry and history.is_slot(entry) and not history.events(entry):
        way_on = "That entry was taken back. To go on from there"
        resume = resume if edit == "delete" else numbers[now]
    return RefusedError(
        f"{path}:{numbers[now]}: {problem}.",
        f"{way_on}: run {quote(str(path))} --from {resume}. "
        "Or log the whole file once more with --again.",
    )


def sources(file: str, lines: list[Line], start: int, taken: Taken | None) -> dict[int, Source]:
    """The source for each line to be logged, by index. With `taken`, the lines before `start` are
    accepted as they stand; if no line follows them, the source at -1 says just that."""
    accepted = None
    if taken is not None:
        earlier = [line.raw for line in lines[:start] if line.appends]
        entries = {
            new: taken[old][1]
            for _, first, last, start_now, end_now in _edits(taken, earlier)
            for old, new in zip(range(first, last), range(start_now, end_now), strict=False)
        }
        # One that was edited after its erasure may still hold the words.
        erased = {entry for raw, entry in taken if entry and is_blank(raw)}
        accepted = tuple(
            (_without_words(raw) if entries.get(place) in erased else raw, entries.get(place))
            for place, raw in enumerate(earlier)
        )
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
