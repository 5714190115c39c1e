"""The parts of the live page that every link shares, as things now stand."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from itertools import islice
from typing import Any

from journal.domain.ids import entry_of
from journal.domain.state import Clock
from journal.viewing import Moment, View
from projections.live.rows import Row, row_of
from projections.parts import macro
from projections.parts.frames import Frames, card_sources, pc_card_sources
from projections.views.downtime import Downtime

_A_NIGHT = 60  # entries; the recap has the rest
_IN_SIGHT = 5  # of those, on a phone, so that the recaps are in reach
_A_WEEK = 240  # entries, which reach back to the end of the last session
_TWO_LONG_NIGHTS = 1_000  # entries; a table that starts no sessions has no other bound
_part, _live = partial(macro, "parts/parts.html"), partial(macro, "live/live.html")

_MANY = 60  # Debts, or people

# A large part is a function, to be called only if some page has it in sight.
Parts = dict[str, str | Callable[[], str]]
# What was made for an earlier state, with all that it was made from.
Memory = dict[tuple[str, bool], tuple[object, Any]]


class PageParts:
    def __init__(self, view: View, memory: Memory) -> None:
        self.view, self._memory, state = view, memory, view.state
        # A copy, since the state itself moves on with the journal, and may come to hold secrets.
        self.frames = Frames(view, [state.copy()])
        self.now = self.frames.each[0]
        cast = state.characters.values()
        self._names = [(c.id, c.name, c.aliases, c.state, c.circle, c.is_pc) for c in cast]
        self.unknown = set(state.secrets)  # to the players

    def made(self, name: str, make: Callable[[], Any], *sources: object) -> Any:
        """Most entries change little, so a part is made again only if its sources differ."""
        key, sources = (name, self.view.mc), (self._names, self.unknown, *sources)
        if key not in self._memory or self._memory[key][0] != sources:
            self._memory[key] = sources, make()
        return self._memory[key][1]

    @cached_property
    def shared(self) -> Parts:
        state = self.view.state
        cards = card_sources(self.now) | pc_card_sources(self.now)
        known = [list(some.values()) for some in (state.facts, state.clocks, state.threads)]
        debts = partial(self._when_wanted, len(state.debts), "debts", "data-style")
        city = partial(self._when_wanted, len(cards) + sum(map(len, known)) // 4, "city")
        return {
            "heading": _live("heading", state),
            "debts": self.made("debts", debts, dict(state.debts)),
            "city": self.made("city", city, cards, known),
            "sheets": "".join(self.sheets.values()) or _live("nothing"),
        }

    def _when_wanted(self, size: int, name: str, *options: str) -> object:
        make = partial(_part, name, self.frames, *options)
        return make() if size <= _MANY else cache(make)

    @cached_property
    def feeds(self) -> Parts:
        """For the players and the table."""
        rows = list(self.rows.values())[::-1]
        return {"latest": _live("latest", rows[:1]), "tonight": self.feed("beat", rows, _IN_SIGHT)}

    def feed(self, kind: str, rows: Iterable[Row], unfolded: int = _A_NIGHT) -> str:
        """Each row is drawn once, by the macro of this name, for as long as it stays the same."""
        drawn: dict[Row, str] = self.made(kind, dict)
        now = {row: drawn.get(row) or _live(kind, row, self.frames.linked) for row in rows}
        drawn.clear()
        drawn.update(now)
        html = list(now.values())
        return _live("feed", "".join(html[:unfolded]), "".join(html[unfolded:]))

    def sources(self, who: str) -> tuple[object, ...]:
        """All that a PC's sheet shows. It is remembered, so it comes from our copy."""
        now = self.now
        return *now.sources(now.state.characters[who]), now.owes[who], now.owed[who]

    @cached_property
    def sheets(self) -> dict[str, str]:
        """Those still in the story come first."""

        def sheet(who: str) -> str:
            return _part("sheet", self.frames, self.frames.pcs[who])

        return {
            pc.id: self.made(f"sheet {pc.id}", partial(sheet, pc.id), self.sources(pc.id))
            for pc in sorted(self.view.state.pcs(), key=lambda pc: pc.state != "active")
        }

    @cached_property
    def people(self) -> str:
        cast = self.view.state.characters.values()
        return str(self.made("people", partial(_live, "people", cast)))

    @cached_property
    def clocks(self) -> list[Clock]:
        """The city's before anyone's own, and the newest first."""
        clocks = self.view.state.clocks.values()
        return sorted(clocks, key=lambda clock: (bool(clock.owner), -entry_of(clock.id)))

    @cached_property
    def offers(self) -> list[dict[str, Any]]:
        return self.view.offers()

    @cached_property
    def lately(self) -> list[Moment]:
        return self.view.latest(_A_NIGHT if self.view.state.in_session else _A_WEEK).moments

    @cached_property
    def downtime(self) -> Downtime:
        return Downtime(self.view, islice(self._since_the_night_before(), _TWO_LONG_NIGHTS))

    def _since_the_night_before(self) -> Iterator[Moment]:
        """What falls due in one session, or after it, stays so all through the next."""
        starts = 0
        for moment in self.view.backwards():
            yield moment
            starts += moment.starts_a_session
            if starts == 2:
                return

    @cached_property
    def tonight(self) -> list[Moment]:
        moments = self.lately[-_A_NIGHT:]
        starts = (at for at, moment in enumerate(moments) if moment.starts_a_session)
        return moments[max(starts, default=0) :]

    @cached_property
    def rows(self) -> dict[int, Row]:
        """Tonight's, by entry."""
        return {moment.entry: row_of(self.view, moment) for moment in self.tonight}
