"""Entries as the log lists them."""

from collections.abc import Iterable
from typing import Any

from cli.render.receipts import draw_entry
from cli.screen import Screen, Styled


def draw_log(screen: Screen, entries: Iterable[dict[str, Any]], *, signed: bool) -> None:
    for entry in entries:
        outcome = entry["events"][0].get("outcome") if entry["events"] else None
        indent = draw_entry(screen, entry["entry"], entry["lines"], outcome)
        if remarks := _remarks(entry, signed):
            screen.line(indent, Styled(f"[{'; '.join(remarks)}]", "dim"))


def _remarks(entry: dict[str, Any], signed: bool) -> list[str]:
    remarks = []
    if entry.get("by"):
        why = f": {entry['why']}" if entry["why"] else ""
        remarks.append(f"{entry['status'].upper()} by #{entry['by']}{why}")
    if entry.get("amended_by"):
        remarks.append(f"as amended by #{entry['amended_by']}")
    if entry.get("reveal"):
        remarks.append("secret until: " + ", ".join(f"reveal {n}" for n in entry["reveal"]))
    if signed:
        remarks.append(f"{entry['author']}, {entry['time'][:16].replace('T', ' ')} UTC")
    return remarks
