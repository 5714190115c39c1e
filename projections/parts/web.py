"""The web of Debts: PCs down the left, NPCs down the right, and a curve for each pair.

Everyone has a row of a grid to themselves, so names of any length wrap and never overlap, on any
screen or paper. A curve fills the rows between its ends, so none has to be measured. A row is
empty, and so takes no room, in a frame in which its NPC has no Debts.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from journal.domain.state import Debt, State
from journal.domain.terms import CIRCLES
from journal.viewing import Sheets
from projections.parts.showing import across

_THICKEST = 4


class Web:
    def __init__(self, frames: Sequence[Sheets]) -> None:
        order = _order([frame.state for frame in frames])
        # Two tracks to a row, so that a grid line runs through the middle of each.
        self._middles = {who: 2 * row + 2 for row, who in enumerate(order)}
        nodes = across(frames, _parties, self._node)
        self.nodes = sorted(nodes, key=lambda shown: shown.item["middle"])
        self.arrows = across(frames, _pairs, self._arrow)

    def _node(self, frame: Sheets, who: str) -> dict[str, Any]:
        one = frame.state.characters[who]
        return {"one": one, "middle": self._middles[who], "secret": frame.is_secret(who)}

    def _arrow(self, frame: Sheets, pair: tuple[str, str]) -> dict[str, Any]:
        debtor, creditor = (frame.state.characters[who] for who in pair)
        debts = [debt for debt in frame.owes[debtor.id] if debt.creditor == creditor.id]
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


def _parties(frame: Sheets) -> dict[str, object]:
    return {
        who: (one.state, one.circle)
        for who, one in frame.state.characters.items()
        if frame.owes[who] or frame.owed[who] or (one.is_pc and one.state == "active")
    }


def _pairs(frame: Sheets) -> dict[tuple[str, str], list[Debt]]:
    pairs: dict[tuple[str, str], list[Debt]] = defaultdict(list)
    for debt in frame.state.debts.values():
        if debt.debtor != debt.creditor:  # a merge or a correction can leave one
            pairs[debt.debtor, debt.creditor].append(debt)
    return pairs


def _order(states: Sequence[State]) -> list[str]:
    """Each PC in the midst of the NPCs who deal most with them, which keeps the curves short."""
    cast = {who: one for state in states for who, one in state.characters.items()}
    ties: dict[str, Counter[str]] = defaultdict(Counter)
    debts = ((d.id, d.debtor, d.creditor) for state in states for d in state.debts.values())
    for _, debtor, creditor in dict.fromkeys(debts):
        for who, other in ((debtor, creditor), (creditor, debtor)):
            ties[who].update([other] if cast[other].is_pc else [])
    near: dict[str | None, list[str]] = {who: [] for who, one in cast.items() if one.is_pc}
    npcs = (who for who in ties if not cast[who].is_pc)
    for who in sorted(npcs, key=lambda who: (*CIRCLES, None).index(cast[who].circle)):
        near.setdefault(max(ties[who], key=ties[who].__getitem__, default=None), []).append(who)
    order: list[str] = []
    for pc, theirs in near.items():
        half = len(theirs) // 2
        order += [*theirs[:half], *filter(None, [pc]), *theirs[half:]]
    return order
