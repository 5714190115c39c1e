"""Where things stand."""

from typing import Any

from journal import Campaign
from journal.domain.event import Teller
from journal.domain.state import State
from journal.domain.terms import CIRCLES
from journal.reading import View, sheet_of, viewing
from journal.rules.sessions import NoteTaken, SceneStarted, SessionStarted
from projections.views.debts import ledger

_OLDEST_DEBTS = 3
_LAST_NOTES = 3


def clocks(state: State) -> list[dict[str, Any]]:
    say = Teller(state)
    return [
        {"name": c.name, "for": c.owner and say.name(c.owner), "filled": c.filled, "size": c.size}
        for c in state.clocks.values()
    ]


def brief(campaign: Campaign, *, mc: bool = False) -> dict[str, Any]:
    """What to have in mind when a night opens."""
    with viewing(campaign, mc=mc) as view:
        return _brief(view)


def _brief(view: View) -> dict[str, Any]:
    state = view.state
    sheets = [sheet_of(state, pc) for pc in state.pcs() if pc.state == "active"]
    debts = ledger(state)
    starts = [event for _, event in view.events(SessionStarted)]
    scenes = [event.title for _, event in view.events(SceneStarted)]
    return {
        "title": state.title,
        "session": {
            "number": len(starts),
            "title": starts[-1].title,
            "date": starts[-1].date.isoformat(),
            "open": state.in_session,
        }
        if starts
        else None,
        "scene": scenes[-1] if scenes else None,
        "notes": [event.text for _, event in view.events(NoteTaken)][-_LAST_NOTES:],
        "wounds": [
            {"who": s["name"], "harm": s["harm"], "injuries": s["injuries"], "scars": s["scars"]}
            for s in sheets
            if s["harm"] or s["scars"]
        ],
        "modifiers": [{"who": s["name"], **m} for s in sheets for m in s["modifiers"]],
        "advances": [
            {
                "who": s["name"],
                "pending": s["advances"]["pending"],
                "corruption_pending": s["corruption_advances"]["pending"],
            }
            for s in sheets
            if s["advances"]["pending"] or s["corruption_advances"]["pending"]
        ],
        "one_mark_away": [
            {"who": s["name"], "circle": next(c for c in CIRCLES if c not in s["marks"])}
            for s in sheets
            if len(s["marks"]) == len(CIRCLES) - 1
        ],
        "called_debts": [debt for debt in debts if debt["state"] == "called"],
        "oldest_debts": [debt for debt in debts if debt["state"] == "open"][:_OLDEST_DEBTS],
        "clocks": clocks(state),
    }
