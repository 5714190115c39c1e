"""The moves and playbooks that a table can use."""

from typing import Any

from journal import Campaign
from journal.domain.definitions import Move
from journal.domain.names import called
from journal.domain.rulebook import Rulebook
from journal.domain.terms import Edition
from journal.text.matching import bare
from journal.viewing import viewing
from projections.views.move_wording import in_words


def moves(
    campaign: Campaign | None = None, of: str | None = None, *, mc: bool = False
) -> dict[str, Any]:
    """The common moves, or those `of` a PC, a playbook or a hub. With no campaign, those of
    edition 2."""
    if campaign is None:
        rulebook = Rulebook()
        if of and not _of_a_hub(rulebook, of):
            return _listed(rulebook, 2, rulebook.moves_in(rulebook.playbook(of, 2)[0]))
        return _listed(rulebook, 2, _of_a_hub(rulebook, of) if of else None)
    with viewing(campaign, mc=mc) as view:
        rulebook, edition = view.rulebook(), view.state.edition
        if not of:
            return _listed(rulebook, edition, None, rulebook.hub_moves(view.state.hubs()))
        if key := rulebook.playbook_key(of):
            return _listed(rulebook, edition, rulebook.moves_in(key))
        if not any(one.is_pc for one in called(view.state, of)) and (
            own := _of_a_hub(rulebook, of)
        ):
            return _listed(rulebook, edition, own)
        who = view.find(of, pc=True)
        if who.hub:
            return _listed(rulebook, edition, rulebook.hub_moves([who.hub]))
        own = rulebook.faction_moves() if who.power else rulebook.moves_of(who, edition)
        return _listed(rulebook, edition, own)


def _of_a_hub(rulebook: Rulebook, name: str) -> dict[str, Move]:
    hubs = rulebook.hubs().items()
    return rulebook.hub_moves([k for k, hub in hubs if bare(name) in (bare(k), bare(hub.name))])


def _listed(
    rulebook: Rulebook,
    edition: Edition,
    some: dict[str, Move] | None,
    of_hubs: dict[str, Move] | None = None,
) -> dict[str, Any]:
    return {
        "moves": [
            {
                "move": key,
                "name": move.name_in(edition),
                "rolls": move.rolls,
                "kind": _kind_of(move, is_common=some is None),
                "modifies": list(move.modifies),
                "usable": bool(move.use),
                "effects": in_words(move, rulebook, edition),
            }
            for key, move in (rulebook.moves() | (of_hubs or {}) if some is None else some).items()
            if edition in move.editions and not move.own_verb
        ],
        "playbooks": list(rulebook.playbooks_in(edition)),
    }


def _kind_of(move: Move, *, is_common: bool) -> str:
    if move.hub:
        return "hub"
    return ("city" if move.city else "common") if is_common else move.kind
