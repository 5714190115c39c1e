"""The web of Debts: PCs down the left, NPCs down the right, and a curve for each pair.

Everyone has a row of a grid to themselves, so names of any length wrap and never overlap, on any
screen or paper. A curve fills the rows between its ends, so none has to be measured. A row is
empty, and so takes no room, in a frame in which its NPC has no Debts.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from journal.domain.state import Debt, State
from journal.domain.terms import CIRCLES
from projections.parts.spans import spans

_THICKEST = 4


class Web:
    def __init__(self, states: Sequence[State], is_secret: Callable[..., bool]) -> None:
        self._is_secret = is_secret
        # Two tracks to a row, so that a grid line runs through the middle of each.
        self._middles = {who: 2 * row + 2 for row, who in enumerate(_order(states))}
        nodes = spans(states, _parties, self._node)
        self.nodes = sorted(nodes, key=lambda span: span.item["middle"])
        self.arrows = spans(states, _pairs, self._arrow)

    def _node(self, state: State, key: tuple[str, str, str | None]) -> dict[str, Any]:
        one = state.characters[key[0]]
        return {"one": one, "middle": self._middles[one.id], "secret": self._is_secret(one.id)}

    def _arrow(self, state: State, debts: tuple[Debt, ...]) -> dict[str, Any]:
        debtor, creditor = state.characters[debts[0].debtor], state.characters[debts[0].creditor]
        start, end = self._middles[debtor.id], self._middles[creditor.id]
        reasons = "; ".join(dict.fromkeys(debt.reason for debt in debts if debt.reason))
        sides = ["pc" if one.is_pc else "npc" for one in (debtor, creditor)]
        return {
            "between": f"{debtor.id} {creditor.id}",
            "rows": sorted((start, end)),
            "way": "-".join(sides),
            "is_down": start < end,
            "weight": min(len(debts), _THICKEST),
            "called": any(debt.state == "called" for debt in debts),
            "title": f"{debtor.name} owes {creditor.name} {len(debts)}"
            + (f": {reasons}" if reasons else ""),
        }


def _parties(state: State) -> Iterator[tuple[str, str, str | None]]:
    parties = {who for debt in state.debts.values() for who in (debt.debtor, debt.creditor)}
    for one in state.characters.values():
        if one.id in parties or (one.is_pc and one.state == "active"):
            yield one.id, one.state, one.circle


def _pairs(state: State) -> Iterator[tuple[Debt, ...]]:
    pairs: dict[tuple[str, str], list[Debt]] = defaultdict(list)
    for debt in state.debts.values():
        if debt.debtor != debt.creditor:  # a merge or a correction can leave one
            pairs[debt.debtor, debt.creditor].append(debt)
    return map(tuple, pairs.values())


def _order(states: Sequence[State]) -> list[str]:
    """Each PC in the midst of the NPCs who deal most with them, which keeps the curves short."""
    cast = {who: one for state in states for who, one in state.characters.items()}
    ties: dict[str, Counter[str]] = defaultdict(Counter)
    for ends in {(d.id, d.debtor, d.creditor): 0 for state in states for d in state.debts.values()}:
        for who, other in (ends[1:], ends[:0:-1]):
            ties[who].update([other] * cast[other].is_pc)
    near: dict[str | None, list[str]] = {who: [] for who, one in cast.items() if one.is_pc}
    npcs = (who for who in ties if not cast[who].is_pc)
    for who in sorted(npcs, key=lambda who: (*CIRCLES, None).index(cast[who].circle)):
        near.setdefault(max(ties[who], key=ties[who].__getitem__, default=None), []).append(who)
    order: list[str] = []
    for pc, theirs in near.items():
        half = len(theirs) // 2
        order += [*theirs[:half], *filter(None, [pc]), *theirs[half:]]
    return order
