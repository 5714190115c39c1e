"""The moves and playbooks that a table can use, and a PC's list of advances."""

from string import ascii_uppercase
from typing import Any

from journal import Campaign, RefusedError
from journal.domain.definitions import Move, Playbook
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character
from journal.domain.terms import Edition
from journal.rules.offers.effects import Offering
from journal.rules.playbooks.advance_lists import Box, boxes_of, is_open
from journal.rules.story.options import OPTIONS
from journal.viewing import viewing, what_it_does

_BLANKS = {"stat": "STAT", "scar": "SCAR", "playbook": "PLAYBOOK", "move": "NAME"}
_BLANKS |= dict.fromkeys(("status", "rating", "circle"), "CIRCLE")
_LABELS = {
    "always": "Always",
    "use": "To use",
    "hit": "7+",
    "twelve": "12+",
    "strong": "10+",
    "weak": "7-9",
    "miss": "Miss",
}


def moves(
    campaign: Campaign | None = None, of: str | None = None, *, mc: bool = False
) -> dict[str, Any]:
    """The common moves, or those `of` a PC or a playbook. With no campaign, those of edition 2."""
    if campaign is None:
        rulebook = Rulebook()
        return _listed(rulebook, 2, rulebook.moves_in(rulebook.playbook(of, 2)[0]) if of else None)
    with viewing(campaign, mc=mc) as view:
        rulebook, edition = view.rulebook(), view.state.edition
        if not of:
            return _listed(rulebook, edition, None)
        if key := rulebook.playbook_key(of):
            return _listed(rulebook, edition, rulebook.moves_in(key))
        who = view.find(of, pc=True)
        own = rulebook.faction_moves() if who.power else rulebook.moves_of(who, edition)
        return _listed(rulebook, edition, own)


def _listed(rulebook: Rulebook, edition: Edition, some: dict[str, Move] | None) -> dict[str, Any]:
    return {
        "moves": [
            {
                "move": key,
                "name": move.name_in(edition),
                "rolls": move.rolls,
                "kind": move.kind if some is not None else "city" if move.city else "common",
                "modifies": list(move.modifies),
                "usable": bool(move.use),
                "effects": in_words(move),
            }
            for key, move in (rulebook.moves() if some is None else some).items()
            if edition in move.editions and not move.own_verb
        ],
        "playbooks": [
            key for key, book in rulebook.playbooks().items() if edition in book.editions
        ],
    }


def in_words(move: Move) -> str:
    """What a move does to the books, from its data."""
    told = []
    for block, label in _LABELS.items():
        effects, parts = getattr(move, block), []
        for effect in effects:
            on = f" for {effect.on or ', '.join(move.modifies)}"
            parts += [f"roll {effect.rolls.title()}{on}"] if effect.rolls else []
            parts += [f"a {_LABELS.get(effect.result)} with no roll{on}"] if effect.result else []
            parts += [f"advanced{on if move.modifies else ''}"] if effect.advanced else []
        for offer in Offering(Character("0", "", True, None)).add(effects).follow_ups:
            if text := what_it_does(offer, lambda _: "the PC", " and ") if offer.is_offer else "":
                text = text.replace("the PC's ", "").replace("the PC takes ", "")
                parts.append(text if offer.is_sure else f"{text}?")
        told += [f"{label}: {'; '.join(parts)}."] if parts else []
    return " ".join([*told, move.note]).strip()


def advances(campaign: Campaign, who: str, *, mc: bool = False) -> list[dict[str, Any]]:
    """The boxes left on a PC's list, and whether each is open now."""
    with viewing(campaign, mc=mc) as view:
        pc = view.find(who, pc=True)
        boxes = boxes_of(pc, view.rulebook()) if view.state.edition == 2 else []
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


def offers(campaign: Campaign, *, mc: bool = False) -> list[dict[str, Any]]:
    """Every offer that can still be taken, oldest first."""
    with viewing(campaign, mc=mc) as view:
        return view.offers()


def options(campaign: Campaign) -> list[dict[str, Any]]:
    """The table's options, each with its present value."""
    with viewing(campaign, mc=False) as view:
        chosen = view.state.options
    return [
        {
            "option": name,
            "value": chosen.get(name, known[0]),
            "values": list(known),
            "meaning": meaning,
        }
        for name, (known, meaning) in OPTIONS.items()
    ]
