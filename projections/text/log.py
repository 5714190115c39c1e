"""Entries as the log lists them."""

from collections.abc import Iterable
from typing import Any

from projections.text.receipts import draw_entry
from projections.text.writer import Styled, Writer


def draw_log(out: Writer, entries: Iterable[dict[str, Any]], *, signed: bool) -> None:
    for entry in entries:
        outcome = entry["events"][0].get("outcome") if entry["events"] else None
        indent = draw_entry(out, entry["entry"], entry["lines"], outcome)
        if remarks := _remarks(entry, signed):
            out.line(indent, Styled(f"[{'; '.join(remarks)}]", "dim"))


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
