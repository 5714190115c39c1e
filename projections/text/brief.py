"""The screen that opens a night."""

from collections.abc import Callable, Iterable
from typing import Any

from journal.domain.event import aside
from journal.domain.terms import Edition, title
from journal.errors import counted
from projections.text.fitting import SCREEN, draw_to_fit
from projections.text.sheets import marked, party, reason, tally, track
from projections.text.writer import Writer

_MORE = {
    "Threads": "threads",
    "Called": "debts",
    "In force": "sheet",
    "Last notes": "log",
    "Clocks": "--json",
}


def debt_line(debt: dict[str, Any]) -> str:
    return f"{party(debt, 'debtor')} owes {party(debt, 'creditor')}{reason(debt)}"


def clock_line(clock: dict[str, Any]) -> str:
    owner = f" ({clock['for']})" if clock["for"] else ""
    return f"{clock['name']}{owner} {track(clock['filled'], clock['size'])}"


def draw_brief(out: Writer, brief: dict[str, Any], edition: Edition) -> None:
    out.hanging("", brief["title"], "bold", always=True)

    def texts(*some: str | None) -> list[str]:
        return [marked(text, text in brief["secrets"]) for text in some if text]

    def rows(key: str, line: Callable[[Any], str]) -> list[str]:
        return [marked(line(row), row["secret"]) for row in brief[key]]

    def one_mark(pc: dict[str, Any]) -> str:
        return f"{pc['who']} advances by marking {title(pc['circle'], edition)}"

    sections: dict[str, Iterable[str]] = {
        "Left off": [_session(brief["session"])] if brief["session"] else [],
        "Scene": texts(brief["scene"]),
        "Last notes": texts(*brief["notes"]),
        "Wounds": rows("wounds", _wound),
        "In force": rows("modifiers", lambda one: f"{one['who']}: {one['text']}"),
        "Waiting": rows("advances", _waiting),
        "One mark": rows("one_mark_away", one_mark),
        "Called": tally(debt_line(debt | {"state": "open"}) for debt in brief["called_debts"]),
        "Old Debts": tally(map(debt_line, brief["oldest_debts"])),
        "Clocks": rows("clocks", clock_line),
        "Threads": list(map(thread_line, brief["threads"])),
        "Gone quiet": filter(None, [", ".join(rows("quiet", _quiet))]),
    }
    draw_to_fit(out, {label: list(lines) for label, lines in sections.items()}, _MORE, SCREEN - 1)
    if not any(brief[key] for key in brief if key != "title"):
        out.line("Nothing yet.")


def thread_line(thread: dict[str, Any]) -> str:
    return f"#{thread['entry']} {thread_text(thread)}"


def thread_text(thread: dict[str, Any]) -> str:
    line = f"{thread['kind'].title()}: {thread['text']}"
    if not thread["open"]:
        line += f" [resolved: {thread['outcome']}]" if thread["outcome"] else " [resolved]"
    return marked(line, thread["secret"])


def _quiet(npc: dict[str, Any]) -> str:
    when = "not yet met" if npc["last_session"] is None else f"session {npc['last_session']}"
    return f"{npc['who']} ({when})"


def _session(session: dict[str, Any]) -> str:
    name = f", {session['title']}" if session["title"] else ""
    state = "still open" if session["open"] else "ended"
    return f"Session {session['number']}{name} ({session['date']}, {state})"


def _wound(wound: dict[str, Any]) -> str:
    injuries = dict.fromkeys(text for tier in wound["injuries"].values() for text in tier)
    parts = [scar.title() for scar in wound["scars"]]
    if wound["harm"]:
        parts.insert(0, f"{wound['harm']} harm{aside('; '.join(injuries))}")
    return f"{wound['who']}: {', '.join(parts)}"


def _waiting(pc: dict[str, Any]) -> str:
    kinds = {"advance": pc["pending"], "corruption advance": pc["corruption_pending"]}
    return f"{pc['who']}: {', '.join(counted(n, kind) for kind, n in kinds.items() if n)}"
