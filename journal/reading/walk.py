"""Going through the story with the sheets in hand, at a cost that does not grow with the cast."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from journal.domain.copying import copier
from journal.domain.event import Event
from journal.domain.folding import fold
from journal.domain.marks import THING
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, State
from journal.reading.sheet import Sheet, Sheets, Totals, sheet_of

_NOTHING = State()


class _Known(NamedTuple):
    """Totals, with what they were made from."""

    selves: list[dict[str, Any]]  # the fields of each who is now this one
    debts: tuple[int, int]
    totals: Totals | None


class Walk:
    """A state that moves through the story. Only what `past` has filtered leaves it."""

    def __init__(
        self,
        state: State,
        past: Callable[[State], State],
        merges: Mapping[str, str],
    ) -> None:
        self._state, self._past, self._merges = state, past, merges
        self._selves: dict[str, list[str]] = {}  # a merge counts from the very start
        for duplicate, kept in merges.items():
            self._selves.setdefault(kept, [kept]).append(duplicate)
        self._known: dict[str, _Known] = {}
        self._clocks = dict(state.clocks)
        self._parties: dict[str, tuple[str, str]] = {}  # of each Debt that stands
        self._owes, self._owed = Counter[str](), Counter[str]()
        self._count(list(state.debts))

    def step(self, entry: int, events: Sequence[Event]) -> None:
        fold(self._state, entry, events)
        self._count([key for event in events for key in event.ids(THING)])
        if self._state.clocks != self._clocks:
            self._clocks, self._known = dict(self._state.clocks), {}

    def _count(self, keys: list[str]) -> None:
        for key in keys:
            if parties := self._parties.pop(key, None):
                self._owes[parties[0]] -= 1
                self._owed[parties[1]] -= 1
            if debt := self._state.debts.get(key):
                debtor, creditor = (self._merges.get(w, w) for w in (debt.debtor, debt.creditor))
                self._parties[key] = debtor, creditor
                self._owes[debtor] += 1
                self._owed[creditor] += 1

    def totals(self, who: str) -> Totals | None:
        """The very same object, for as long as nothing that they are made from changes."""
        cast, debts = self._state.characters, (self._owes.get(who, 0), self._owed.get(who, 0))
        selves = [vars(cast[one]) for one in self._selves.get(who) or (who,) if one in cast]
        known = self._known.get(who)
        if known and known.selves and selves:  # a roll, the commonest change, is no part of them
            known.selves[0]["last_roll"] = selves[0]["last_roll"]
        if known and known.selves == selves:
            if known.debts == debts:
                return known.totals
            snapshots, totals = known.selves, known.totals and known.totals.copy()
        else:
            state = self._look(who, _NOTHING.but())
            totals = Sheets(state).totals(one) if (one := state.characters.get(who)) else None
            copies = (copier(Character)(cast[one]) for one in self._ids_of(who) if one in cast)
            snapshots = list(map(vars, copies))
        if totals:
            totals["owes"], totals["owed"] = debts
        self._known[who] = _Known(snapshots, debts, totals)
        return totals

    def sheet(self, who: str, rulebook: Rulebook) -> Sheet | None:
        """It takes a look at every Debt and fact, so ask for the totals where they will do."""
        whole, ids = self._state, self._ids_of(who)
        part = whole.but(spent={}, threads={}, notes=(), seen={}, offers={}, hidden_by={})
        part.debts = {k: d for k, d in whole.debts.items() if d.debtor in ids or d.creditor in ids}
        part.facts = {k: f for k, f in whole.facts.items() if f.subject in ids or f.other in ids}
        state = self._look(who, part)
        return sheet_of(state, state.characters[who], rulebook) if who in state.characters else None

    def _ids_of(self, who: str) -> Sequence[str]:
        return self._selves.get(who) or (who,)

    def _look(self, who: str, part: State) -> State:
        """A part of the state, filtered, with someone's clocks and everyone whom it names."""
        whole, merges, ids = self._state, self._merges, set(self._ids_of(who))
        cast = whole.characters
        part.edition, part.merged = whole.edition, whole.merged
        part.clocks = {key: clock for key, clock in whole.clocks.items() if clock.owner in ids}
        ids.update([partner for one in ids if one in cast for partner in cast[one].bonds])
        ids.update(one for debt in part.debts.values() for one in (debt.debtor, debt.creditor))
        ids.update(one for fact in part.facts.values() for one in (fact.subject, fact.other or ""))
        ids.update([merges[one] for one in ids if one in merges])
        part.characters = {one: cast[one] for one in ids if one in cast}
        return self._past(part if merges.keys().isdisjoint(ids) else part.copy())
