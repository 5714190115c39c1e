"""Reading a sheet, at any point of the story."""

from typing import Any

import projections
from journal.domain.terms import shown, spelt
from journal.language.syntax import Arg, ParsedLine, verb
from journal.language.verbs.common import WHO
from journal.text import values
from journal.viewing import EXPECTING, Change, by_character
from projections.conversation.answers import Answer, listing, saying
from projections.conversation.talk import Talk
from projections.conversation.verbs.past import WHEN, dated
from projections.text.sheets import draw_sheet
from projections.text.tables import draw_table
from projections.text.writer import Styled, Writer


@verb("sheet Ada", who=WHO, **WHEN)
def sheet(talk: Talk, line: ParsedLine, who: str | None = None, **when: Any) -> Answer:
    """Show a character's sheet, or every PC's."""
    campaign, edition = talk.campaign, talk.campaign.edition
    if who:
        sheets = [projections.sheet(campaign, who, mc=line.mc, **when)]
    else:
        sheets = projections.sheets(campaign, mc=line.mc, **when)

    def draw(out: Writer) -> None:
        for number, one in enumerate(sheets):
            if number:
                out.line()
            draw_sheet(out, one, edition)
        if not sheets:
            out.line("No PCs yet. Add one with: pc NAME wolf")

    return dated(Answer(sheets[0] if who else sheets, draw), when)


@verb("diff 8 last", first=Arg("N", values.entry), second=Arg("M", values.entry))
def diff(talk: Talk, line: ParsedLine, first: values.EntryRef, **to: Any) -> Answer:
    """Show how the sheets changed from just after entry N to just after M, or to now."""
    changes = projections.diff(talk.campaign, first, to.get("second"), mc=line.mc)
    told = by_character([Change(**change) for change in changes], talk.campaign.edition)

    def draw(out: Writer) -> None:
        for who, text in told.items():
            out.hanging(Styled(f"{who}: ", "bold"), text)

    return listing(changes, draw, "No sheet differs.")


@verb("why Ada harm", who=WHO, field=Arg("FIELD", values.name))
def why(talk: Talk, line: ParsedLine, who: str, field: str) -> Answer:
    """List the entries behind a value on a sheet, with the running figure."""
    trail, edition = projections.why(talk.campaign, who, field, mc=line.mc), talk.campaign.edition
    rows = [[f"#{s['entry']}", spelt(shown(s["value"]), edition), s["text"]] for s in trail]
    return Answer(trail, lambda out: draw_table(out, ["entry", field, "why"], rows))


@verb("expect Ada state active", **EXPECTING)
def expect(talk: Talk, line: ParsedLine, who: str, field: str, value: str) -> Answer:
    """Check a value on a sheet, and fail if it differs. It sees secrets.

    FIELD is a dotted path into `sheet --json`; a bare stat or Circle means that stat or rating.
    A list has commas and any order, and `none` is an empty list or a null.
    """
    found = projections.expect(talk.campaign, who, field, value, mc=line.mc)
    return saying(found, f"As expected: {found['who']}'s {field} is {value}.")
