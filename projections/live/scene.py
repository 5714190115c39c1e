"""The parts of the live page, as things now stand."""

from functools import cached_property, partial
from typing import Any

from journal.reading import Moment, View, tell
from journal.rules.circles import RatingsShifted
from journal.rules.rolling import roll_in
from journal.rules.sessions import SceneStarted, SessionEnded, SessionStarted
from projections.live.actions import Actions, offer_form
from projections.live.moves import Moves
from projections.parts import macro
from projections.parts.tableau import Tableau

_A_NIGHT = 60  # entries; the recap has the rest
_part, _live = partial(macro, "parts/parts.html"), partial(macro, "live/live.html")


class Scene:
    def __init__(self, view: View) -> None:
        self._view, self._t = view, Tableau(view, [view.state])

    @cached_property
    def shared(self) -> dict[str, str]:
        rows = [self._row(moment) for moment in reversed(self._tonight)]
        return {
            "heading": _live("heading", self._view.state),
            "latest": _live("feed", rows[:1]),
            "tonight": _live("feed", rows),
            "debts": _part("debts", self._t, "data-style"),
            "city": _part("city", self._t),
            "sheets": "".join(self._sheets.values()) or _live("nothing"),
        }

    def for_the_mc(self) -> dict[str, str]:
        offers = [(offer["for"], offer_form(offer)) for offer in self._offers]
        return {"waiting": _live("offers", offers[::-1]), "people": self._people}

    def for_a_player(self, who: str | None) -> dict[str, str]:
        view = self._view
        if not (pc := view.state.characters.get(who or "")):
            return {}
        actions, latest = Actions(view, pc), view.own_latest(pc.id)
        offers = [offer for offer in self._offers if offer["for"] == pc.name]
        return {
            "sheets": "".join(({pc.id: ""} | self._sheets).values()),
            "me": _live("me", self._t, pc),
            "waiting": _live("waiting", actions.waiting(offers, self._is_to_shift(pc.id))),
            "moves": _live("moves", Moves(view, pc).groups() if pc.state == "active" else ()),
            "actions": _live("actions", actions.groups(), latest and self._row(latest)),
            "people": self._people,
        }

    @cached_property
    def _sheets(self) -> dict[str, str]:
        """Those still in the story come first."""
        pcs = sorted(self._t.sheets, key=lambda pc: pc["sheets"][0].item["state"] != "active")
        return {pc["id"]: _part("sheet", self._t, pc) for pc in pcs}

    @cached_property
    def _people(self) -> str:
        cast = (c for c in self._view.state.characters.values() if c.state == "active")
        return _live("people", sorted(cast, key=lambda one: one.name.casefold()))

    @cached_property
    def _offers(self) -> list[dict[str, Any]]:
        return self._view.offers()

    @cached_property
    def _tonight(self) -> list[Moment]:
        moments = self._view.latest(_A_NIGHT).moments
        starts = (at for at, m in enumerate(moments) if SessionStarted in map(type, m.events))
        return moments[max(starts, default=0) :]

    def _is_to_shift(self, who: str) -> bool:
        """From a session's end, until they have, or the downtime has begun."""
        for moment in reversed(self._tonight):
            first = moment.events[0]
            if isinstance(first, SessionEnded):
                return not self._view.state.in_session
            if first.kind == "time_passed" or (type(first) is RatingsShifted and first.who == who):
                break
        return False

    def _row(self, moment: Moment) -> dict[str, Any]:
        say, events = self._view.say, moment.events
        lines = tell(events, say, as_story=True) or tell(events, say) or [""]
        if roll := roll_in(events):
            lines[0] = roll.tell(say)  # tonight, the table wants to see the dice
        is_frame = bool(events) and type(events[0]) in (SessionStarted, SessionEnded, SceneStarted)
        return {
            "entry": moment.entry,
            "kind": roll.outcome if roll else "frame" if is_frame else "play",
            "lines": lines,
            "secret": self._view.is_secret(events),
        }
