"""A step of a replay."""

from typing import Any

from journal.domain.terms import Edition
from journal.viewing import Change, by_character
from projections.text.receipts import draw_entry
from projections.text.writer import Styled, Writer

Step = dict[str, Any]


def draw_step(out: Writer, step: Step, before: Step | None, edition: Edition) -> None:
    new_session = before["session"] != step["session"] if before else step["session"]
    if new_session:
        title = f": {step['session_title']}" if step["session_title"] else ""
        heading = f"Session {step['session']}{title}" if step["session"] else "Between sessions"
        out.line()
        out.line(Styled(f"== {heading} ==", "bold"))
    starts_scene = step["events"][0]["kind"] == "scene_started"
    new_scene = starts_scene or not before or before["scene"] != step["scene"]
    if step["scene"] and (new_scene or new_session):
        out.line()
        out.line(Styled(f"-- {step['scene']} --", "bold"))
    if not starts_scene or step["changes"]:
        indent = draw_entry(out, step["entry"], step["lines"], step["events"][0].get("outcome"))
        changes = [
            Change(**change)
            for change in step["changes"]
            if change["before"] is not None or change["field"] != "state"
        ]
        for who, text in by_character(changes, edition).items():
            out.hanging(Styled(f"{indent}> ", "cyan"), f"{who}: {text}", "cyan")
