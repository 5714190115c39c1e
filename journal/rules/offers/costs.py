"""Whose choice an offer is, before its blanks are filled in. What a player's entry may do to
another PC is judged later, by its events, in `journal.history.consent`."""

from typing import Any

from journal.domain.catalog import Catalog
from journal.domain.follow_up import HOUSE_LINE, Proposal
from journal.domain.state import Character, State
from journal.domain.terms import field_path


def cost_to(proposal: Proposal, catalog: Catalog, state: State) -> Character | None:
    """The PC whose own play it is, unless it is plainly a gift. So a new verb counts as a cost."""
    if proposal.verb == HOUSE_LINE:
        return None  # it is judged once it has been read
    command, fields = catalog.current(proposal)
    actor = state.character(fields.get(command.actor) or "")
    return actor if actor and actor.is_pc and not _is_a_gift(command.verb, fields) else None


def _is_a_gift(verb: str, fields: dict[str, Any]) -> bool:
    match verb:
        case "heal" | "hold" | "mark" | "link" | "revive":
            return True
        case "learn" | "gear":
            return not any(map(fields.get, ("forget", "drop", "to")))
        case "forward" | "ongoing":
            return bool(fields.get("amount", 0) > 0)
        case "corrupt":
            return bool(fields.get("amount", 1) < 0)
        case "adjust":
            is_a_stat = field_path(fields.get("field", "")).startswith("stats.")
            return is_a_stat and fields.get("by", 0) > 0
    return False
