"""Two dice and a modifier."""

from journal.domain.marks import Quantity
from journal.domain.terms import Outcome

Dice = tuple[Quantity, Quantity]

THROWS: list[Dice] = [(first, second) for first in range(1, 7) for second in range(1, 7)]
UNTHROWN: Dice = 1, 1  # stands in where a line is only tried, so that no throw is used up
LOWEST_MODIFIER, HIGHEST_MODIFIER = -3, 4
WEAK_HIT, STRONG_HIT, ADVANCED_HIT = 7, 10, 12


def outcome_of(total: int) -> Outcome:
    return "strong" if total >= STRONG_HIT else "weak" if total >= WEAK_HIT else "miss"


def cap(raw: int, capped: bool) -> int:
    return max(LOWEST_MODIFIER, min(HIGHEST_MODIFIER, raw)) if capped else raw
