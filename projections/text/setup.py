"""The steps of setting up, as a checklist."""

from collections.abc import Iterator
from typing import Any

from journal.text.wording import counted
from projections.text.writer import Styled, Writer

_LABEL = 18


def draw_setup(out: Writer, steps: dict[str, Any]) -> None:
    lists = [("The table", steps["table"])] if steps["table"] else []
    lists += [(heading(pc), pc["steps"]) for pc in steps["pcs"]]
    for number, (title, rows) in enumerate(lists):
        left = sum(not (row["done"] or row["optional"]) for row in rows)
        out.lines([""] if number else [])
        out.line(
            Styled(f"{title}: {counted(left, 'step') + ' to do' if left else 'ready'}", "bold")
        )
        for row in rows:
            label = f"[{'x' if row['done'] else ' '}] {row['step']} ".ljust(_LABEL)
            if row["done"]:
                told = "skipped" if row.get("skipped") else "; ".join(row["have"]) or "done"
                entries = "".join(f" #{entry}" for entry in row.get("entries", ()))
                out.hanging(Styled(label, "dim"), f"{told} {entries}".rstrip(), always=True)
                continue
            for line in asked(row):
                out.hanging(label, line, always=True)
                label = " " * _LABEL
            out.line(label, Styled(row["command"], "cyan"))


def heading(pc: dict[str, Any]) -> str:
    return f"{pc['who']}, the {pc['playbook'].title()}" if pc["playbook"] else str(pc["who"])


def asked(row: dict[str, Any]) -> Iterator[str]:
    """What a step asks, with what there is to choose from."""
    so_far = f" So far: {'; '.join(row['have'])}." if row["have"] else ""
    yield row["ask"] + so_far
    if "takes" in row and row["options"]:
        yield from (f"{number}  {name}" for number, name in enumerate(row["options"], 1))
    elif row["step"] == "options":
        yield from row["options"]
    elif row["options"]:
        yield ", ".join(row["options"])
