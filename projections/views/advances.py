"""The boxes that are left on a PC's list of advances."""

from string import ascii_uppercase
from typing import Any

from journal import Campaign, RefusedError
from journal.domain.definitions import Playbook
from journal.rules.playbooks.advance_lists import Box, boxes_of, is_open
from journal.viewing import viewing

_BLANKS = {"stat": "STAT", "scar": "SCAR", "playbook": "PLAYBOOK", "move": "NAME"}
_BLANKS |= dict.fromkeys(("status", "rating", "circle"), "CIRCLE")


def advances(campaign: Campaign, who: str, *, mc: bool = False) -> list[dict[str, Any]]:
    """The boxes left on a PC's list, and whether each is open now."""
    with viewing(campaign, mc=mc) as view:
        pc = view.find(who, pc=True)
        boxes = boxes_of(pc, view.rulebook(), view.state.edition)
        if not boxes:
            raise RefusedError(f"We have no list of advances for {pc.name}.", "See: help advance")
        name, book = view.say.typed(pc.id), view.rulebook().book(pc.playbook)
    assert book
    return [
        {
            "list": box.part,
            "advance": box.told()[0],
            "open": is_open(box, pc),
            "command": _advance_line(name, box, book),
        }
        for box in boxes
        if box.taken is None
    ]


def _advance_line(name: str, box: Box, book: Playbook) -> str:
    _, choice, text = box.told()
    blanks = _BLANKS | {"basic-moves": ",".join(ascii_uppercase[: book.advances_moves])}
    flag = "--corruption" if box.part == "corruption" else ""
    return " ".join(filter(None, ("advance", name, choice, text or blanks.get(choice), flag)))
