"""A report's parts, one under another."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from journal.text.wording import either
from projections.text.tables import draw_table
from projections.text.writer import Styled, Writer


class Part(Protocol):
    title: str
    columns: list[str]
    bar: str | None
    none: str | None

    def cells(self) -> list[list[Any]]: ...


def draw_parts(out: Writer, parts: Sequence[Part], none: str) -> None:
    """`none` is for a report that has no rows at all."""
    if not any(parts):
        out.line(none if parts[1:] else parts[0].none or none)
        return
    for number, part in enumerate(part for part in parts if part or part.none != ""):
        if number:
            out.line()
        out.line(Styled(part.title, "bold"))
        draw_table(out, part.columns, part.cells(), part.bar, part.none or none)


def luckiest_in_words(pcs: Sequence[Mapping[str, Any]]) -> str:
    """Of the rows of `stats luck`. It is empty if there is nothing to choose between them."""
    if len({pc["luck"] for pc in pcs}) < 2:
        return ""
    best, worst = (
        either((pc["who"] for pc in pcs if pc["luck"] == end["luck"]), "and")
        for end in (pcs[0], pcs[-1])
    )
    verdicts = {pcs[0]["verdict"], pcs[-1]["verdict"]}
    if verdicts == {"as expected"}:
        caution = " Fair dice often differ by as much."
    elif verdicts <= {"as expected", "too few to tell"}:
        caution = " There are too few rolls to make much of that."
    else:
        caution = ""
    return f"The dice have been best for {best}, and worst for {worst}.{caution}"
