"""After play: figures and queries. DuckDB is loaded only when needed."""

from typing import Any

import projections
from journal import UsageError
from journal.language.syntax import Arg, Opt, ParsedLine, verb
from journal.language.verbs.common import ONLY_SESSION, ONLY_WHO
from journal.text import values
from projections.analytics import read_report
from projections.conversation.answers import Answer
from projections.conversation.talk import Talk
from projections.text.tables import draw_table
from projections.text.writer import Styled, Writer


def _one_format(csv: bool, line: ParsedLine) -> None:
    if csv and line.json:
        raise UsageError("--csv and --json do not go together.", "Choose one.")


@verb(
    "stats luck",
    report=Arg("REPORT", read_report),
    session=ONLY_SESSION,
    who=ONLY_WHO,
    csv=Opt("--csv", "Print the first part, or the --part, as CSV."),
    part=Opt("--part", "Only the part with this --json key.", "NAME"),
)
def stats(talk: Talk, line: ParsedLine, csv: bool = False, **which: Any) -> Answer:
    """Show the campaign's figures.

    REPORT is overview (the default), sessions, rolls, moves, luck, spotlight, harm, corruption,
    advancement, debts, intimacy, cast or factions.
    """
    _one_format(csv, line)
    data = projections.stats(talk.campaign, mc=line.mc, **which)
    parts = list(data.values())

    def draw(out: Writer) -> None:
        if csv:
            out.out.write(parts[0].as_csv(for_terminal=True))
        elif not any(parts):
            out.line("Nothing yet.")
        else:
            for number, part in enumerate(parts):
                if number:
                    out.line()
                out.line(Styled(part.title, "bold"))
                draw_table(out, part.columns, part.cells(), part.bar, part.none)

    return Answer(data, draw)


@verb(
    'sql "SELECT who, count(*) FROM rolls GROUP BY who"',
    query=Arg("QUERY", values.sentence, rest=True),
    csv=Opt("--csv", "Print CSV."),
)
def sql(talk: Talk, line: ParsedLine, query: str, csv: bool = False) -> Answer:
    """Ask DuckDB one read-only question about the tables."""
    _one_format(csv, line)
    rows = projections.sql(talk.campaign, query, mc=line.mc)

    def draw(out: Writer) -> None:
        if csv:
            out.out.write(rows.as_csv(for_terminal=True))
        else:
            draw_table(out, rows.columns, rows.cells(), none="No rows.")

    return Answer(rows, draw)


@verb("tables rolls", table=Arg("TABLE", values.name))
def tables(talk: Talk, line: ParsedLine, table: str | None = None) -> Answer:
    """List the SQL tables with their columns, or explain one."""
    found = projections.tables(table=table)

    def draw(out: Writer) -> None:
        for name, columns in found.items():
            out.hanging(Styled(f"{name}: ", "bold"), columns.title, always=True)
            if table:
                draw_table(out, ["column", "type", "meaning"], columns.cells())
            else:
                out.hanging("    ", ", ".join(c["name"] for c in columns), always=True)

    return Answer(found, draw)
