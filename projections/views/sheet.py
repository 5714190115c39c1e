"""The sheets, at any point of the story."""

from journal import Campaign
from journal.text.values import EntryRef
from journal.viewing import Sheet, Sheets, sheet_of, viewing


def sheet(
    campaign: Campaign,
    who: str,
    *,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> Sheet:
    """One character's sheet: now, after entry `at`, or at the end of a session."""
    with viewing(campaign, mc=mc) as view:
        state = view.at(at, session, as_logged=as_logged)
        return sheet_of(state, view.find(who, state), view.rulebook())


def sheets(
    campaign: Campaign,
    *,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> list[Sheet]:
    """Every PC's sheet, in the order in which they joined."""
    with viewing(campaign, mc=mc) as view:
        state = view.at(at, session, as_logged=as_logged)
        everyones = Sheets(state)
        return [everyones.sheet(pc, view.rulebook()) for pc in state.pcs()]
