"""The moves and playbooks that a table can use."""

from typing import Any

from journal import Campaign
from journal.domain.rulebook import Rulebook
from journal.domain.terms import Edition
from journal.reading import viewing


def moves(campaign: Campaign | None = None) -> dict[str, Any]:
    """Those of the campaign's edition and house rules; with no campaign, the second edition's."""
    if campaign is None:
        return _listed(Rulebook(), 2)
    with viewing(campaign, mc=False) as view:
        return _listed(view.rulebook(), view.state.edition)


def _listed(rulebook: Rulebook, edition: Edition) -> dict[str, Any]:
    return {
        "moves": [
            {"move": key, "name": (edition == 1 and move.name_1e) or move.name, "rolls": move.rolls}
            for key, move in rulebook.moves().items()
            if edition in move.editions and not move.own_verb
        ],
        "playbooks": [
            key for key, book in rulebook.playbooks().items() if edition in book.editions
        ],
    }
