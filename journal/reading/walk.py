"""Going through the story with the sheets in hand, at a cost that does not grow with the cast."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from journal.domain.copying import copier
from journal.domain.event import Event, fold
from journal.domain.marks import THING
from journal.domain.state import Character, Clock, State
from journal.reading.sheet import Sheet, sheet_of


class _Known(NamedTuple):
    """A sheet, with all that it was made from."""

    selves: list[Any]  # the fields of each character who is now this one
    debts: tuple[int, int]
    clocks: list[Clock]
    sheet: Sheet | None


class Walk:
    """A state that moves through the story. Only what `past` has filtered leaves it."""

    def __init__(
        self,
        state: State,
        past: Callable[[State], State],
        merges: Mapping[str, str],
        hidden: set[str],
    ) -> None:
        self._state, self._past, self._merges, self._hidden = state, past, merges, hidden
        self._selves: dict[str, list[str]] = {}  # a merge counts from the very start
        for duplicate, kept in merges.items():
            self._selves.setdefault(kept, [kept]).append(duplicate)
        self._known: dict[str, _Known] = {}
        self._parties: dict[str, tuple[str, str]] = {}  # of each Debt that stands and is shown
        self._owes, self._owed = Counter[str](), Counter[str]()
        self._clocks_seen: dict[str, Clock] = {}
        self._clocks: dict[str | None, list[Clock]] = {}
        self._count(list(state.debts))

    def step(self, entry: int, events: Sequence[Event]) -> None:
        fold(self._state, entry, events)
        self._count([key for event in events for key in event.ids(THING)])

    def _count(self, keys: list[str]) -> None:
        for key in keys:
            if parties := self._parties.pop(key, None):
                self._owes[parties[0]] -= 1
                self._owed[parties[1]] -= 1
            if debt := self._state.debts.get(key):
                debtor, creditor = (self._merges.get(w, w) for w in (debt.debtor, debt.creditor))
                if self._hidden.isdisjoint((key, debtor, creditor)):
                    self._parties[key] = debtor, creditor
                    self._owes[debtor] += 1
                    self._owed[creditor] += 1

    def character(self, who: str) -> Character | None:
        return self._look([who], lists=False).character(who)

    def totals(self, who: str) -> Sheet | None:
        """A sheet without its lists, or its last roll. It is the same object until it changes."""
        cast, known = self._state.characters, self._known.get(who)
        selves = [one in cast and vars(cast[one]) for one in self._selves.get(who) or (who,)]
        debts, clocks = (self._owes[who], self._owed[who]), self._clocks_of(who)
        if known:
            if (then := known.selves[0]) and (now := selves[0]):
                then["last_roll"] = now["last_roll"]
            if known[:3] == (selves, debts, clocks):
                return known.sheet
        state, sheet = self._look([who], lists=False), None
        if who in state.characters:
            sheet = sheet_of(state, state.characters[who], totals_only=True)
            sheet["owes"], sheet["owed"], sheet["last_roll"] = *debts, None
        copies = [one and vars(copier(Character)(cast[one["id"]])) for one in selves]
        self._known[who] = _Known(copies, debts, clocks, sheet)
        return sheet

    def sheet(self, who: str, *, lists: bool) -> Sheet | None:
        """With its last roll; and with `lists`, whole, which takes a look at every Debt."""
        state = self._look([who], lists=lists)
        return (
            sheet_of(state, state.characters[who], totals_only=not lists)
            if who in state.characters
            else None
        )

    def _clocks_of(self, who: str) -> list[Clock]:
        if self._state.clocks != self._clocks_seen:
            self._clocks_seen, self._clocks = dict(self._state.clocks), defaultdict(list)
            for clock in self._clocks_seen.values():
                self._clocks[self._merges.get(clock.owner or "", clock.owner)].append(clock)
        return self._clocks.get(who, [])

    def _look(self, about: Collection[str], *, lists: bool) -> State:
        """Only as much of the state as these characters' sheets need."""
        state, merges = self._state, self._merges
        ids = {one for who in about for one in self._selves.get(merges.get(who, who)) or (who,)}
        part = State(state.entry, edition=state.edition, merged=state.merged)
        part.clocks = {c.id: c for who in about for c in self._clocks_of(merges.get(who, who))}
        if lists:
            part.debts = {
                k: d for k, d in state.debts.items() if d.debtor in ids or d.creditor in ids
            }
            part.facts = {
                k: f for k, f in state.facts.items() if f.subject in ids or f.other in ids
            }
        cast = state.characters
        ids.update([partner for who in ids if who in cast for partner in cast[who].bonds])
        ids.update(who for debt in part.debts.values() for who in (debt.debtor, debt.creditor))
        ids.update(who for fact in part.facts.values() for who in (fact.subject, fact.other or ""))
        ids.update([merges[who] for who in ids if who in merges])
        part.characters = {who: cast[who] for who in ids if who in cast}
        return self._past(part if merges.keys().isdisjoint(ids) else part.copy())
