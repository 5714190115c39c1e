"""The exact chances of a roll, found by deciding it for each of the 36 throws."""

from collections import Counter
from itertools import product
from typing import Any

from journal._history.desk import Desk
from journal._rules.dice import roll_in
from journal._rules.rolls import Roll
from journal._rules.terms import OUTCOMES
from projections._view import View

_THROWS = list(product(range(1, 7), repeat=2))


def odds(view: View, roll: Roll) -> dict[str, Any]:
    journal = view.journal
    for name in filter(None, (roll.who, roll.on)):
        view.find(name)
    desk = Desk(journal.story, journal.rulebook, lambda: (1, 1), journal.author, view.mc, {})
    state = journal.story.state
    command, _, _ = desk.decide(roll, state, desk.number)
    events = (command.but(dice=dice).decide(state, desk.number) for dice in _THROWS)
    rolls = [rolled for rolled in map(roll_in, events) if rolled]
    ways = Counter[str](rolled.outcome for rolled in rolls)
    ways["advanced"] = sum(rolled.advanced for rolled in rolls)
    counts_of_36 = {outcome: ways[outcome] for outcome in (*OUTCOMES, "advanced")}
    return {
        "who": view.say.name(rolls[0].who),
        "move": rolls[0].move_name,
        "parts": rolls[0].parts,
        "raw_modifier": rolls[0].raw_modifier,
        "modifier": rolls[0].modifier,
        "ways": counts_of_36,
        "chances": {outcome: count / len(_THROWS) for outcome, count in counts_of_36.items()},
    }
