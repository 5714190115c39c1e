"""The web of Debts: PCs on an inner ring, and NPCs around them, Circle by Circle.

Everyone keeps one place through all the frames, so that only the Debts seem to move. Rings stay
legible with a large cast, where a force layout piles names on each other.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import networkx

from journal.domain.state import Character, State
from journal.domain.terms import CIRCLES

_LONGEST_LABEL = 20
_LETTER = 7.6  # wide, on average
_PC_RADIUS, _NPC_RADIUS = 13, 7


class DebtGraph:
    def __init__(self, states: Sequence[State]) -> None:
        cast: dict[str, Character] = {}
        for state in states:
            parties = {who for debt in state.debts.values() for who in (debt.debtor, debt.creditor)}
            cast |= {who: c for who, c in state.characters.items() if c.is_pc or who in parties}
        ordered = sorted(cast.values(), key=lambda c: (*CIRCLES, None).index(c.circle))
        pcs, npcs = ([c.id for c in ordered if c.is_pc == is_pc] for is_pc in (True, False))
        outer = max(190, 4.2 * len(npcs), 26 * len(pcs))
        self._places = _ring(pcs, outer * 0.5 if len(pcs) > 1 else 0, 0.5) | _ring(
            npcs, outer, 0.25
        )
        # With few NPCs there is room for level names. With many, they point outward like spokes.
        self._spokes = len(npcs) > 16
        margin = 24 + _LETTER * max((len(_label(cast[who].name)) for who in npcs), default=0)
        across, down = outer + margin, outer + (margin if self._spokes else 40)
        self.box = f"{-across:.0f} {-down:.0f} {2 * across:.0f} {2 * down:.0f}"
        self.width = round(2 * across)

    def nodes(self, state: State) -> Iterator[dict[str, Any]]:
        for who, character in state.characters.items():
            if who in self._places:
                x, y = self._places[who]
                yield {
                    "id": who,
                    "name": character.name,
                    "label": _label(character.name),
                    "circle": character.circle or "none",
                    "state": character.state,
                    "is_pc": character.is_pc,
                    "radius": _radius(character),
                    "at": f"translate({x:.1f} {y:.1f})",
                    **self._label_place(x, y, character.is_pc),
                }

    def _label_place(self, x: float, y: float, is_pc: bool) -> dict[str, str]:
        if is_pc:
            return {"anchor": "middle", "turn": f"translate(0 {27 if y >= 0 else -27})"}
        side = 1 if x >= 0 else -1
        angle = math.atan2(y * side, x * side)
        turn = f"rotate({math.degrees(angle):.1f}) translate({14 * side} 0)"
        if not self._spokes:
            turn = f"translate({14 * side * math.cos(angle):.1f} {18 * side * math.sin(angle):.1f})"
        return {"anchor": "start" if side > 0 else "end", "turn": turn}

    def arrows(self, state: State) -> Iterator[dict[str, Any]]:
        graph = networkx.MultiDiGraph()
        for debt in state.debts.values():
            graph.add_edge(debt.debtor, debt.creditor, debt=debt)
        for owing, creditors in graph.adjacency():
            for owed, edges in creditors.items():
                debtor, creditor = state.characters[owing], state.characters[owed]
                debts = [edge["debt"] for edge in edges.values()]
                reasons = "; ".join(dict.fromkeys(debt.reason for debt in debts if debt.reason))
                yield {
                    "between": f"{owing} {owed}",
                    "path": self._curve(debtor, creditor),
                    "circle": creditor.circle or "none",
                    "weight": min(len(debts), 4),
                    "called": any(debt.state == "called" for debt in debts),
                    "title": f"{debtor.name} owes {creditor.name} {len(debts)}"
                    + (f": {reasons}" if reasons else ""),
                }

    def _curve(self, debtor: Character, creditor: Character) -> str:
        """An arc that bends to its left, so that Debts in both directions lie apart."""
        start, end = (complex(*self._places[c.id]) for c in (debtor, creditor))
        if start == end:  # a merge or a correction can leave a Debt to oneself
            return "M0 0"
        bend = (start + end) / 2 + (end - start) * 0.14j
        if not debtor.is_pc and not creditor.is_pc:
            bend *= 0.82  # keep it off the names outside the ring
        start += (bend - start) / abs(bend - start) * (_radius(debtor) + 2)
        end += (bend - end) / abs(bend - end) * (_radius(creditor) + 9)
        return "M{} Q{} {}".format(*(f"{p.real:.1f} {p.imag:.1f}" for p in (start, bend, end)))


def _ring(ids: list[str], radius: float, turn: float) -> dict[str, tuple[float, float]]:
    """`turn` is the part of a step by which the ring is turned, so that the two do not line up."""
    if not ids:
        return {}
    layout = networkx.circular_layout(ids) if len(ids) > 1 else {ids[0]: (1, 0)}
    spin = radius * complex(math.cos(angle := turn * math.tau / len(ids)), math.sin(angle))
    places = {who: complex(*point) for who, point in layout.items()}
    turned = {who: place / abs(place) * spin for who, place in places.items()}
    return {who: (place.real, place.imag) for who, place in turned.items()}


def _radius(character: Character) -> int:
    return _PC_RADIUS if character.is_pc else _NPC_RADIUS


def _label(name: str) -> str:
    return name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"
