"""Other ways to log: session files and spreadsheets."""

from functools import partial
from typing import Annotated, Literal

from cli.app import App
from cli.verb import Action, Answer, saying
from journal import UsageError
from journal.language.parser import ParsedLine
from journal.language.syntax import Arg, Opt
from journal.text import values
from journal.text.encodings import read_encoding
from projections.text.receipts import draw_receipt

Encoding = Annotated[
    str | None,
    Opt("--encoding", "If the text is not UTF-8; such as cp1250.", "NAME", read_encoding),
]


class Run(Action):
    """Log a session file, all or nothing. Run again, it logs only the new lines at its end."""

    verb, example, appends = "run", "run tonight.session", True
    files: Annotated[tuple[str, ...], Arg("FILE...", values.sentence, many=True)]
    again: Annotated[bool, Opt("--again", "Run every line, even those already taken.")] = False
    start: Annotated[
        int | None,
        Opt("--from", "Run from this line, and accept the file as it is.", "LINE", values.ordinal),
    ] = None
    encoding: Encoding = None

    def answer(self, app: App, line: ParsedLine) -> Answer:
        from cli.running import run_files
        from journal.frontend.files import SessionFile

        files = [file for typed in self.files for file in SessionFile.read(typed, self.encoding)]
        return run_files(app, line, files, self.again, self.start)


class Import(Action):
    """Bring in the cast or the Debts from a spreadsheet, as one entry.

    FILE is .xlsx, .ods, CSV or TSV.
    Cast columns: name, kind (pc or npc), playbook, circle, player, secret, state, and any field
    that `set` takes. Debt columns: debtor, creditor, count, reason, secret. What is already in the
    journal is passed over.
    """

    verb, example, appends = "import", "import cast cast.csv", True
    doing = "Importing"
    what: Annotated[
        Literal["cast", "debts"], Arg("cast|debts", values.choice("cast or debts", "cast", "debts"))
    ]
    file: Annotated[str, Arg("FILE", values.sentence, rest=True)]
    details: Annotated[bool, Opt("--details", "Keep the cast's other columns as details.")] = False
    secret: Annotated[bool, Opt("--secret", "Keep those details secret.", is_cautious=True)] = False
    sheet: Annotated[str | None, Opt("--sheet", "Which of a workbook's.", "NAME", values.name)] = (
        None
    )
    encoding: Encoding = None

    def answer(self, app: App, line: ParsedLine) -> Answer:
        cast = partial(app.campaign.import_cast, details=self.details, secret=self.secret)
        if self.what == "debts" and (self.details or self.secret):
            raise UsageError(
                "--details and --secret are for the cast.", "Give Debts a secret column."
            )
        bring_in = cast if self.what == "cast" else partial(app.campaign.import_debts)
        imported = bring_in(
            self.file, sheet=self.sheet, encoding=self.encoding, dry_run=line.dry_run, mc=line.mc
        )
        if receipt := imported.receipt:
            return Answer(imported.as_json(), lambda screen: draw_receipt(screen, receipt))
        return saying(imported.as_json(), *imported.notices)


class Demo(Action):
    """Play the sample campaign into a folder of its own, and show it off."""

    verb, example = "demo", "demo"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        from cli.demo import demo

        self.only_from_the_shell(app)
        return demo(app)
