"""After play: figures, queries, and things to share. DuckDB is loaded only when needed."""

from typing import Annotated

import projections
from cli.app import App
from cli.screen import Screen
from cli.verb import AFTER_PLAY, Action, Answer, OnlySession, OnlyWho, Query, saying
from journal import UsageError
from journal.language.parser import ParsedLine
from journal.language.syntax import Arg, Known, Opt
from journal.text import values
from projections.analytics import read_report
from projections.text.tables import draw_table
from projections.text.writer import Styled

Csv = Annotated[bool, Opt("--csv", "Print CSV.")]


def _one_format(csv: bool, line: ParsedLine) -> None:
    if csv and line.json:
        raise UsageError("--csv and --json do not go together.", "Choose one.")


class Stats(Query):
    """Show the campaign's figures.

    REPORT is overview (the default), sessions, rolls, moves, luck, spotlight, harm, corruption,
    advancement, debts, intimacy, cast or factions.
    """

    verb, group, example = "stats", AFTER_PLAY, "stats luck"
    report: Annotated[str, Arg("REPORT", read_report)] = "overview"
    session: OnlySession = None
    who: OnlyWho = None
    csv: Annotated[bool, Opt("--csv", "Print the first part, or the --part, as CSV.")] = False
    part: Annotated[str | None, Opt("--part", "Only the part with this --json key.", "NAME")] = None

    def answer(self, app: App, line: ParsedLine) -> Answer:
        _one_format(self.csv, line)
        data = projections.stats(
            app.campaign,
            self.report,
            session=self.session,
            who=self.who,
            part=self.part,
            mc=line.mc,
        )
        parts = list(data.values())

        def draw(screen: Screen) -> None:
            if self.csv:
                screen.out.write(parts[0].as_csv(for_terminal=True))
            elif not any(parts):
                screen.line("Nothing yet.")
            else:
                for number, part in enumerate(parts):
                    if number:
                        screen.line()
                    screen.line(Styled(part.title, "bold"))
                    if part:
                        draw_table(screen, part.columns, part.cells(), part.bar)
                    else:
                        screen.line(part.none or "Nothing yet.")

        return Answer(data, draw)


class Sql(Query):
    """Ask DuckDB one read-only question about the tables."""

    verb, group, example = "sql", AFTER_PLAY, 'sql "SELECT who, count(*) FROM rolls GROUP BY who"'
    query: Annotated[str, Arg("QUERY", values.sentence, rest=True)]
    csv: Csv = False

    def answer(self, app: App, line: ParsedLine) -> Answer:
        _one_format(self.csv, line)
        rows = projections.sql(app.campaign, self.query, mc=line.mc)

        def draw(screen: Screen) -> None:
            if self.csv:
                screen.out.write(rows.as_csv(for_terminal=True))
            elif rows:
                draw_table(screen, rows.columns, rows.cells())
            else:
                screen.line("No rows.")

        return Answer(rows, draw)


class Tables(Query):
    """List the SQL tables with their columns, or explain one."""

    verb, group, example = "tables", AFTER_PLAY, "tables rolls"
    table: Annotated[str | None, Arg("TABLE", values.name)] = None

    def answer(self, app: App, line: ParsedLine) -> Answer:
        tables = projections.tables(table=self.table)

        def draw(screen: Screen) -> None:
            for name, columns in tables.items():
                screen.hanging(Styled(f"{name}: ", "bold"), columns.title, always=True)
                if self.table:
                    draw_table(screen, ["column", "type", "meaning"], columns.cells())
                else:
                    screen.hanging("    ", ", ".join(c["name"] for c in columns), always=True)

        return Answer(tables, draw)


class Recap(Query):
    """Tell a session in Markdown, for the group's chat or wiki: the latest, unless you say."""

    verb, group, example = "recap", AFTER_PLAY, "recap --session 1"
    session: OnlySession = None
    who: Annotated[
        str | None,
        Opt("--who", "One PC's part, with their Debts.", "WHO", values.name, names=Known.PC),
    ] = None
    chat: Annotated[bool, Opt("--chat", "In messages of at most 2,000 characters.")] = False

    def answer(self, app: App, line: ParsedLine) -> Answer:
        campaign, session, who = app.campaign, self.session, self.who
        if not self.chat:
            told = projections.recap(campaign, session=session, who=who, mc=line.mc)
            return saying(told, *told["markdown"].split("\n"))
        messages = projections.recap_messages(campaign, session=session, who=who, mc=line.mc)
        lines: list[str] = []
        for number, message in enumerate(messages, 1):
            lines += [f"----- Message {number} of {len(messages)} -----", *message.split("\n"), ""]
        return saying(messages, *lines[:-1])


class Report(Action):
    """Write the campaign as one web page that opens offline."""

    verb, group, example = "report", AFTER_PLAY, "report --out city.html"
    doing = "Writing the report"
    out: Annotated[str, Opt("--out", "Where; report.html by default.", "FILE", values.sentence)] = (
        "report.html"
    )

    def answer(self, app: App, line: ParsedLine) -> Answer:
        written = projections.write_report(app.campaign, self.out, mc=line.mc)
        warning = " It holds your secrets." if line.mc else ""
        return saying(written, f"Wrote {self.out}. Open it in a browser.{warning}")
