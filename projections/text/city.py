"""Debts, clocks and threads as lines of text."""

from collections.abc import Callable
from typing import Any

from projections.text.phrases import marked, track
from projections.text.sheets import party, reason
from projections.text.writer import Styled, Writer

Dial = Callable[[int, int], str]  # shows a clock that has so many segments filled, of so many


def debt_line(debt: dict[str, Any]) -> str:
    return f"{party(debt, 'debtor')} owes {party(debt, 'creditor')}{reason(debt)}"


def clock_line(clock: dict[str, Any], dial: Dial = track) -> str:
    owner = f" ({clock['for']})" if clock["for"] else ""
    return marked(f"{clock['name']}{owner} {dial(clock['filled'], clock['size'])}", clock["secret"])


def draw_clocks(out: Writer, clocks: list[dict[str, Any]]) -> None:
    for clock in clocks:
        label = f"#{clock['entry']} "
        indent, threat = " " * len(label), clock["threat"]
        out.hanging(Styled(label, "bold"), clock_line(clock))
        if threat and threat["text"] != clock["name"]:
            out.hanging(indent, thread_line(threat | {"clocks": []}))
        for step in clock["steps"]:
            box = f"{indent}[{'x' if step['reached'] else ' '}] {step['number']}. "
            out.hanging(box, marked(step["text"], step["secret"]))


def thread_line(thread: dict[str, Any], dial: Dial = track) -> str:
    return f"#{thread['entry']} {thread_text(thread, dial)}"


def thread_text(thread: dict[str, Any], dial: Dial = track) -> str:
    line = f"{thread['kind'].title()}: {thread['text']}"
    if not thread["open"]:
        line += f" [resolved: {thread['outcome']}]" if thread["outcome"] else " [resolved]"
    for clock in thread["clocks"]:
        shown = dial(clock["filled"], clock["size"])
        line += f" {marked(shown, clock['secret'] and not thread['secret'])}"
    return marked(line, thread["secret"])
