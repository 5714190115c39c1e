"""Where things stand."""

from typing import Any

from journal import Campaign
from journal.domain.event import Teller
from journal.domain.state import State
from journal.domain.terms import CIRCLES
from journal.rules.story.sessions import NoteTaken
from journal.text.values import EntryRef
from journal.viewing import Sheets, View, viewing
from projections.views.city import ledger, thread_rows

_OLDEST_DEBTS = 3
_LAST_NOTES = 3
_QUIET = 3


def _clocks(state: State) -> list[dict[str, Any]]:
    say = Teller(state)
    return [
        {"name": c.name, "for": c.owner and say.name(c.owner), "filled": c.filled, "size": c.size}
        for c in state.clocks.values()
    ]


def brief(
    campaign: Campaign,
    *,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> dict[str, Any]:
    """What to have in mind when a night opens."""
    with viewing(campaign, at, session, as_logged=as_logged, mc=mc) as view:
        found = _brief(view)
        return _marked(found, _brief(view.for_the_players()) if mc else found)


def _marked(brief: dict[str, Any], known: dict[str, Any]) -> dict[str, Any]:
    """Each row with whether the players' brief lacks it. `secrets` has the texts that it lacks."""
    texts = [brief["scene"], *brief["notes"]]
    marked = {"secrets": [t for t in texts if t and t not in (known["scene"], *known["notes"])]}
    for key, rows in brief.items():
        if isinstance(rows, list) and key != "notes":
            marked[key] = [{"secret": row not in known[key]} | row for row in rows]
    return brief | marked


def _brief(view: View) -> dict[str, Any]:
    state, everyones = view.state, Sheets(view.state)
    sheets = [everyones.sheet(pc) for pc in state.active_pcs()]
    debts = ledger(state)
    night, notes = state.last_night, [note.text for note in state.notes]
    if len(notes) < _LAST_NOTES and view.has_more_notes():  # the latest are all secret
        notes = [event.text for _, event in view.events(NoteTaken)]
    return {
        "title": state.title,
        "session": night
        and {
            "number": state.session,
            "title": night.title,
            "date": night.date.isoformat(),
            "open": state.in_session,
        },
        "scene": state.last_scene,
        "notes": notes[-_LAST_NOTES:],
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
        "clocks": _clocks(state),
        "threads": thread_rows(state),
        "quiet": _quiet(everyones)[:_QUIET],
    }


def _quiet(sheets: Sheets) -> list[dict[str, Any]]:
    """The NPCs with open Debts, by how long ago they last took part."""
    state, quiet = sheets.state, []
    for npc in sorted(state.people(), key=lambda one: state.seen.get(one.id, 0)):
        seen, debts = state.seen.get(npc.id, 0), len(sheets.owes[npc.id] + sheets.owed[npc.id])
        if debts and not npc.is_pc and npc.state == "active" and seen < state.sessions:
            last = state.session_numbers[seen - 1] if seen else None
            quiet.append({"who": npc.name, "last_session": last, "debts": debts})
    return quiet
