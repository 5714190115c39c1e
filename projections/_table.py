"""What the MC looks up during a night: the ledger, the cast, and where things stand."""

from typing import Any

from journal._rules.event import Teller
from journal._rules.state import State
from journal._rules.story import NoteTaken, SceneStarted, SessionStarted
from journal._rules.terms import CIRCLES
from projections._sheets import debt_row, sheet_of
from projections._view import View

_OLDEST_DEBTS = 3
_LAST_NOTES = 3


def ledger(state: State, who: str | None = None, *, spent: bool = False) -> list[dict[str, Any]]:
    debts = list(state.debts.values())
    if spent:
        debts = sorted([*debts, *state.spent.values()], key=lambda debt: debt.entry)
    return [debt_row(state, debt) for debt in debts if who in (None, debt.debtor, debt.creditor)]


def cast(state: State) -> list[dict[str, Any]]:
    keys = (
        "id",
        "name",
        "kind",
        "aliases",
        "playbook",
        "player",
        "circle",
        "state",
        "harm",
        "owes",
        "owed",
    )
    rows = []
    for character in sorted(state.characters.values(), key=lambda c: not c.is_pc):
        sheet: Any = sheet_of(state, character, brief=True)
        standing = character.status.get(character.circle) if character.circle else None
        secret = character.id in state.secrets
        rows.append({key: sheet[key] for key in keys} | {"status": standing, "secret": secret})
    return rows


def clocks(state: State) -> list[dict[str, Any]]:
    say = Teller(state)
    return [
        {"name": c.name, "for": c.owner and say.name(c.owner), "filled": c.filled, "size": c.size}
        for c in state.clocks.values()
    ]


def brief(view: View) -> dict[str, Any]:
    """What to have in mind when a night opens."""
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
