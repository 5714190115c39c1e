"""What is still to do since time last passed."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from journal import Campaign
from journal.domain.definitions import Effect, Trigger
from journal.domain.state import Character
from journal.rules.offers.effects import note_of
from journal.rules.rolls.events import Rolled
from journal.rules.story.sessions import TimePassed
from journal.viewing import Moment, View, notice, viewing


def downtime(campaign: Campaign, *, mc: bool = False) -> dict[str, Any]:
    """A checklist: the faction turn, city moves, playbook moves that are due, and healing."""
    with viewing(campaign, mc=mc) as view:
        due, pcs = Downtime(view, view.backwards()), view.state.active_pcs()
        return {
            "since": due.since,
            "factions": [
                {
                    "name": one.name,
                    "moved": bool(due.rolled[one.id]),
                    "moves": [roll.move_name for roll in due.rolled[one.id]],
                }
                for one in view.state.characters.values()
                if one.power
            ],
            "city_moves": [
                {"who": pc.name, "made": due.city_moves(pc), "allowed": due.allowed(pc)}
                for pc in pcs
                if view.state.edition == 2
            ],
            "due": [
                {"who": pc.name, "text": notice(note_of(effect, pc), view.say), "done": is_done}
                for pc in pcs
                for effect, is_done in due.playbook_moves(pc)
            ],
            "healing": [{"who": pc.name, "harm": pc.harm} for pc in pcs if pc.harm],
        }


class Downtime:
    """What has been rolled since time last passed, as far as these moments go back."""

    def __init__(self, view: View, latest_first: Iterable[Moment]) -> None:
        self._view = view
        self.since: int | None = None
        self.is_over = False  # a session has begun since
        self.rolled = defaultdict[str, list[Rolled]](list)
        for moment in latest_first:
            if isinstance(moment.events[0], TimePassed):
                self.since = moment.entry
                break
            for roll in reversed(moment.leads):
                if isinstance(roll, Rolled):
                    self.rolled[view.state.present_id(roll.who)].insert(0, roll)
            self.is_over |= moment.starts_a_session

    def allowed(self, pc: Character) -> int:
        """How many city moves they may make."""
        return max(pc.status.values(), default=0) if self._view.state.edition == 2 else 0

    def city_moves(self, pc: Character) -> list[str | None]:
        city = {key for key, move in self._view.rulebook().all_moves().items() if move.city}
        return [roll.move_name for roll in self.rolled[pc.id] if roll.move in city]

    def playbook_moves(
        self, pc: Character, occasion: Trigger = "time_passes"
    ) -> list[tuple[Effect, bool]]:
        """Each with whether it has been rolled."""
        book, edition = self._view.rulebook().book(pc.playbook), self._view.state.edition
        made = {roll.move for roll in self.rolled[pc.id]}
        effects = book.on.get(occasion, ()) if book and edition == 2 else ()
        return [(effect, effect.due in made) for effect in effects if effect.note]
