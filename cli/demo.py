"""`demo`: the sample campaign, in a journal that real play never lands in."""

import os
import tempfile
from itertools import count
from pathlib import Path

import sessions
from cli.app import App
from cli.running import run_files
from cli.screen import Screen, Styled
from cli.verb import Answer, look_up
from journal import JournalError
from journal._language.parser import parse_line
from journal._language.words import quote

_AUTHOR = "the demo"
_TOUR = (
    ("The end of the log", ["log --last 6"]),
    ("A sheet, rebuilt from the events", ["sheet Marisol"]),
    ("A slip, taken back", ["harm Marisol 2 meant for Teodor", "undo"]),
    ("The figures, from DuckDB", ["stats"]),
)
_NEXT = ("brief", "play", "replay --session 1", "stats spotlight", "report")


def demo(app: App) -> Answer:
    path = _free_place(app)
    app.open(str(path), new=True, author=_AUTHOR)
    files = sorted(Path(sessions.__file__).parent.glob("*.session"))
    run_files(app, parse_line("demo", look_up), files, None)
    entries = app.journal.story.history.head

    def draw(screen: Screen) -> None:
        screen.line(f"Played the sample campaign, {entries} entries, into {path}.")
        for heading, lines in _TOUR:
            screen.line()
            screen.line(Styled(f"== {heading} ==", "bold"))
            for line in lines:
                screen.line(Styled(f"$ shadows {line}", "cyan"))
                app.execute(parse_line(line, look_up))
        screen.line()
        screen.line(Styled("== What to try next ==", "bold"))
        screen.lines([f"cd {quote(str(path.parent))}", *(f"shadows {line}" for line in _NEXT)])
        screen.line("For your own campaign, in another folder: shadows init TITLE")

    return Answer({"journal": str(path), "entries": entries}, draw)


def _free_place(app: App) -> Path:
    """Where the demo's journal can go. An earlier one is replaced unless someone added to it."""
    for number in count(1):
        folder = Path("shadows-demo" if number == 1 else f"shadows-demo-{number}")
        path = folder / "demo.shadows"
        try:
            if os.path.lexists(folder) and not folder.is_dir():
                continue
            folder.mkdir(exist_ok=True)
            journals = list(folder.glob("*.shadows"))
            if journals == [path] and _is_untouched(app, path):
                path.unlink()
            elif journals:
                continue
            if os.access(folder, os.W_OK):
                return path
        except OSError:  # this folder is read-only
            break
    return Path(tempfile.mkdtemp(prefix="shadows-demo-")) / "demo.shadows"


def _is_untouched(app: App, path: Path) -> bool:
    try:
        return all(e.header.author == _AUTHOR for e in app.open(str(path)).whole().history.entries)
    except JournalError:
        return False
    finally:
        app.close()
