"""An entry, as it is answered and as the log shows it."""

from collections.abc import Iterable, Sequence
from typing import Any

from journal import Receipt
from journal.rules.rolls.events import Rolled
from journal.rules.story.prep import PrepNoteFiled
from journal.rules.story.sessions import NoteTaken
from journal.text.wording import either
from projections.text.phrases import marked
from projections.text.writer import Styled, Writer, in_paragraphs

_OUTCOME_STYLES = {"miss": "red", "weak": "yellow", "strong": "green"}
_MOST_FINDINGS = 12


def as_drawn(text: str, *kinds: str) -> str:
    """What is told of events of these kinds."""
    return in_paragraphs(text) if {NoteTaken.kind, PrepNoteFiled.kind} & {*kinds} else text


def draw_entry(
    out: Writer, number: int, lines: Sequence[str], events: Sequence[dict[str, Any]]
) -> str:
    """Gives the indent under the entry's number."""
    label, is_a_roll = f"#{number} ", bool(events) and events[0]["kind"] == Rolled.kind
    style = _OUTCOME_STYLES[events[0]["outcome"]] if is_a_roll else ""
    if not all(map(str.isprintable, lines)):
        lines = [as_drawn(line, *(event["kind"] for event in events)) for line in lines]
    out.hanging(Styled(label, "bold"), lines[0], style)
    for line in lines[1:]:
        out.hanging(" " * len(label), line)
    return " " * len(label)


def draw_offers(out: Writer, indent: str, offers: Sequence[dict[str, Any]], suffix: str) -> None:
    for offer in offers:
        out.hanging(
            Styled(f"{indent}{offer['number']}  ", "bold"), marked(offer["text"], offer["secret"])
        )
    ways = []
    if sure := [str(offer["number"]) for offer in offers if offer["sure"]]:
        ways.append(f"`take{suffix}` logs {either(sure, 'and')}")
    for choice in dict.fromkeys(offer["choice"] for offer in offers if offer["choice"]):
        among = [offer for offer in offers if offer["choice"] == choice]
        if len(among) > among[0]["picks"]:
            numbers, picks = [str(offer["number"]) for offer in among], among[0]["picks"]
            which = either(numbers) if picks == 1 else f"{picks} of {either(numbers, 'and')}"
            ways.append(f"choose {which}")
    others = [offer for offer in offers if not offer["sure"]]
    for blanks, offer in {tuple(o["blanks"]): o for o in reversed(others)}.items():
        words = "".join(f" {blank}" for blank in blanks)
        ways.append(f"`take {offer['number']}{words}{suffix}` logs {offer['number']}")
    told = "; ".join(ways)
    out.hanging(indent, f"{told[0].upper()}{told[1:]}.", "dim")


def draw_receipt(out: Writer, receipt: Receipt) -> None:
    indent = draw_entry(out, receipt.entry, receipt.lines, receipt.events)
    for who, changes in receipt.changes.items():
        out.hanging(indent, f"{who}: {changes}", "bold")
    asking = [text for text, follow_up in receipt.follow_ups.items() if follow_up.answers]
    for notice in receipt.notices:
        if not (receipt.offers and notice in asking):  # the offers say the same
            out.hanging(indent, notice, "cyan")
    if offers := receipt.offers:
        entry = offers[0]["entry"]
        draw_offers(out, indent, offers, "" if entry == receipt.entry else f" --entry {entry}")
    draw_findings(out, indent, receipt.review or ())


def draw_findings(
    out: Writer, indent: str, findings: Sequence[dict[str, Any]], most: int = _MOST_FINDINGS
) -> None:
    if findings:
        out.line("Kept as played:")
    for finding in findings[:most]:
        out.hanging(f"{indent}#{finding['entry']} ", finding["message"], "yellow")
    if rest := [f"#{finding['entry']}" for finding in findings[most:]]:
        more = ", ..." if len(rest) > 40 else ""
        out.hanging(indent, f"and {len(rest)} more: {', '.join(rest[:40])}{more}")


def draw_log(out: Writer, entries: Iterable[dict[str, Any]], *, signed: bool) -> None:
    for entry in entries:
        indent = draw_entry(out, entry["entry"], entry["lines"], entry["events"])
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
