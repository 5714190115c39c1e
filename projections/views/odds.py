"""The exact chances of a roll, found by deciding it for each of the 36 throws."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from journal import Campaign
from journal.domain.dice import THROWS
from journal.domain.terms import OUTCOMES, read_trait
from journal.rules.rolls.events import roll_in
from journal.rules.rolls.roll import Roll
from journal.text import values
from journal.viewing import viewing


def odds(
    campaign: Campaign,
    who: str,
    what: str,
    *,
    using: str | None = None,
    on: str | None = None,
    debt: bool = False,
    mod: int = 0,
    use: Sequence[str] = (),
    mc: bool = False,
) -> dict[str, Any]:
    """The chances of `roll WHO WHAT`, with the modifiers now in force."""
    with viewing(campaign, mc=mc) as view:
        roll = Roll(
            who=view.find(values.name(who), pc=True).id,
            what=values.name(what),
            using=read_trait(using) if using else None,
            on=on and view.find(on).id,
            spends_debt=debt,
            mod=values.signed(str(mod)),
            use=tuple(map(values.name, use)),
        )
        rolls = [rolled for rolled in map(roll_in, view.rehearse(roll, THROWS)) if rolled]
        name = view.say.name(rolls[0].who)
    ways = Counter[str](rolled.outcome for rolled in rolls)
    ways["advanced"] = sum(rolled.advanced for rolled in rolls)
    counts_of_36 = {outcome: ways[outcome] for outcome in (*OUTCOMES, "advanced")}
    return {
        "who": name,
        "move": rolls[0].move_name,
        "parts": rolls[0].parts,
        "raw_modifier": rolls[0].raw_modifier,
        "modifier": rolls[0].modifier,
        "ways": counts_of_36,
        "chances": {outcome: count / len(THROWS) for outcome, count in counts_of_36.items()},
    }
