"""What is said of the night, under the receipt of its `session end`."""

import projections
from journal import Campaign, JournalError, Receipt
from projections.text.night import draw_night_briefly
from projections.text.writer import Writer


def draw_night_ended(out: Writer, campaign: Campaign, receipt: Receipt, *, mc: bool) -> None:
    indent = " " * len(f"#{receipt.entry} ")
    try:
        # Someone else may already have started the next session, or taken this end back.
        for entry in projections.log(campaign, after=receipt.entry - 1, mc=mc):
            if entry["entry"] == receipt.entry and entry["session"] is not None:
                night = projections.stats(campaign, "night", session=entry["session"], mc=mc)
                draw_night_briefly(out, night, indent)
    except JournalError as error:  # the end is logged all the same
        out.hanging(indent, f"The night has no figures. {error.message} {error.hint}", "yellow")
