"""Where things stand."""

from collections import Counter
from itertools import groupby
from typing import Any

from journal import Campaign
from journal.domain.ids import entry_of
from journal.domain.state import Note, State
from journal.domain.terms import CIRCLES
from journal.rules.story.sessions import NoteTaken
from journal.text.values import EntryRef
from journal.viewing import Sheets, View, viewing
from projections.views.appearances import parties_to
from projections.views.city import clock_rows, ledger, thread_rows

_OLDEST_DEBTS = 3
_LAST_NOTES = 3
_QUIET = 3
_A_LONG_NIGHT = 150  # entries
_ENOUGH_TO_TELL = 3  # entries that each of the other PCs had, on average


def brief(
    campaign: Campaign,
    *,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> dict[str, Any]:
    """What can drive the next night, and where things stand."""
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
    pcs = state.active_pcs()
    sheets = list(map(everyones.totals, pcs))  # a whole sheet would load its playbook
    debts = [d for d in ledger(state) if d["debtor_state"] == d["creditor_state"] == "active"]
    clocks = clock_rows(state)
    night = state.last_night
    notes: list[Note | NoteTaken] = list(state.notes)
    if len(notes) < _LAST_NOTES and view.has_more_notes():  # the latest are all secret
        notes = [note for _, note in view.events(NoteTaken)]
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
        "notes": [view.with_its_writer(note) for note in notes[-_LAST_NOTES:]],
        "wounds": [
            {
                "who": pc.name,
                "harm": pc.harm,
                "injuries": everyones.injuries(pc),
                "scars": list(pc.scars),
            }
            for pc in pcs
            if pc.harm or pc.scars
        ],
        "modifiers": [{"who": pc.name, **m} for pc in pcs for m in everyones.modifiers(pc)],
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
        "held_debts": _held(state, debts),
        "clocks": clocks,
        "nearly_full": list(filter(is_nearly_full, clocks)),
        "left_out": _left_out(view),
        "threads": thread_rows(state),
        "quiet": _quiet(everyones)[:_QUIET],
    }


def is_nearly_full(clock: dict[str, Any]) -> bool:
    """With one segment to go, or a third of them."""
    to_go: int = clock["size"] - clock["filled"]
    return bool(clock["filled"]) and to_go <= max(1, clock["size"] // 3)


def _held(state: State, debts: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The open Debts that the MC can call in from a PC: first those of whoever holds most."""
    pcs = {pc.name for pc in state.pcs()}
    held = [
        debt
        for debt in debts
        if debt["state"] == "open" and debt["debtor"] in pcs and debt["creditor"] not in pcs
    ]
    holders = [name for name, _ in Counter(debt["creditor"] for debt in held).most_common()]
    places = {name: place for place, name in enumerate(holders)}
    return sorted(held, key=lambda debt: places[debt["creditor"]])


def _left_out(view: View) -> list[dict[str, Any]]:
    """Those who had under half as much to do as the others, on the last night of any length."""
    state, in_play = view.state, (m for m in view.last_moments(_A_LONG_NIGHT) if m.session)
    nights = [list(moments) for _, moments in groupby(in_play, lambda moment: moment.session)]
    for night in reversed(nights):
        parts = Counter(state.present_id(who) for moment in night for who in parties_to(moment))
        pcs = [pc for pc in state.active_pcs() if (pc.pc_since or entry_of(pc.id)) < night[0].entry]
        total, others = sum(parts[pc.id] for pc in pcs), len(pcs) - 1
        if others > 0 and total >= _ENOUGH_TO_TELL * others:
            absent = {who for e in night[0].events for who in vars(e).get("absent", ())}
            return [
                {
                    "who": pc.name,
                    "session": night[0].session,
                    "entries": parts[pc.id],
                    "absent": pc.id in absent,
                }
                for pc in pcs
                if pc.id in absent or 2 * parts[pc.id] * others < total - parts[pc.id]
            ]
    return []


def _quiet(sheets: Sheets) -> list[dict[str, Any]]:
    """The NPCs with open Debts, by how long ago they last took part."""
    state, quiet = sheets.state, []
    for npc in sorted(state.people(), key=lambda one: state.seen.get(one.id, 0)):
        seen, debts = state.seen.get(npc.id, 0), len(sheets.owes[npc.id] + sheets.owed[npc.id])
        if debts and not npc.is_pc and npc.state == "active" and seen < state.sessions:
            last = state.session_numbers[seen - 1] if seen else None
            quiet.append({"who": npc.name, "last_session": last, "debts": debts})
    return quiet
