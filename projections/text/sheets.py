"""A character sheet in 80 columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from journal.domain.terms import (
    CIRCLES,
    CORRUPTION_BOXES,
    OUTCOME_NAMES,
    SCARS,
    STAT_UNDER,
    TIERS,
    Edition,
    title,
)
from journal.rules.city.factions import BOXES
from journal.rules.sheet.harm import CARE, tier_of
from journal.viewing import Sheet
from projections.text.writer import Styled, Writer

LABEL = 12


def boxes(filled: int, size: int) -> str:
    return "[x]" * filled + "[ ]" * (size - filled)


def track(filled: int, size: int) -> str:
    return f"{boxes(filled, size)} {filled} of {size}" if size <= 12 else f"{filled} of {size}"


def section(out: Writer, label: str, lines: Iterable[str]) -> None:
    for number, line in enumerate(lines):
        out.hanging(Styled(("" if number else label).ljust(LABEL), "dim"), line, always=True)


def headline(sheet: Sheet, edition: Edition) -> str:
    role = f", the {sheet['playbook'].title()}" if sheet["playbook"] else ""
    kinds = [sheet["kind"]] * (sheet["kind"] in ("place", "faction"))
    circles = [title(sheet["circle"], edition)] if sheet["circle"] else []
    circle = ", ".join(kinds + circles) or "an ordinary mortal"
    player = f", played by {sheet['player']}" if sheet["player"] else ""
    state = "" if sheet["state"] == "active" else f" - {sheet['state'].upper()}"
    return f"{sheet['name']}{role} ({circle}){player}{state}"


def draw_sheet(out: Writer, sheet: Sheet, edition: Edition) -> None:
    out.hanging("", headline(sheet, edition), "bold", always=True)
    out.line(Styled("-" * min(60, out.width), "dim"))
    section(out, "Also called", filter(None, [", ".join(sheet["aliases"])]))
    if sheet["stats"] and sheet["ratings"]:
        _draw_numbers(out, sheet, sheet["stats"], sheet["ratings"], edition)
        _draw_tracks(out, sheet, edition)
    elif sheet["size"]:
        section(out, "Power", [power_line(sheet)])
    elif sheet["kind"] == "npc":
        section(out, "Status", map(str, (sheet["status"] or {}).values()))
        section(out, "Harm", [str(sheet["harm"])])
    section(out, "Armor", [str(sheet["armor"])] if sheet["armor"] else [])
    section(out, "Starts with", filter(None, [", ".join(sheet["starting_moves"])]))
    section(out, "Moves", filter(None, [", ".join(sheet["moves"])]))
    section(out, "Advanced", filter(None, [", ".join(sheet["advanced"])]))
    section(out, "In force", (modifier["text"] for modifier in sheet["modifiers"]))
    section(out, "Clocks", (f"{name} {track(**c)}" for name, c in sheet["clocks"].items()))
    section(out, "Bonds", filter(None, [", ".join(sheet["bonds"])]))
    for label, lines in known_of(sheet).items():
        section(out, label, lines)
    for label, own, other in (("Owes", "debtor", "creditor"), ("Owed by", "creditor", "debtor")):
        debts = [debt for debt in sheet["debts"] if debt[own] == sheet["name"]]
        section(out, label, tally(party(d, other) + reason(d) for d in debts) or ["no one"])
    if roll := sheet["last_roll"]:
        total = "" if roll["total"] is None else f"{roll['total']}, "
        section(out, "Last roll", [f"#{roll['entry']}: {total}{OUTCOME_NAMES[roll['outcome']]}"])


def power_line(faction: Any) -> str:
    return (
        f"Size {faction['size']} {boxes(faction['recruitment'], BOXES)}, "
        f"Strength {faction['strength']} {boxes(faction['resources'], BOXES)}, {faction['stance']}"
    )


def known_of(subject: Any) -> dict[str, list[str]]:
    """Its details, links, gear and assets."""

    def marked(text: str, key: str = "") -> str:
        return text + " [secret]" * ((key or text) in subject.get("secrets", ()))

    ties: dict[tuple[str, str], list[str]] = {}
    for link in subject["links"]:
        ties.setdefault((link["direction"], link["text"]), []).append(
            link["other"] + " [secret]" * link["secret"]
        )
    assets = [f"{marked(a)} (vulnerable)" for a in subject["assets"]["vulnerable"]]
    return {
        "Details": [marked(f"{key}: {text}", key) for key, text in subject["details"].items()],
        "Links": [
            f"{text}: {', '.join(names)}"
            if text and way == "to"
            else ", ".join(names) + f" ({text})" * bool(text)
            for (way, text), names in ties.items()
        ],
        "Gear": ["; ".join(map(marked, subject["gear"]))] * bool(subject["gear"]),
        "Assets": [*assets, *map(marked, subject["assets"]["secure"])],
    }


def _draw_numbers(
    out: Writer, sheet: Sheet, stats: dict[str, int], ratings: dict[str, int], edition: Edition
) -> None:
    def row(label: str, cells: Sequence[str]) -> None:
        section(out, label, ["".join(cell.ljust(11) for cell in cells).rstrip()])

    row("Stats", [f"{stat.title()} {value:+}" for stat, value in stats.items()])
    out.line()
    row(title("circle", edition), [title(circle, edition) for circle in CIRCLES])
    row("Rating", [f"{ratings[circle]:+}" for circle in CIRCLES])
    if status := sheet["status"]:
        row("Status", [f" {status.get(circle, 0)}" for circle in CIRCLES])
    row("Marked", [boxes(circle in sheet["marks"], 1) for circle in CIRCLES])
    out.line()


def _draw_tracks(out: Writer, sheet: Sheet, edition: Edition) -> None:
    for tier, span in TIERS.items():
        filled = sum(box <= sheet["harm"] for box in span)
        label = ("Harm" if tier == "faint" else "").ljust(LABEL)
        out.hanging(
            f"{label}{title(tier, edition):<9}{boxes(filled, len(span)):<7}",
            "; ".join(sheet["injuries"][tier]),
            always=True,
        )
    if sheet["state"] == "active" and (worst := tier_of(sheet["harm"])):
        section(out, "", [f"{title(worst, edition)} harm {CARE[worst]}."])
    scars = [f"{s.title()} (-1 {STAT_UNDER[s].title()})" for s in SCARS if s in sheet["scars"]]
    section(out, "Scars", [", ".join(scars) or "none"])
    falls = _advances(sheet["corruption_advances"])
    corruption = boxes(sheet["corruption"], CORRUPTION_BOXES)
    section(out, "Corruption", [f"{corruption}  advances: {falls}" if falls else corruption])
    section(out, "Advances", [_advances(sheet["advances"]) or "none"])


def _advances(counts: dict[str, int]) -> str:
    words = {"taken": "taken", "pending": "WAITING"}
    return ", ".join(f"{count} {words[key]}" for key, count in counts.items() if count)


def party(debt: dict[str, Any], side: str) -> str:
    state = debt[f"{side}_state"]
    return str(debt[side]) + ("" if state == "active" else f" ({state})")


def reason(debt: dict[str, Any]) -> str:
    state = "" if debt["state"] == "open" else f" [{debt['state']}]"
    return (f": {debt['reason']}" if debt["reason"] else "") + state


def tally(lines: Iterable[str]) -> list[str]:
    return [line if count == 1 else f"{line} x{count}" for line, count in Counter(lines).items()]
