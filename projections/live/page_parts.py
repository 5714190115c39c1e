"""The parts of the live page, as things now stand."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Any

from journal.rules.rolls.rolling import roll_in
from journal.rules.story.sessions import SceneStarted, SessionEnded, SessionStarted
from journal.rules.story.stars import is_a_moment
from journal.viewing import Moment, View, tell_tonight
from projections.live.actions import Actions, offer_form
from projections.live.moves import Moves
from projections.parts import macro
from projections.parts.frames import Frames, card_sources

_A_NIGHT = 60  # entries; the recap has the rest
_part, _live = partial(macro, "parts/parts.html"), partial(macro, "live/live.html")

_MANY = 60  # Debts, or people

# A large part is a function, to be called only if some page has it in sight.
Parts = dict[str, str | Callable[[], str]]
# What was made for an earlier state, with all that it was made from.
Memory = dict[tuple[str, bool], tuple[object, Any]]


class PageParts:
    def __init__(self, view: View, memory: Memory) -> None:
        self._view, self._memory, state = view, memory, view.state
        # A copy, since the state itself moves on with the journal, and may come to hold secrets.
        self._frames = Frames(view, [state.copy()])
        self._now = self._frames.each[0]
        self._names = [(c.id, c.name, c.state, c.circle) for c in state.characters.values()]
        self._unknown = set(state.secrets)  # to the players

    def _made(self, name: str, make: Callable[[], Any], *sources: object) -> Any:
        """Most entries change little, so a part is made again only if its sources differ."""
        key, sources = (name, self._view.mc), (self._names, self._unknown, *sources)
        if key not in self._memory or self._memory[key][0] != sources:
            self._memory[key] = sources, make()
        return self._memory[key][1]

    @cached_property
    def shared(self) -> Parts:
        state = self._view.state
        rows = [self._row(moment) for moment in reversed(self._tonight)]
        cards = card_sources(self._now)
        known = [list(some.values()) for some in (state.facts, state.clocks, state.threads)]
        debts = partial(self._when_wanted, len(state.debts), "debts", "data-style")
        city = partial(self._when_wanted, len(cards) + sum(map(len, known)) // 4, "city")
        return {
            "heading": _live("heading", state),
            "latest": _live("feed", rows[:1]),
            "tonight": _live("feed", rows),
            "debts": self._made("debts", debts, dict(state.debts)),
            "city": self._made("city", city, cards, known),
            "sheets": "".join(self._sheets.values()) or _live("nothing"),
        }

    def _when_wanted(self, size: int, name: str, *options: str) -> object:
        make = partial(_part, name, self._frames, *options)
        return make() if size <= _MANY else cache(make)

    def for_the_mc(self) -> Parts:
        offers = [(offer["for"], offer_form(offer), offer["secret"]) for offer in self._offers]
        holders = [(pc.id, pc.name) for pc in self._view.state.pcs() if pc.id not in self._unknown]
        links = _live("links", [*holders, ("table", "The table, to read only")])
        return {"waiting": _live("offers", offers[::-1]), "people": self._people, "links": links}

    def for_a_player(self, who: str | None) -> Parts:
        view, frames = self._view, self._frames
        if not (pc := view.state.characters.get(who or "")):
            return {}
        actions, moves, latest = Actions(view, pc), Moves(view, pc), view.own_latest(pc.id)
        own, rules = self._sources(pc.id), (dict(view.state.options), list(view.state.hubs()))
        advances = self._made(f"advances {pc.id}", actions.advances, own[0])
        offers = [offer for offer in self._offers if offer["for_id"] == pc.id]
        waiting = actions.waiting(offers)
        quick = actions.quick(latest and self._row(latest))
        return {
            "moves": self._made(
                f"moves {pc.id}", lambda: _live("moves", moves.groups()), own[0], rules
            ),
            "actions": self._made(
                f"actions {pc.id}", lambda: _live("actions", actions.groups()), own
            ),
            "dues": self._made(
                f"dues {pc.id}",
                lambda: _live("dues", frames, frames.pcs[pc.id], actions.debts()),
                own,
            ),
            "sheets": "".join(({pc.id: ""} | self._sheets).values()),
            "me": _live("me", frames, self._now.totals(pc), quick),
            "aid": _live("actions", moves.aid(), "pad"),
            "waiting": _live("waiting", waiting + advances),
            "people": self._people,
        }

    def _sources(self, who: str) -> tuple[object, ...]:
        """All that a PC's sheet shows. It is remembered, so it comes from our copy."""
        now = self._now
        return *now.sources(now.state.characters[who]), now.owes[who], now.owed[who]

    @cached_property
    def _sheets(self) -> dict[str, str]:
        """Those still in the story come first."""

        def sheet(who: str) -> str:
            return _part("sheet", self._frames, self._frames.pcs[who])

        return {
            pc.id: self._made(f"sheet {pc.id}", partial(sheet, pc.id), self._sources(pc.id))
            for pc in sorted(self._view.state.pcs(), key=lambda pc: pc.state != "active")
        }

    @cached_property
    def _people(self) -> str:
        cast = (one for one in self._view.state.characters.values() if one.state != "dead")
        return str(self._made("people", partial(_live, "people", cast)))

    @cached_property
    def _offers(self) -> list[dict[str, Any]]:
        return self._view.offers()

    @cached_property
    def _tonight(self) -> list[Moment]:
        moments = self._view.latest(_A_NIGHT).moments
        starts = (at for at, m in enumerate(moments) if SessionStarted in map(type, m.events))
        return moments[max(starts, default=0) :]

    def _row(self, moment: Moment) -> dict[str, Any]:
        events, roll = moment.events, roll_in(moment.events)
        is_frame = bool(events) and type(events[0]) in (SessionStarted, SessionEnded, SceneStarted)
        return {
            "entry": moment.entry,
            "kind": roll.outcome if roll else "frame" if is_frame else "play",
            "is_a_moment": bool(events) and is_a_moment(events[0]),
            "lines": tell_tonight(events, self._view.say) or [""],
            "secret": self._view.is_secret(moment.entry),
        }
