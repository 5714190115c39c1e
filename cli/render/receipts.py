"""An entry, as it is answered and as the log shows it."""

from collections.abc import Sequence
from typing import Any

from cli.screen import Screen, Styled
from journal import Receipt

_OUTCOME_STYLES = {"miss": "red", "weak": "yellow", "strong": "green"}
_MOST_FINDINGS = 12


def draw_entry(screen: Screen, number: int, lines: Sequence[str], outcome: Any = None) -> str:
    """Gives the indent under the entry's number."""
    label = f"#{number} "
    screen.hanging(Styled(label, "bold"), lines[0], _OUTCOME_STYLES.get(outcome, ""))
    for line in lines[1:]:
        screen.hanging(" " * len(label), line)
    return " " * len(label)


def draw_receipt(screen: Screen, receipt: Receipt) -> None:
    outcome = receipt.events[0].get("outcome") if receipt.events else None
    indent = draw_entry(screen, receipt.entry, receipt.lines, outcome)
    for who, changes in receipt.changes.items():
        screen.hanging(indent, f"{who}: {changes}", "bold")
    for notice in receipt.notices:
        screen.hanging(indent, notice, "cyan")
    if findings := receipt.review:
        screen.line("Kept as played:")
        for finding in findings[:_MOST_FINDINGS]:
            screen.hanging(f"{indent}#{finding['entry']} ", finding["message"], "yellow")
        if rest := [f"#{finding['entry']}" for finding in findings[_MOST_FINDINGS:]]:
            more = ", ..." if len(rest) > 40 else ""
            screen.hanging(indent, f"and {len(rest)} more: {', '.join(rest[:40])}{more}")
