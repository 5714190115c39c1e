"""What is said of the night, under the receipt of its `session end`."""

import projections
from journal import Campaign, JournalError, Receipt
from journal.viewing import viewing
from projections.text.night import draw_night_briefly
from projections.text.writer import Writer


def draw_night_ended(out: Writer, campaign: Campaign, receipt: Receipt, *, mc: bool) -> None:
    indent = " " * len(f"#{receipt.entry} ")
    try:
        if (session := _session_of(campaign, receipt.entry, mc=mc)) is not None:
            night = projections.stats(campaign, "night", session=session, mc=mc)
            draw_night_briefly(out, night, indent)
    except JournalError as error:  # the end is logged all the same
        out.hanging(indent, f"The night has no figures. {error.message} {error.hint}", "yellow")


def _session_of(campaign: Campaign, entry: int, *, mc: bool) -> int | None:
    """Someone else may already have started the next session, or taken this end back."""
    with viewing(campaign, mc=mc) as view:
        since = view.last_moments(view.head - entry + 1)
        return next((moment.session for moment in since if moment.entry == entry), None)
