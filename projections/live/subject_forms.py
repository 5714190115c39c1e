"""The MC's forms for a subject, a Debt or a clock."""

from collections.abc import Iterator
from typing import Any

from journal.domain.follow_up import propose
from journal.domain.state import Character, Clock, Debt
from journal.rules.story.reveal import Reveal
from journal.viewing import View
from projections.live import forms
from projections.live.entry_forms import revealing
from projections.live.forms import Form, fetched, form, menu, of_verb, words
from projections.live.moves import Moves

_SECRET = {"kind": "switch", "label": "Keep it secret from the players", "name": "secret"}


def for_a_subject(view: View, one: Character) -> Iterator[Form]:
    who, is_active = one.id, one.state == "active"
    if is_active and (one.is_pc or one.power):
        yield rolling(one)
    if is_active and not one.sort:
        yield of_verb("Harm", "harm", who=who)
    if one.kind != "place":
        yield of_verb("They owe a Debt", "debt", debtor=who)
        yield of_verb("They are owed one", "debt", creditor=who)
    yield of_verb("Detail", "detail", who=who)
    yield form(
        "A secret",
        propose("detail", who=who, secret=True),
        words("What is it?", optional=False),
        words("What kind? One replaces another of its kind", "key", optional=False, value="secret"),
        heading=f"A secret about {one.name}",
        about="The players will not see this until you reveal it.",
    )
    if entry := view.state.secrets.get(who):
        yield revealing("Reveal", [Reveal(entry=entry, who=who)])
    if one.is_pc and is_active:
        yield forms.panel("Set up", "setup", of=who)
    yield fetched("More…", "form", of=who)


def rolling(one: Character) -> Form:
    return fetched("Roll", "moves", of=one.id)


def faction_moves(view: View, faction: Character) -> Form:
    moves = view.rulebook().faction_moves().items()
    each = (
        of_verb(move.name, "roll", who=faction.id, what=key) for key, move in moves if move.rolls
    )
    return menu(f"{faction.name} moves", (one | {"heading": one["title"]} for one in each))


def moves_of(view: View, pc: Character) -> Form:
    """Those on their own page, and a roll that was only called out."""
    moves = Moves(view, pc)
    groups = [(title, some) for title, _, some in moves.groups()]
    groups[1:1] = moves.aid()
    for each in (each for _, some in groups for each in some):
        each["fields"].append(_SECRET)
    groups.append(("Other", [of_verb("Only its total or result", "roll", who=pc.id)]))
    return menu(f"{pc.name} rolls", (menu(*group) for group in groups), grouped=True)


def for_a_debt(view: View, debt: Debt) -> Form:
    which, name = forms.naming(debt), view.say.name
    about = f"{name(debt.debtor)} owes {name(debt.creditor)}: {debt.reason or 'a Debt'}"

    def act(title: str, verb: str, *fields: forms.Field | None, **more: Any) -> Form:
        return form(title, propose(verb, **which), *fields, about=about, **more)

    answers = [act("Cash it in", "cash", words("What is asked?"))] if debt.state == "open" else []
    answers.append(act("It is honored", "honor"))
    if (debtor := view.state.characters[debt.debtor]).is_pc:
        extras = Moves(view, debtor).extras("refuse")
        answers.append(act("It is refused", "refuse", *extras, dice=True))
    answers += [
        act("Forgive it", "forgive"),
        act("Hand it on", "transfer", forms.someone("To whom?", "to")),
    ]
    return menu(
        "Cash in or settle" if debt.state == "open" else "Settle",
        [*answers, forms.panel("Its entry", "entry", entry=debt.entry)],
        about=about,
    )


def for_a_clock(view: View, clock: Clock) -> list[Form]:
    """Back, on, and the rest."""
    state = view.state
    has_a_twin = sum(other.name == clock.name for other in state.clocks.values()) > 1
    which: dict[str, Any] = {"name": clock.name, "owner": clock.owner, "clock": clock.id}
    if has_a_twin and clock.id in state.secrets:
        which["secret"] = True
    steps = {"−": (-1, "back"), "+": (1, "on")}
    moves = [
        form(sign, propose("tick", by=by, **which), at_once=True, says=f"Move {clock.name} {way}")
        for sign, (by, way) in steps.items()
    ]
    rest = [
        of_verb("Change its size or steps", "clock", **which),
        form("Put it away", propose("clock", end=True, **which), submit="Put it away"),
    ]
    return [*moves, menu("…", rest, heading=clock.name, says=f"More for {clock.name}")]
