"""Other ways to log: session files and spreadsheets."""

from typing import Any

from cli.app import App
from cli.verbs import action, only_from_the_shell
from journal import UsageError
from journal.language.syntax import Arg, Opt, ParsedLine
from journal.text import values
from journal.text.encodings import read_encoding
from projections.conversation.answers import Answer, saying
from projections.text.receipts import draw_receipt

_ENCODING = Opt("--encoding", "If the text is not UTF-8; such as cp1250.", "NAME", read_encoding)


@action(
    "run tonight.session",
    appends=True,
    files=Arg("FILE...", values.sentence, many=True),
    again=Opt("--again", "Run every line, even those already taken."),
    start=Opt(
        "--from", "Run from this line, and accept the file as it is.", "LINE", values.ordinal
    ),
    encoding=_ENCODING,
)
def run(
    app: App, line: ParsedLine, files: tuple[str, ...], encoding: str | None = None, **how: Any
) -> Answer:
    """Log a session file, all or nothing. Run again, it logs only the new lines at its end."""
    from cli.running import run_files

    return run_files(app, line, files, encoding, **how)


@action(
    "import cast cast.csv",
    appends=True,
    what=Arg("cast|debts", values.choice("cast or debts", "cast", "debts")),
    file=Arg("FILE", values.sentence, rest=True),
    details=Opt("--details", "Keep the cast's other columns as details."),
    secret=Opt("--secret", "Keep those details secret.", is_cautious=True),
    sheet=Opt("--sheet", "Which of a workbook's.", "NAME", values.name),
    encoding=_ENCODING,
)
def import_(app: App, line: ParsedLine, what: str, file: str, **how: Any) -> Answer:
    """Bring in the cast or the Debts from a spreadsheet, as one entry.

    FILE is .xlsx, .ods, CSV or TSV.
    Cast columns: name, kind (pc or npc), playbook, circle, player, secret, state, and any field
    that `set` takes. Debt columns: debtor, creditor, count, reason, secret. What is already in the
    journal is passed over.
    """
    if what == "debts" and how.keys() & {"details", "secret"}:
        raise UsageError("--details and --secret are for the cast.", "Give Debts a secret column.")
    bring_in = app.campaign.import_cast if what == "cast" else app.campaign.import_debts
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
