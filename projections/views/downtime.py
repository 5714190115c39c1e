"""What is still to do since time last passed."""

from collections import defaultdict
from typing import Any

from journal import Campaign
from journal.domain.state import Character
from journal.rules.offers.effects import note_of
from journal.rules.rolls.rolling import Rolled
from journal.rules.story.sessions import TimePassed
from journal.viewing import View, notice, viewing


def downtime(campaign: Campaign, *, mc: bool = False) -> dict[str, Any]:
    """A checklist: the faction turn, city moves, playbook moves that are due, and healing."""
    with viewing(campaign, mc=mc) as view:
        since, rolled = None, defaultdict[str, list[Rolled]](list)
        for moment in reversed(view.moments):
            if isinstance(first := moment.events[0], TimePassed):
                since = moment.entry
                break
            if isinstance(first, Rolled):
                rolled[view.state.merged.get(first.who, first.who)].insert(0, first)
        pcs = view.state.active_pcs()
        city = {key for key, move in view.rulebook().all_moves().items() if move.city}
        return {
            "since": since,
            "factions": [
                {
                    "name": one.name,
                    "moved": bool(rolled[one.id]),
                    "moves": [r.move_name for r in rolled[one.id]],
                }
                for one in view.state.characters.values()
                if one.power
            ],
            "city_moves": [
                {
                    "who": pc.name,
                    "made": [roll.move_name for roll in rolled[pc.id] if roll.move in city],
                    "allowed": max(pc.status.values(), default=0),
                }
                for pc in pcs
                if view.state.edition == 2
            ],
            "due": [
                due for pc in pcs for due in _due(view, pc, {roll.move for roll in rolled[pc.id]})
            ],
            "healing": [{"who": pc.name, "harm": pc.harm} for pc in pcs if pc.harm],
        }


def _due(view: View, pc: Character, made: set[str | None]) -> list[dict[str, Any]]:
    book = view.rulebook().book(pc.playbook)
    effects = book.on.get("time_passes", ()) if book and view.state.edition == 2 else ()
    return [
        {"who": pc.name, "text": notice(note_of(effect, pc), view.say), "done": effect.due in made}
        for effect in effects
        if effect.note
    ]
