"""Reading a sheet, at any point of the story."""

from typing import Annotated, Any

import projections
from cli.app import App
from cli.screen import Screen
from cli.verb import Answer, Anyone, Query, saying
from journal.domain.command import HISTORY, Who
from journal.domain.terms import shown, spelt
from journal.frontend.sheets import Change, Expect, by_character
from journal.language.parser import ParsedLine
from journal.language.syntax import Arg, Opt
from journal.text import values
from projections.text.sheets import draw_sheet
from projections.text.writer import Styled

Field = Annotated[str, Arg("FIELD", values.name)]


class ShowSheet(Query):
    """Show a character's sheet, or every PC's."""

    verb, example = "sheet", "sheet Ada"
    who: Anyone = None
    at: Annotated[values.EntryRef | None, Opt("--at", "After that entry.", "N", values.entry)] = (
        None
    )
    session: Annotated[
        int | None, Opt("--session", "At the end of that session.", "N", values.ordinal)
    ] = None
    as_logged: Annotated[
        bool, Opt("--as-logged", "As the table saw it then, without later corrections.")
    ] = False

    def answer(self, app: App, line: ParsedLine) -> Answer:
        campaign = app.campaign
        when: dict[str, Any] = {"at": self.at, "session": self.session, "as_logged": self.as_logged}
        if self.who:
            sheets = [projections.sheet(campaign, self.who, mc=line.mc, **when)]
        else:
            sheets = projections.sheets(campaign, mc=line.mc, **when)
        edition = campaign.edition

        def draw(screen: Screen) -> None:
            if self.at is not None or self.session:
                point = f"session {self.session}" if self.session else f"entry {self.at}"
                how = "as it was logged" if self.as_logged else "as now corrected"
                screen.line(Styled(f"After {point}, {how}:", "cyan"))
            for number, sheet in enumerate(sheets):
                if number:
                    screen.line()
                draw_sheet(screen, sheet, edition)
            if not sheets:
                screen.line("No PCs yet. Add one with: pc NAME wolf")

        return Answer(sheets[0] if self.who else sheets, draw)


class Diff(Query):
    """Show how the sheets changed from just after entry N to just after M, or to now."""

    verb, group, example = "diff", HISTORY, "diff 8 last"
    first: Annotated[values.EntryRef, Arg("N", values.entry)]
    second: Annotated[values.EntryRef | None, Arg("M", values.entry)] = None

    def answer(self, app: App, line: ParsedLine) -> Answer:
        changes = projections.diff(app.campaign, self.first, self.second, mc=line.mc)
        told = by_character([Change(**change) for change in changes], app.campaign.edition)

        def draw(screen: Screen) -> None:
            for who, text in told.items():
                screen.hanging(Styled(f"{who}: ", "bold"), text)
            if not changes:
                screen.line("No sheet differs.")

        return Answer(changes, draw)


class Why(Query):
    """List the entries behind a value on a sheet, with the running figure."""

    verb, group, example = "why", HISTORY, "why Ada harm"
    who: Who
    field: Field

    def answer(self, app: App, line: ParsedLine) -> Answer:
        from projections.text.tables import draw_table

        trail = projections.why(app.campaign, self.who, self.field, mc=line.mc)
        edition = app.campaign.edition
        rows = [
            [f"#{step['entry']}", spelt(shown(step["value"]), edition), step["text"]]
            for step in trail
        ]
        return Answer(trail, lambda screen: draw_table(screen, ["entry", self.field, "why"], rows))


class Check(Query, Expect):
    """Check a value on a sheet, and fail if it differs. It sees secrets.

    FIELD is a dotted path into `sheet --json`; a bare stat or Circle means that stat or rating.
    A list has commas and any order, and `none` is an empty list or a null.
    """

    verb, group, example = "expect", HISTORY, "expect Ada state active"

    def answer(self, app: App, line: ParsedLine) -> Answer:
        found = projections.expect(app.campaign, self.who, self.field, self.value, mc=line.mc)
        return saying(found, f"As expected: {found['who']}'s {self.field} is {self.value}.")
