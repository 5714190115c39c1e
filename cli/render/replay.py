"""A replay, all at once or key by key."""

from collections.abc import Sequence
from typing import Any

import typer

from cli.render.receipts import draw_entry
from cli.screen import Screen, Styled
from journal.domain.terms import Edition
from journal.frontend.sheets import Change, by_character

Step = dict[str, Any]

_FORWARD = (" ", "\r", "\n", "n", "j", "\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB", "àM", "àP")
_BACK = ("b", "p", "k", "\x7f", "\b", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "àK", "àH")
_KEYS = "Space or right: on. b or left: back. q: quit."


def draw_step(screen: Screen, step: Step, before: Step | None, edition: Edition) -> None:
    new_session = before["session"] != step["session"] if before else step["session"]
    if new_session:
        title = f": {step['session_title']}" if step["session_title"] else ""
        heading = f"Session {step['session']}{title}" if step["session"] else "Between sessions"
        screen.line()
        screen.line(Styled(f"== {heading} ==", "bold"))
    starts_scene = step["events"][0]["kind"] == "scene_started"
    if step["scene"] and (
        starts_scene or new_session or not before or before["scene"] != step["scene"]
    ):
        screen.line()
        screen.line(Styled(f"-- {step['scene']} --", "bold"))
    if not starts_scene or step["changes"]:
        indent = draw_entry(screen, step["entry"], step["lines"], step["events"][0].get("outcome"))
        changes = [
            Change(**change)
            for change in step["changes"]
            if change["before"] is not None or change["field"] != "state"
        ]
        for who, text in by_character(changes, edition).items():
            screen.hanging(Styled(f"{indent}> ", "cyan"), f"{who}: {text}", "cyan")


def step_through(screen: Screen, steps: Sequence[Step], edition: Edition) -> None:
    screen.line(Styled(_KEYS, "dim"))
    draw_step(screen, steps[0], None, edition)
    at = 0
    while True:
        screen.out.flush()
        try:
            key = typer.getchar()
        except (KeyboardInterrupt, EOFError):
            return
        if key in ("q", "\x1b", ""):
            return
        if key in _FORWARD and at + 1 < len(steps):
            at += 1
            draw_step(screen, steps[at], steps[at - 1], edition)
        elif key in _BACK and at:
            at -= 1
            screen.line(Styled("Back to:", "dim"))
            draw_step(screen, steps[at], steps[at + 1], edition)
        else:
            edge = "That is the end. " * (key in _FORWARD) + "That is the start. " * (key in _BACK)
            screen.line(Styled(edge + _KEYS, "dim"))
