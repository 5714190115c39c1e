"""The public way to read sheets."""

from journal import Campaign
from projections._sheets import Sheet, sheet_of
from projections._view import View


def sheet(
    campaign: Campaign,
    who: str,
    *,
    at: int | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> Sheet:
    """One character's sheet: now, after entry `at`, or at the end of a session."""
    with campaign._latest() as journal:
        view = View(journal, mc=mc)
        state = view.at(at, session, as_logged=as_logged)
        return sheet_of(state, view.find(who, state))


def sheets(
    campaign: Campaign,
    *,
    at: int | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> list[Sheet]:
    """Every PC's sheet, in the order in which they joined."""
    with campaign._latest() as journal:
        state = View(journal, mc=mc).at(at, session, as_logged=as_logged)
        return [sheet_of(state, pc) for pc in state.pcs()]
