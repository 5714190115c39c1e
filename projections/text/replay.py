"""A replay, whole or key by key."""

from collections.abc import Sequence
from typing import Any

from journal.domain.terms import Edition
from journal.viewing import Change, by_character
from projections.text.receipts import draw_entry
from projections.text.writer import Styled, Writer

Step = dict[str, Any]

_FORWARD = (" ", "\r", "\n", "n", "j", "\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB", "àM", "àP")
_BACK = ("b", "p", "k", "\x7f", "\b", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "àK", "àH")
_KEYS = "Space or right: on. b or left: back. q: quit."


def draw_step(out: Writer, step: Step, before: Step | None, edition: Edition) -> None:
    new_session = step["session"] != (before["session"] if before else None)
    if new_session:
        title = f": {step['session_title']}" if step["session_title"] else ""
        is_between = step["session"] is None
        heading = "Between sessions" if is_between else f"Session {step['session']}{title}"
        out.line()
        out.line(Styled(f"== {heading} ==", "bold"))
    starts_scene = step["events"][0]["kind"] == "scene_started"
    new_scene = starts_scene or not before or before["scene"] != step["scene"]
    if step["scene"] and (new_scene or new_session):
        out.line()
        out.line(Styled(f"-- {step['scene']} --", "bold"))
    if not starts_scene or step["changes"]:
        indent = draw_entry(out, step["entry"], step["lines"], step["events"])
        changes = [
            Change(**change)
            for change in step["changes"]
            if change["before"] is not None or change["field"] != "state"
        ]
        for who, text in by_character(changes, edition).items():
            out.hanging(Styled(f"{indent}> ", "cyan"), f"{who}: {text}", "cyan")


def step_through(out: Writer, steps: Sequence[Step], edition: Edition) -> None:
    out.line(Styled(_KEYS, "dim"))
    draw_step(out, steps[0], None, edition)
    at = 0
    while (key := out.key()) not in ("q", "\x1b", ""):
        if key in _FORWARD and at + 1 < len(steps):
            at += 1
            draw_step(out, steps[at], steps[at - 1], edition)
        elif key in _BACK and at:
            at -= 1
            out.line(Styled("Back to:", "dim"))
            draw_step(out, steps[at], steps[at + 1], edition)
        elif key in (*_FORWARD, *_BACK):
            out.line(Styled(f"That is the {'start' if key in _BACK else 'end'}. {_KEYS}", "dim"))
        else:
            out.line(Styled(_KEYS, "dim"))
