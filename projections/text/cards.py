"""A subject's card on one screen, and the lists of places and factions."""

from typing import Any

from journal.domain.terms import Edition, title
from projections.text.city import thread_line
from projections.text.fitting import SCREEN, draw_to_fit
from projections.text.phrases import marked
from projections.text.receipts import as_drawn
from projections.text.sheets import dues, headline, in_force, known_of, power_line
from projections.text.tables import draw_table
from projections.text.writer import Writer, in_paragraphs


def draw_about(out: Writer, known: Any, edition: Edition, everything: bool) -> None:
    status = "" if known["status"] is None else f", Status {known['status']}"
    also = f", also {', '.join(known['aliases'])}" if known["aliases"] else ""
    heading = marked(headline(known, edition) + status + also, known["secret"])
    out.hanging("", heading, "bold", always=True)
    lately = [
        marked(f"#{e['entry']} {as_drawn(e['text'], e['kind'])}", e["secret"])
        for e in known["entries"]
    ]
    first, last = known["first_seen"], known["last_seen"]
    sections = {
        "Power": [power_line(known)] if known.get("size") else [],
        **known_of(known),
        "Harm": [str(known["harm"])] if known["harm"] else [],
        **in_force(known),
        **dues(known),
        "Threads": list(map(thread_line, known["threads"])),
        "Prep": [_prep(note, everything) for note in known["prep"]],
        "Seen": [f"first {_when(first)}, last {_when(last)}"] if lately else [],
        "Lately": lately + [""] * (known["entry_count"] - len(lately)),  # so that all are counted
    }
    more = dict.fromkeys(sections, "--all") | {"Owes": "debts", "Owed by": "debts"}
    draw_to_fit(out, sections, more, None if everything else SCREEN - 2)


def _prep(note: dict[str, Any], whole: bool) -> str:
    title = marked(note["title"], note["secret"])
    return in_paragraphs(f"{title}:\n{note['text']}") if whole else f"{title}: {note['excerpt']}"


def _when(seen: dict[str, Any]) -> str:
    return f"at #{seen['entry']}" if seen["session"] is None else f"in session {seen['session']}"


def draw_places(out: Writer, places: list[dict[str, Any]], edition: Edition) -> None:
    rows = []
    for place in places:
        known = known_of(place)
        lines = ["a hub"] if "Hub" in known else []
        lines += [*known.get("Details", ()), *known.get("Links", ())]
        circle = place["circle"] and title(place["circle"], edition)
        rows.append([marked(place["name"], place["secret"]), circle, "; ".join(lines)])
    draw_table(out, ["name", "circle", "known"], rows)


def draw_factions(out: Writer, factions: list[dict[str, Any]], edition: Edition) -> None:
    numbers = ["size", "recruitment", "strength", "resources", "stance"] if edition == 2 else []
    rows = [
        [
            marked(one["name"], one["secret"]),
            title(one["circle"] or "", edition),
            *(marked(str(one[key]), True) if key in one["untold"] else one[key] for key in numbers),
            sum(map(len, one["assets"].values())),
        ]
        for one in factions
    ]
    draw_table(out, ["name", "circle", *numbers, "assets"], rows)
