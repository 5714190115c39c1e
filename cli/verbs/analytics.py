"""After play: figures, queries, and things to share. DuckDB is loaded only when needed."""

from pathlib import Path
from typing import Annotated

from cli.app import App
from cli.render.tables import draw_table
from cli.screen import Screen, Styled
from cli.verb import AFTER_PLAY, Action, Answer, OnlySession, OnlyWho, Query, saying
from journal import UsageError
from journal._errors import either
from journal._language import values
from journal._language.parser import Typed
from journal._language.syntax import Arg, Opt
from projections._analytics import REPORTS
from projections._outputs import as_csv, replacing

Csv = Annotated[bool, Opt("--csv", "Print CSV.")]


def _one_format(csv: bool, typed: Typed) -> None:
    if csv and typed.json:
        raise UsageError("--csv and --json do not go together.", "Choose one.")


class Stats(Query):
    """Show the campaign's figures.

    REPORT is overview (the default), sessions, rolls, moves, luck, spotlight, harm, corruption,
    advancement, debts or intimacy.
    """

    verb, group, example = "stats", AFTER_PLAY, "stats luck"
    report: Annotated[str, Arg("REPORT", values.choice("a report", *REPORTS))] = "overview"
    session: OnlySession = None
    who: OnlyWho = None
    csv: Annotated[bool, Opt("--csv", "Print the first part, or the --part, as CSV.")] = False
    part: Annotated[str | None, Opt("--part", "Only the part with this --json key.", "NAME")] = None

    def answer(self, app: App, typed: Typed) -> Answer:
        from projections._analytics.stats import stats

        _one_format(self.csv, typed)
        view = app.view(typed)
        app.journal.whole()
        view.check_session(self.session)
        every = stats(view, self.report, self.session, self.who and view.find(self.who).id)
        parts = [part for part in every if self.part in (None, part.name)]
        if not parts:
            raise UsageError(
                f"{self.report} has no such part.", f"Use {either(part.name for part in every)}."
            )

        def draw(screen: Screen) -> None:
            if self.csv:
                screen.out.write(as_csv(*parts[0].result, for_terminal=True))
            elif not any(part.result.rows for part in parts):
                screen.line("Nothing yet.")
            else:
                for number, part in enumerate(parts):
                    if number:
                        screen.line()
                    screen.line(Styled(part.title, "bold"))
                    if part.result.rows:
                        draw_table(screen, *part.result, part.bar)
                    else:
                        screen.line(part.none or "Nothing yet.")

        return Answer({part.name: part.result.as_json() for part in parts}, draw)


class Sql(Query):
    """Ask DuckDB one read-only question about the tables."""

    verb, group, example = "sql", AFTER_PLAY, 'sql "SELECT who, count(*) FROM rolls GROUP BY who"'
    query: Annotated[str, Arg("QUERY", values.sentence, rest=True)]
    csv: Csv = False

    def answer(self, app: App, typed: Typed) -> Answer:
        from projections._analytics.sandbox import run_sql

        _one_format(self.csv, typed)
        result = run_sql(app.view(typed), self.query)

        def draw(screen: Screen) -> None:
            if self.csv:
                screen.out.write(as_csv(*result, for_terminal=True))
            elif result.rows:
                draw_table(screen, *result)
            else:
                screen.line("No rows.")

        return Answer(result.as_json(), draw)


class Tables(Query):
    """List the SQL tables with their columns, or explain one."""

    verb, group, example = "tables", AFTER_PLAY, "tables rolls"
    table: Annotated[str | None, Arg("TABLE", values.name)] = None

    def answer(self, app: App, typed: Typed) -> Answer:
        from projections._analytics.tables import TABLES

        names = [values.choice("a table", *TABLES)(self.table)] if self.table else list(TABLES)

        def draw(screen: Screen) -> None:
            for name in names:
                table = TABLES[name]
                screen.hanging(Styled(f"{name}: ", "bold"), table.meaning, always=True)
                if self.table:
                    draw_table(screen, ["column", "type", "meaning"], table.columns)
                else:
                    screen.hanging("    ", ", ".join(c.name for c in table.columns), always=True)

        columns = {name: [column._asdict() for column in TABLES[name].columns] for name in names}
        return Answer(columns, draw)


class Recap(Query):
    """Tell a session in Markdown, for the group's chat or wiki: the latest, unless you say."""

    verb, group, example = "recap", AFTER_PLAY, "recap --session 1"
    session: OnlySession = None

    def answer(self, app: App, typed: Typed) -> Answer:
        from projections._recap import markdown, recap, sessions

        view = app.view(typed)
        view.check_session(self.session)
        wanted = self.session or view.state.sessions or None
        told = next(recap(view, *s) for s in sessions(view) if s[0][0].session == wanted)
        return saying(told | {"markdown": "\n".join(markdown(told))}, *markdown(told))


class Report(Action):
    """Write the campaign as one web page that opens offline."""

    verb, group, example = "report", AFTER_PLAY, "report --out city.html"
    out: Annotated[str, Opt("--out", "Where; report.html by default.", "FILE", values.sentence)] = (
        "report.html"
    )

    def act(self, app: App, typed: Typed) -> Answer:
        from projections._report.page import page

        html = page(app.view(typed))
        with replacing(Path(self.out)) as draft:
            draft.write_text(html, encoding="utf-8")
        warning = " It holds your secrets." if typed.mc else ""
        return saying({"files": [self.out]}, f"Wrote {self.out}. Open it in a browser.{warning}")
