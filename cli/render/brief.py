"""The screen that opens a night."""

from typing import Any

from cli.render.sheets import party, reason, section, tally, track
from cli.screen import Screen
from journal.domain.terms import Edition, title
from journal.errors import counted


def debt_line(debt: dict[str, Any]) -> str:
    return f"{party(debt, 'debtor')} owes {party(debt, 'creditor')}{reason(debt)}"


def clock_line(clock: dict[str, Any]) -> str:
    owner = f" ({clock['for']})" if clock["for"] else ""
    return f"{clock['name']}{owner} {track(clock['filled'], clock['size'])}"


def draw_brief(screen: Screen, brief: dict[str, Any], edition: Edition) -> None:
    screen.hanging("", brief["title"], "bold", always=True)
    sections = {
        "Left off": [_session(brief["session"])] if brief["session"] else [],
        "Scene": [brief["scene"]] if brief["scene"] else [],
        "Last notes": [note if len(note) <= 200 else note[:197] + "..." for note in brief["notes"]],
        "Wounds": list(map(_wound, brief["wounds"])),
        "In force": [f"{modifier['who']}: {modifier['text']}" for modifier in brief["modifiers"]],
        "Waiting": list(map(_waiting, brief["advances"])),
        "One mark": [
            f"{pc['who']} advances by marking {title(pc['circle'], edition)}"
            for pc in brief["one_mark_away"]
        ],
        "Called": tally(debt_line(debt | {"state": "open"}) for debt in brief["called_debts"]),
        "Old Debts": tally(map(debt_line, brief["oldest_debts"])),
        "Clocks": list(map(clock_line, brief["clocks"])),
    }
    for label, lines in sections.items():
        section(screen, label, lines)
    if not any(sections.values()):
        screen.line("Nothing yet.")


def _session(session: dict[str, Any]) -> str:
    name = f", {session['title']}" if session["title"] else ""
    state = "still open" if session["open"] else "ended"
    return f"Session {session['number']}{name} ({session['date']}, {state})"


def _wound(wound: dict[str, Any]) -> str:
    injuries = dict.fromkeys(text for tier in wound["injuries"].values() for text in tier)
    harm = f"{wound['harm']} harm" + (f" ({'; '.join(injuries)})" if injuries else "")
    parts = [harm] * bool(wound["harm"]) + [scar.title() for scar in wound["scars"]]
    return f"{wound['who']}: {', '.join(parts)}"


def _waiting(pc: dict[str, Any]) -> str:
    kinds = {"advance": pc["pending"], "corruption advance": pc["corruption_pending"]}
    return f"{pc['who']}: {', '.join(counted(n, kind) for kind, n in kinds.items() if n)}"
