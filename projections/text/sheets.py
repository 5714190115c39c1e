"""A character sheet in 80 columns."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from journal.domain import terms
from journal.rules.city.factions import BOXES
from journal.rules.sheet.harm import CARE, tier_of
from journal.text.wording import aside, either
from journal.viewing import Sheet
from projections.text.phrases import boxes, marked, tally, track
from projections.text.writer import LABEL, Styled, Writer, section

_JOINED = {"Links": ", ", "Gear": "; "}  # under any other heading, each item has a line


def headline(sheet: Sheet, edition: terms.Edition) -> str:
    role = f", the {sheet['playbook'].title()}" if sheet["playbook"] else ""
    kind = "group" if sheet["kind"] == "faction" and not sheet["size"] else sheet["kind"]
    kinds = [] if kind in ("pc", "npc") else [kind]
    circles = [terms.title(sheet["circle"], edition)] if sheet["circle"] else []
    circle = ", ".join(kinds + circles) or "an ordinary mortal"
    player = f", played by {sheet['player']}" if sheet["player"] else ""
    state = "" if sheet["state"] == "active" else f" - {sheet['state'].upper()}"
    return f"{sheet['name']}{role} ({circle}){player}{state}"


def draw_sheet(out: Writer, sheet: Sheet, edition: terms.Edition) -> None:
    out.hanging("", headline(sheet, edition), "bold", always=True)
    out.line(Styled("-" * min(60, out.width), "dim"))
    section(out, "Also called", _listed(sheet["aliases"]))
    if sheet["stats"] and sheet["ratings"]:
        _draw_numbers(out, sheet, sheet["stats"], sheet["ratings"], edition)
        _draw_tracks(out, sheet, edition)
    elif sheet["size"]:
        section(out, "Power", [power_line(sheet)])
    elif sheet["kind"] == "npc":
        section(out, "Status", map(str, (sheet["status"] or {}).values()))
        section(out, "Harm", [str(sheet["harm"])])
    sections = {
        "Armor": [str(sheet["armor"])] if sheet["armor"] else [],
        "Starts with": _listed(sheet["starting_moves"]),
        "Moves": _listed(sheet["moves"]),
        "Advanced": _listed(sheet["advanced"]),
        **in_force(sheet),
        "Bonds": _listed(sheet["bonds"]),
        **known_of(sheet),
        **{label: lines or ["no one"] for label, lines in dues(sheet).items()},
    }
    for label, lines in sections.items():
        section(out, label, lines)
    if roll := sheet["last_roll"]:
        total = "" if roll["total"] is None else f"{roll['total']}, "
        section(
            out, "Last roll", [f"#{roll['entry']}: {total}{terms.OUTCOME_NAMES[roll['outcome']]}"]
        )


def power_line(faction: Any) -> str:
    return (
        f"Size {faction['size']} {boxes(faction['recruitment'], BOXES)}, "
        f"Strength {faction['strength']} {boxes(faction['resources'], BOXES)}, {faction['stance']}"
    )


def known_of(card: Any) -> dict[str, list[str]]:
    """The lines of a card, by heading."""
    groups: dict[tuple[Any, ...], list[str]] = defaultdict(list)
    for number, line in enumerate(card["known"]):
        apart = None if line["heading"] in _JOINED else number
        text, remark = line["text"], line["aside"]
        if line["heading"] == "Gear":  # each piece keeps its own remark
            text, remark = text + aside(remark), ""
        groups[line["heading"], line["label"], remark, apart].append(marked(text, line["secret"]))
    sections = defaultdict(list)
    for (heading, label, remark, _), texts in groups.items():
        text = _JOINED.get(heading, "").join(texts) + aside(remark)
        sections[heading].append(f"{label}: {text}" if label else text)
    return sections


def in_force(sheet: Any) -> dict[str, list[str]]:
    return {
        "In force": [modifier["text"] for modifier in sheet["modifiers"]],
        "Clocks": [
            marked(f"{name} {track(**clock)}", name in sheet["secrets"])
            for name, clock in sheet["clocks"].items()
        ],
        "Untold": [marked(untold(sheet), True)] if sheet["untold"] else [],
    }


def untold(card: Any) -> str:
    fields = (field.replace("_", " ") for field in card["untold"])
    return f"a change of {either(fields, 'and')}"


def dues(sheet: Any) -> dict[str, list[str]]:
    debts, name = sheet["debts"], sheet["name"]
    return {
        "Owes": tally(party(d, "creditor") + reason(d) for d in debts if d["debtor"] == name),
        "Owed by": tally(party(d, "debtor") + reason(d) for d in debts if d["creditor"] == name),
    }


def _listed(names: list[str]) -> list[str]:
    return [", ".join(names)] if names else []


def _draw_numbers(
    out: Writer,
    sheet: Sheet,
    stats: dict[str, int],
    ratings: dict[str, int],
    edition: terms.Edition,
) -> None:
    def row(label: str, cells: Sequence[str]) -> None:
        section(out, label, ["".join(cell.ljust(11) for cell in cells).rstrip()])

    row("Stats", [f"{stat.title()} {value:+}" for stat, value in stats.items()])
    out.line()
    row(terms.title("circle", edition), [terms.title(circle, edition) for circle in terms.CIRCLES])
    row("Rating", [f"{ratings[circle]:+}" for circle in terms.CIRCLES])
    if status := sheet["status"]:
        row("Status", [f" {status.get(circle, 0)}" for circle in terms.CIRCLES])
    row("Marked", [boxes(circle in sheet["marks"], 1) for circle in terms.CIRCLES])
    out.line()


def _draw_tracks(out: Writer, sheet: Sheet, edition: terms.Edition) -> None:
    for tier, span in terms.TIERS.items():
        filled = sum(box <= sheet["harm"] for box in span)
        label = ("Harm" if tier == "faint" else "").ljust(LABEL)
        label += f"{terms.title(tier, edition):<9}{boxes(filled, len(span)):<7}"
        out.hanging(label, "; ".join(sheet["injuries"][tier]), always=True)
    if sheet["state"] == "active" and (worst := tier_of(sheet["harm"])):
        section(out, "", [f"{terms.title(worst, edition)} harm {CARE[worst]}."])
    scars = [
        f"{s.title()} (-1 {terms.STAT_UNDER[s].title()})"
        for s in terms.SCARS
        if s in sheet["scars"]
    ]
    section(out, "Scars", [", ".join(scars) or "none"])
    falls = _advances(sheet["corruption_advances"])
    corruption = boxes(sheet["corruption"], terms.CORRUPTION_BOXES)
    section(out, "Corruption", [f"{corruption}  advances: {falls}" if falls else corruption])
    if trigger := sheet["corruption_trigger"]:
        section(out, "Trigger", [trigger])
    section(out, "Advances", [_advances(sheet["advances"]) or "none"])


def _advances(counts: dict[str, int]) -> str:
    words = {"taken": "taken", "pending": "WAITING"}
    return ", ".join(f"{count} {words[key]}" for key, count in counts.items() if count)


def party(debt: dict[str, Any], side: str) -> str:
    state = debt[f"{side}_state"]
    return str(debt[side]) + ("" if state == "active" else f" ({state})")


def reason(debt: dict[str, Any]) -> str:
    state = "" if debt["state"] == "open" else f" [{debt['state']}]"
    return marked((f": {debt['reason']}" if debt["reason"] else "") + state, debt["secret"])
