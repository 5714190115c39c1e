"""`run` at a terminal: which journal it goes to, and what is shown of it."""

from functools import partial
from pathlib import Path
from typing import Any

from cli import locating
from cli.app import App
from journal import Campaign, Receipt, RefusedError
from journal.errors import counted
from journal.frontend.files import Audience, SessionFile, Transcript, has_run
from journal.language.syntax import ParsedLine
from projections.conversation.answers import Answer
from projections.text.receipts import draw_receipt
from projections.text.writer import Writer

_MOST_RECEIPTS = 300


class _Terminal(Audience):
    def __init__(self, app: App, as_json: bool) -> None:
        self._app, self._as_json = app, as_json
        self.verbs = app.verbs

    def wants_receipts(self, entries: int) -> bool:
        return self._as_json or entries <= _MOST_RECEIPTS

    def show(self, line: ParsedLine) -> Answer | None:
        return self._app.show(line)

    def progress(self, done: int, total: int) -> None:
        if not self._as_json:
            self._app.screen.progress(done, total)


def run_files(
    app: App, line: ParsedLine, patterns: tuple[str, ...], encoding: str | None, **how: Any
) -> Answer:
    files = [file for pattern in patterns for file in SessionFile.read(pattern, encoding)]
    if not app.is_open and files[0].starts_a_campaign():
        _open_for_init(app, files[0].path)
    audience = _Terminal(app, line.json)
    transcript = app.campaign.run(
        *files, dry_run=line.dry_run, mc=line.mc, audience=audience, **how
    )
    return Answer([receipt.as_json() for receipt in transcript], partial(_draw, transcript))


def _open_for_init(app: App, path: Path) -> None:
    """A file that starts with `init` makes a journal, unless one is here or has already run it."""
    if location := locating.given(app.location):
        try:
            app.use(Campaign.blank(location))
        except RefusedError:
            app.use(Campaign.open(location))
        return
    if location := locating.nearest():
        campaign = app.use(Campaign.open(location))
        if not Path(location).is_absolute() or has_run(campaign, path):
            return
    app.use(Campaign.blank(locating.DEFAULT))


def _draw(transcript: Transcript, screen: Writer) -> None:
    for shown in transcript.shown:
        if isinstance(shown, Receipt):
            draw_receipt(screen, shown)
        else:
            shown.draw(screen)
    for notice in transcript.notices:
        screen.hanging("", notice, "cyan")
    if transcript.checks:
        screen.line(f"{counted(transcript.checks, 'check')} passed.")
    screen.line(transcript.summary)
