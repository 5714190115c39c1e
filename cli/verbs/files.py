"""Other ways to log: session files, spreadsheets and notes."""

from functools import partial
from pathlib import Path
from typing import Any

from cli import locating
from cli.app import App
from cli.verbs import action, only_from_the_shell
from journal import Campaign, Receipt, RefusedError, UsageError
from journal.frontend.files import Audience, SessionFile, Transcript, has_run
from journal.language.syntax import Arg, Opt, ParsedLine
from journal.text import values
from journal.text.files import read_encoding
from journal.text.wording import counted
from projections.conversation.answers import Answer, saying
from projections.text.receipts import draw_receipt
from projections.text.writer import Writer

_MOST_RECEIPTS = 300
_ENCODING = Opt(
    "--encoding",
    "Name the encoding of a file that is not UTF-8, such as cp1250.",
    "NAME",
    read_encoding,
)


@action(
    "run tonight.session",
    appends=True,
    patterns=Arg("FILE...", values.sentence, many=True),
    again=Opt("--again", "Run every line, even those already taken."),
    start=Opt(
        "--from", "Run from this line, and accept the file as it is.", "LINE", values.ordinal
    ),
    encoding=_ENCODING,
)
def run(
    app: App, line: ParsedLine, patterns: tuple[str, ...], encoding: str | None = None, **how: Any
) -> Answer:
    """Log a session file, all or nothing. Run again, it logs only the new lines at its end."""
    files = [file for pattern in patterns for file in SessionFile.read(pattern, encoding)]
    if not app.is_open and files[0].starts_a_campaign():
        _open_for_init(app, files[0].path)
    audience = _RunAudience(app, line.json)
    transcript = app.campaign.run(
        *files, dry_run=line.dry_run, mc=line.mc, audience=audience, **how
    )
    return Answer([receipt.as_json() for receipt in transcript], partial(_draw, transcript))


# The options that each kind of import takes.
_IMPORTS = {
    "cast": {"details", "secret", "sheet", "encoding"},
    "debts": {"sheet", "encoding"},
    "notes": {"public", "prune", "again", "encoding"},
}


@action(
    "import cast cast.csv",
    appends=True,
    what=Arg("cast|debts|notes", values.choice("cast, debts or notes", *_IMPORTS)),
    file=Arg("FILE", values.sentence, rest=True),
    details=Opt("--details", "Keep the cast's other columns as details."),
    secret=Opt("--secret", "Keep those details secret.", is_cautious=True),
    sheet=Opt("--sheet", "Read this sheet of the workbook.", "NAME", values.name),
    public=Opt("--public", "Let the players see those notes."),
    prune=Opt("--prune", "Drop the notes whose files are gone from the folder."),
    again=Opt("--again", "Take a note even though words were erased from it."),
    encoding=_ENCODING,
)
def import_(app: App, line: ParsedLine, what: str, file: str, **how: Any) -> Answer:
    """Bring in the cast or the Debts from a spreadsheet, or your notes, as one entry.

    For the cast or the Debts, FILE is .xlsx, .ods, CSV or TSV.
    Cast columns: name, kind (pc, npc, faction or place), playbook, circle, faction, player, secret,
    state, gear, assets, scars, and any field that `set` takes. Debt columns: debtor, creditor,
    count, reason, secret. What is already in the journal is passed over.

    For notes, FILE is Markdown or text, or a folder of such files. They are secret unless you add
    --public. Importing them again brings in only what has changed.
    """
    if what == "debts" and how.keys() & {"details", "secret"}:
        raise UsageError("--details and --secret are for the cast.", "Give Debts a secret column.")
    if what == "notes" and "public" not in how:
        how.pop("secret", None)  # as they are anyway
    if stray := how.keys() - _IMPORTS[what]:
        raise UsageError(f"--{min(stray)} does not go with that import.", "See: help import")
    bring_in = getattr(app.campaign, f"import_{what}")
    with app.screen.working("Importing"):
        imported = bring_in(file, dry_run=line.dry_run, mc=line.mc, **how)
    if receipt := imported.receipt:
        return Answer(imported.as_json(), lambda out: draw_receipt(out, receipt))
    return saying(imported.as_json(), *imported.notices)


@action("demo")
def demo(app: App, line: ParsedLine) -> Answer:
    """Play the sample campaign into a folder of its own, and show it off."""
    from cli.demo import show_off

    only_from_the_shell(app, "demo")
    return show_off(app)


class _RunAudience(Audience):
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
