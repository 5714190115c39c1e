"""What a PC can do, and what may follow."""

import projections
from journal import StorageError
from journal.language.syntax import Arg, ParsedLine, verb
from journal.language.verbs.common import ACTOR
from journal.rules.playbooks.advance_lists import LATE_AFTER
from journal.text import values
from projections.conversation.answers import Answer, listing
from projections.conversation.talk import Talk
from projections.text.phrases import tally
from projections.text.receipts import draw_offers
from projections.text.tables import draw_table
from projections.text.writer import Styled, Writer, section

_ROLLS = {
    "circle": "a Circle",
    "status": "Status in a Circle",
    "home-status": "Status in the home Circle",
    "nothing": "the dice alone",
}


@verb("moves wolf", of=Arg("WHO|PLAYBOOK", values.name, rest=True))
def moves(talk: Talk, line: ParsedLine, of: str | None = None) -> Answer:
    """List the common moves and the playbooks; or those of a PC, faction, playbook or hub."""
    try:
        known = projections.moves(talk.campaign, of, mc=line.mc)
    except StorageError:  # the list is of use before there is a journal
        known = projections.moves(None, of)

    def draw_common(out: Writer) -> None:
        rows = [[move["move"], move["name"], move["rolls"]] for move in known["moves"]]
        draw_table(out, ["type", "name", "rolls"], rows)
        out.line()
        out.hanging("Playbooks: ", ", ".join(known["playbooks"]), always=True)

    def draw_own(out: Writer) -> None:
        for move in known["moves"]:
            facts = [] if move["kind"] == "chosen" else [move["kind"]]
            facts += (
                [f"rolls {_ROLLS.get(move['rolls'], move['rolls'].title())}"]
                if move["rolls"]
                else []
            )
            out.line(Styled(move["name"], "bold"), Styled(f"  {', '.join(facts)}", "dim"))
            if move["effects"]:
                out.hanging("    ", move["effects"], always=True)
        if not known["moves"]:
            out.line("None yet. To add one: learn WHO MOVE")

    return Answer(known, draw_own if of else draw_common)


@verb("advances Ada", who=ACTOR)
def advances(talk: Talk, line: ParsedLine, who: str) -> Answer:
    """List the boxes left on a PC's list of advances, and which are open now."""
    boxes = projections.advances(talk.campaign, who, mc=line.mc)

    def draw(out: Writer) -> None:
        for part in dict.fromkeys(box["list"] for box in boxes):
            own = [box for box in boxes if box["list"] == part]
            closed = [] if own[0]["open"] else [f"These open after {LATE_AFTER} advances."]
            section(
                out, part.title(), closed + tally(f"{b['advance']}: {b['command']}" for b in own)
            )

    return Answer(boxes, draw)


@verb("offers")
def offers(talk: Talk, line: ParsedLine) -> Answer:
    """List the offers that can still be taken."""
    found = projections.offers(talk.campaign, mc=line.mc)

    def draw(out: Writer) -> None:
        for entry in dict.fromkeys(offer["entry"] for offer in found):
            out.line(Styled(f"#{entry}", "bold"))
            draw_offers(out, "  ", [o for o in found if o["entry"] == entry], f" --entry {entry}")

    return listing(found, draw, "No offers are open.")


@verb("options")
def options(talk: Talk, line: ParsedLine) -> Answer:
    """List the table's options."""
    rows = projections.options(talk.campaign)
    cells = [list(row.values()) for row in rows]
    return Answer(rows, lambda out: draw_table(out, list(rows[0]), cells))
