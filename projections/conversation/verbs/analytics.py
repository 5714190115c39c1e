"""After play: figures and queries. DuckDB is loaded only when needed."""

from contextlib import suppress
from typing import Any

import projections
from journal import NotAllowedError, UsageError
from journal.domain.names import UnknownNameError
from journal.language.syntax import Arg, Opt, ParsedLine, verb
from journal.language.verbs.common import ONLY_SESSION, ONLY_WHO
from journal.text import values
from journal.text.matching import loose
from journal.text.wording import did_you_mean, either
from projections.analytics import REPORTS, own_reports, report_key
from projections.conversation.answers import Answer
from projections.conversation.talk import Talk
from projections.text.figures import draw_parts, luckiest_in_words
from projections.text.night import draw_night
from projections.text.tables import draw_table
from projections.text.writer import Styled, Writer


def _read_session(word: str) -> int | str:
    return "last" if loose(word) in ("last", "latest", "tonight") else values.session(word)


def _one_format(csv: bool, line: ParsedLine) -> None:
    if csv and line.json:
        raise UsageError("--csv and --json do not go together.", "Choose one.")


@verb(
    "stats luck",
    report=Arg("REPORT", values.name),
    session=ONLY_SESSION._replace(
        help="Count only this session. `last` is the latest.", read=_read_session
    ),
    who=ONLY_WHO,
    csv=Opt("--csv", "Print the first part, or the --part, as CSV."),
    part=Opt("--part", "Show only this part, as --json names it.", "NAME"),
)
def stats(
    talk: Talk, line: ParsedLine, report: str = "overview", csv: bool = False, **which: Any
) -> Answer:
    """Show the campaign's figures.

    REPORT is overview (the default), night, records, trends, sessions, rolls, moves, luck,
    spotlight, harm, corruption, advancement, debts, intimacy, cast or factions. It may also be one
    of your own: `stats NAME` runs queries/NAME.sql, beside the journal.
    """
    _one_format(csv, line)
    key = report_key(report)
    if key not in REPORTS:
        is_own = talk.player is None and key in own_reports(talk.campaign)
        if not (is_own or csv) and which.keys() <= {"session"} and "last" not in which.values():
            with suppress(UnknownNameError):  # `stats Ada` asks for her sheet
                sheet: Answer = talk.verbs.look_up("sheet").target(talk, line, who=report, **which)
                return sheet
        if talk.player is not None:  # as with `sql`, which can keep a server busy
            raise NotAllowedError(
                f"{values.quoted(report)} is no report of ours, and only the MC can run others.",
                f"{did_you_mean(key, REPORTS)}Use {either(REPORTS)}.",
            )
    data = projections.stats(talk.campaign, report, mc=line.mc, **which)
    parts = list(data.values())

    def draw(out: Writer) -> None:
        if csv:
            out.out.write(parts[0].as_csv(for_terminal=True))
            return
        if key == "night" and not which.get("part"):
            draw_night(out, data)
        else:
            draw_parts(out, parts, "Nothing yet." if key in REPORTS else "No rows.")
        if key == "luck" and (summary := luckiest_in_words(data.get("pcs", ()))):
            out.line()
            out.hanging("", summary, always=True)
        for notice in data.notices if talk.player is None else ():
            out.hanging("", notice, "cyan")

    return Answer(data, draw)


@verb(
    'sql "SELECT who, count(*) FROM rolls GROUP BY who"',
    query=Arg("QUERY", values.sentence, rest=True),
    csv=Opt("--csv", "Print CSV."),
)
def sql(talk: Talk, line: ParsedLine, query: str, csv: bool = False) -> Answer:
    """Ask a question of your own about the campaign, in SQL."""
    _one_format(csv, line)
    rows = projections.sql(talk.campaign, query, mc=line.mc)

    def draw(out: Writer) -> None:
        if csv:
            out.out.write(rows.as_csv(for_terminal=True))
        else:
            draw_table(out, rows.columns, rows.cells(), rows.natural_bar, "No rows.")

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
