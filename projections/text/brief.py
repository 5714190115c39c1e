"""The brief, for preparing a night and for opening it."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from journal.domain.terms import Edition, title
from journal.text.wording import aside, counted
from projections.text.city import Dial, clock_line, debt_line, thread_line
from projections.text.phrases import marked, tally, track
from projections.text.writer import Writer, in_paragraphs, section

_MOST = 5  # items of a section
# The command that shows the rest of one. Any other is shown whole.
_MORE = {
    "Called": "debts",
    "Can call in": "debts",
    "Nearly full": "clocks",
    "Threads": "threads",
    "Clocks": "clocks",
    "In force": "sheet",
}


def draw_brief(out: Writer, brief: dict[str, Any], edition: Edition) -> None:
    out.hanging("", brief["title"], "bold", always=True)
    groups = sections_of(brief, edition)
    for number, sections in enumerate(group for group in groups if any(group.values())):
        if number:
            out.line()
        for label, items in sections.items():
            if label in _MORE and len(items) > _MOST + 1:
                items = [*items[:_MOST], f"and {len(items) - _MOST:,} more: {_MORE[label]}"]
            section(out, label, items)
    if not any(brief[key] for key in brief if key != "title"):
        out.line("Nothing yet.")


def sections_of(
    brief: dict[str, Any], edition: Edition, dial: Dial = track
) -> list[dict[str, list[str]]]:
    return [_what_can_drive_it(brief, dial), _where_things_stand(brief, edition, dial)]


def _lines(rows: list[dict[str, Any]], line: Callable[[Any], str]) -> list[str]:
    return [marked(line(row), row["secret"]) for row in rows]


def _what_can_drive_it(brief: dict[str, Any], dial: Dial) -> dict[str, list[str]]:
    return {
        "Called": tally(map(_called, brief["called_debts"])),
        "Can call in": list(_holders(brief["held_debts"])),
        "Nearly full": [_clock_and_its_next(clock, dial) for clock in brief["nearly_full"]],
        "Left out": _lines(brief["left_out"], _left_out),
        "Gone quiet": [", ".join(_lines(brief["quiet"], _quiet))] if brief["quiet"] else [],
    }


def _where_things_stand(
    brief: dict[str, Any], edition: Edition, dial: Dial
) -> dict[str, list[str]]:
    def texts(*some: str | None) -> list[str]:
        return [marked(in_paragraphs(text), text in brief["secrets"]) for text in some if text]

    def one_mark(pc: dict[str, Any]) -> str:
        return f"{pc['who']} advances by marking {title(pc['circle'], edition)}"

    held, full = brief["held_debts"], brief["nearly_full"]
    clocks = (c for c in brief["clocks"] if c not in full and not c["threat"])
    return {
        "Left off": [_session(brief["session"])] if brief["session"] else [],
        "Scene": texts(brief["scene"]),
        "Last notes": texts(*brief["notes"]),
        "Threads": [thread_line(thread, dial) for thread in brief["threads"]],
        "Clocks": [_clock_and_its_next(clock, dial) for clock in clocks],
        "Old Debts": tally(debt_line(debt) for debt in brief["oldest_debts"] if debt not in held),
        "Wounds": _lines(brief["wounds"], _wound),
        "In force": _lines(brief["modifiers"], lambda one: f"{one['who']}: {one['text']}"),
        "Waiting": _lines(brief["advances"], _waiting),
        "One mark": _lines(brief["one_mark_away"], one_mark),
    }


def _called(debt: dict[str, Any]) -> str:
    line = debt_line(debt | {"state": "open"})
    return f'{line}. Asked: "{debt["asked"]}"' if debt["asked"] else line


def _holders(debts: list[dict[str, Any]]) -> Iterator[str]:
    for creditor, held in groupby(debts, lambda debt: debt["creditor"]):
        each = tally(marked(d["debtor"] + aside(d["reason"]), d["secret"]) for d in held)
        rest = [f"and {len(each) - _MOST:,} more"] if len(each) > _MOST else []
        yield f"{creditor}, on {'; '.join([*each[:_MOST], *rest])}"


def _clock_and_its_next(clock: dict[str, Any], dial: Dial) -> str:
    for step in clock["steps"]:
        if step["number"] == clock["filled"] + 1:
            return f"{clock_line(clock, dial)}. Next: {marked(step['text'], step['secret'])}"
    return clock_line(clock, dial) + (": it is full" if clock["filled"] == clock["size"] else "")


def _left_out(pc: dict[str, Any]) -> str:
    if pc["absent"]:
        return f"{pc['who']} missed session {pc['session']}"
    part = f"only {counted(pc['entries'], 'entry', 'entries')}" if pc["entries"] else "no part"
    return f"{pc['who']} had {part} in session {pc['session']}"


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
