"""`run`: logging session files in one transaction."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from cli import finding
from cli.app import App
from cli.render.receipts import draw_receipt
from cli.rerunning import first_new, known_as, sources, taken_from
from cli.screen import Screen
from cli.session_files import Line, read_files
from cli.verb import Answer, Query
from journal import JournalError, Receipt, RefusedError, StorageError, UsageError
from journal._errors import counted, located
from journal._history.desk import Draft
from journal._history.entry import Entry
from journal._history.markers import EntryInserted, FileAccepted, Marker
from journal._language.parser import Typed
from journal._rules.story import Init

_MOST_RECEIPTS = 300


def run_files(app: App, typed: Typed, paths: list[Path], start: int | None) -> Answer:
    """`start` is the line to run from whatever was taken before, or None for the new lines."""
    was_open = app.is_open
    files = read_files(paths, app.names)
    if not was_open and files[0] and isinstance(files[0][0].typed.verb, Init):
        _open_for_init(app, paths[0])

    def work() -> tuple[list[Receipt | Answer], list[Entry]]:
        before = app.journal.whole().history.head
        results = [
            result
            for path, lines in zip(paths, files, strict=True)
            for result in _run_file(app, typed, path, lines, start)
        ]
        return results, app.journal.whole().history.entries[before:]

    results, entries = app.journal.transact(work, dry_run=typed.dry_run)
    data = [result.as_json() for result in results if isinstance(result, Receipt)]
    return Answer(data, partial(_draw, results, entries))


def _open_for_init(app: App, path: Path) -> None:
    """A file that starts with `init` makes a journal, unless one is here or has already run it."""
    if location := finding.given(app.location):
        try:
            app.open(location, new=True)
        except RefusedError:
            app.open(location)
        return
    if location := finding.nearest():
        journal = app.open(location)
        if not Path(location).is_absolute():
            return
        if taken_from(journal.whole().history, known_as(path, journal.store.folder))[0]:
            return
    app.open(finding.DEFAULT, new=True)


def _run_file(
    app: App, typed: Typed, path: Path, lines: list[Line], start: int | None
) -> Iterator[Receipt | Answer]:
    journal = app.journal
    file = known_as(path, journal.store.folder)
    taken, checks = taken_from(journal.whole().history, file)
    if start is None:
        first = first_new(path, lines, taken, checks, journal.whole().history)
    else:
        first = sum(line.number < start for line in lines)
        # A campaign starts once, so running it all again passes over `init`.
        if taken and lines and not first and isinstance(lines[0].typed.verb, Init):
            first = 1
    if journal.store.is_new and not journal.story.history.entries and first:
        raise UsageError("A new journal starts with its `init` line.", "Leave out --from.")
    origins = sources(file, lines, first, None if start is None else taken)
    for index in range(first, len(lines)):
        line = lines[index].typed._replace(mc=lines[index].typed.mc or typed.mc)
        try:
            if isinstance(line.verb, Query):
                answer = line.verb.answer(app, line)
                yield answer._replace(data="passed") if line.verb.verb == "expect" else answer
            elif typed.json:  # JSON has no use for the sheets, which are large
                yield replace(journal.stage(line, origins[index]), _states=None)
            elif len(origins) <= _MOST_RECEIPTS:
                yield journal.stage(line, origins[index])
            else:
                journal.stage_untold(line, origins[index])
        except StorageError:
            raise
        except JournalError as error:
            error.message += " Nothing was logged."
            raise located(error, f"{path}:{lines[index].number}") from None
        if not typed.json:
            app.screen.progress(index + 1 - first, len(lines) - first)
    if -1 in origins:
        draft = Draft([(None, (FileAccepted(file=file),))])
        yield journal.stage_draft(draft, typed.line, origins[-1], mc=typed.mc)


def _draw(results: list[Receipt | Answer], entries: list[Entry], screen: Screen) -> None:
    passed = 0
    for result in results:
        if isinstance(result, Receipt):
            draw_receipt(screen, result)
        elif result.data == "passed":
            passed += 1
        else:
            result.draw(screen)
    if passed:
        screen.line(f"{counted(passed, 'check')} passed.")
    screen.line(_summary(entries))


def _summary(entries: list[Entry]) -> str:
    if not entries:
        return "No new lines to log. To log them all once more, add --again."
    span = "-".join(map(str, dict.fromkeys((entries[0].number, entries[-1].number))))
    logged = f"Logged {counted(len(entries), 'entry', 'entries')}: {span}"
    # A range would not take back `init`, or a correction to what came before the run.
    play = [e.number for e in entries if not isinstance(e.events[0], Marker | FileAccepted)]
    markers = [event for e in entries for event in e.events if isinstance(event, Marker)]
    reach = (marker.entry - isinstance(marker, EntryInserted) for marker in markers)
    if not play or play[0] == 1 or min(reach, default=play[0]) < play[0]:
        return logged
    return f"{logged}. To take them back: strike {play[0]}-{play[-1]}"
