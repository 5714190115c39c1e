"""Reading a sheet, at any point of the story."""

from typing import Annotated

from cli.app import App
from cli.render.sheets import draw_sheet
from cli.screen import Screen, Styled
from cli.verb import Answer, Anyone, Query, saying
from journal._history.corrections import HISTORY
from journal._language import values
from journal._language.parser import Typed
from journal._language.syntax import Arg, Opt
from journal._rules.command import Who
from journal._rules.overrides import shown
from journal._rules.terms import spelt
from projections._sheets import sheet_of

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

    def answer(self, app: App, typed: Typed) -> Answer:
        view = app.view(typed)
        state = view.at(self.at, self.session, as_logged=self.as_logged)
        cast = [view.find(self.who, state)] if self.who else state.pcs()
        sheets = [sheet_of(state, character) for character in cast]

        def draw(screen: Screen) -> None:
            if self.at is not None or self.session:
                when = f"session {self.session}" if self.session else f"entry {self.at}"
                how = "as it was logged" if self.as_logged else "as now corrected"
                screen.line(Styled(f"After {when}, {how}:", "cyan"))
            for number, sheet in enumerate(sheets):
                if number:
                    screen.line()
                draw_sheet(screen, sheet, state.edition)
            if not sheets:
                screen.line("No PCs yet. Add one with: pc NAME --playbook wolf")

        return Answer(sheets[0] if self.who else sheets, draw)


class Diff(Query):
    """Show how the sheets changed from just after entry N to just after M, or to now."""

    verb, group, example = "diff", HISTORY, "diff 8 last"
    first: Annotated[values.EntryRef, Arg("N", values.entry)]
    second: Annotated[values.EntryRef | None, Arg("M", values.entry)] = None

    def answer(self, app: App, typed: Typed) -> Answer:
        from projections._changes import by_character, changes_between

        view = app.view(typed)
        changes = changes_between(view.at(self.first), view.at(self.second))

        def draw(screen: Screen) -> None:
            for who, text in by_character(changes, view.state.edition).items():
                screen.hanging(Styled(f"{who}: ", "bold"), text)
            if not changes:
                screen.line("No sheet differs.")

        return Answer([change._asdict() for change in changes], draw)


class Why(Query):
    """List the entries behind a value on a sheet, with the running figure."""

    verb, group, example = "why", HISTORY, "why Ada harm"
    who: Who
    field: Field

    def answer(self, app: App, typed: Typed) -> Answer:
        from cli.render.tables import draw_table
        from projections._changes import why

        view = app.view(typed)
        trail = why(view, view.find(self.who).id, self.field)
        rows = [
            [f"#{step['entry']}", spelt(shown(step["value"]), view.state.edition), step["text"]]
            for step in trail
        ]
        return Answer(trail, lambda screen: draw_table(screen, ["entry", self.field, "why"], rows))


class Expect(Query):
    """Check a value on a sheet, and fail if it differs. It sees secrets.

    FIELD is a dotted path into `sheet --json`; a bare stat or Circle means that stat or rating.
    A list has commas and any order, and `none` is an empty list or a null.
    """

    verb, group, example = "expect", HISTORY, "expect Ada state active"
    who: Who
    field: Field
    value: Annotated[str, Arg("VALUE", values.sentence, rest=True)]

    def answer(self, app: App, typed: Typed) -> Answer:
        from projections._expect import expect

        found = expect(app.view(typed), self.who, self.field, self.value)
        return saying(found, f"As expected: {found['who']}'s {self.field} is {self.value}.")
