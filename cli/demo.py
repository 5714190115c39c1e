"""`demo`: the sample campaign, in a journal that real play never lands in."""

import os
import tempfile
from itertools import count
from pathlib import Path

import projections
import sessions
from cli.app import App
from journal import Campaign, JournalError
from journal.text.matching import quote
from projections.conversation.answers import Answer
from projections.text.writer import Styled, Writer

_AUTHOR = "the demo"
_TOUR = (
    ("The end of the log", ["log --last 6"]),
    ("A sheet, rebuilt from the events", ["sheet Marisol"]),
    ("A slip, taken back", ["harm Marisol 2 meant for Teodor", "undo"]),
    ("The figures, from DuckDB", ["stats"]),
)
_NEXT = ("brief", "play", "replay --session 1", "stats spotlight", "report", "serve")


def show_off(app: App) -> Answer:
    path = _free_place()
    campaign = app.use(Campaign.blank(path, author=_AUTHOR))
    entries = len(campaign.run(*sorted(Path(sessions.__file__).parent.glob("*.session"))))

    def draw(screen: Writer) -> None:
        screen.line(f"Played the sample campaign, {entries} entries, into {path}.")
        for heading, lines in _TOUR:
            screen.line()
            screen.line(Styled(f"== {heading} ==", "bold"))
            for line in lines:
                screen.line(Styled(f"$ shadows {line}", "cyan"))
                app.carry_out(line)
        screen.line()
        screen.line(Styled("== What to try next ==", "bold"))
        screen.lines([f"cd {quote(str(path.parent))}", *(f"shadows {line}" for line in _NEXT)])
        screen.line("`serve` prints a link to each player's live page. Open one in a browser.")
        screen.line("For your own campaign, in another folder: shadows init TITLE")

    return Answer({"journal": str(path), "entries": entries}, draw)


def _free_place() -> Path:
    """Where the demo's journal can go. An earlier one is replaced unless someone added to it."""
    for number in count(1):
        folder = Path("shadows-demo" if number == 1 else f"shadows-demo-{number}")
        path = folder / "demo.shadows"
        try:
            if os.path.lexists(folder) and not folder.is_dir():
                continue
            folder.mkdir(exist_ok=True)
            journals = list(folder.glob("*.shadows"))
            if journals == [path] and _is_untouched(path):
                path.unlink()
            elif journals:
                continue
            if os.access(folder, os.W_OK):
                return path
        except OSError:  # this folder is read-only
            break
    return Path(tempfile.mkdtemp(prefix="shadows-demo-")) / "demo.shadows"


def _is_untouched(path: Path) -> bool:
    try:
        with Campaign.open(path) as campaign:
            return all(e["author"] == _AUTHOR for e in projections.log(campaign, all=True, mc=True))
    except JournalError:
        return False
