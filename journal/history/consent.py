"""Whose leave a player's play needs. It is judged by what its events change, whatever the verb."""

from collections.abc import Iterator, Sequence

from journal.domain.event import Event, SheetEvent
from journal.domain.folding import fold
from journal.domain.marks import people_in
from journal.domain.state import State
from journal.rules.cast.gear import GearHandedOn
from journal.rules.debts import events as debts
from journal.rules.rolls.aid import RollAided
from journal.rules.rolls.refusals import DebtErased, DebtForfeited, DebtRefused
from journal.rules.sheet.circles import AdvanceEarned, CircleMarked
from journal.rules.sheet.intimacy import IntimacyShared

# What one PC may do that reaches another, as the rules intend, and the field that says whose play
# it is: help, a shared moment, a gift of gear, and their own side of a Debt.
_SHARED: dict[type[Event], str] = {
    RollAided: "who",
    IntimacyShared: "who",
    GearHandedOn: "who",
    debts.DebtIncurred: "debtor",
    debts.DebtHonored: "debtor",
    DebtRefused: "debtor",
    DebtForfeited: "debtor",
    debts.DebtCashed: "creditor",
    debts.DebtForgiven: "creditor",
    debts.DebtTransferred: "creditor",
    DebtErased: "creditor",
}


def others_changed(state: State, entry: int, events: Sequence[Event], pcs: set[str]) -> set[str]:
    """The other PCs whom one command's events change, beyond what these PCs may do to them."""
    shared = list(_shared(events, pcs))
    allowed, whole = state.copy(), state.copy()
    fold(allowed, entry, shared)
    fold(whole, entry, events)
    # An event may be done to someone and leave no trace, as s-harm does.
    done_to = {
        event.who for event in events if isinstance(event, SheetEvent) and event not in shared
    }
    everyone = {pc.id for pc in whole.pcs()}
    return (done_to | set(_differing(allowed, whole))) & (everyone - pcs)


def _shared(events: Sequence[Event], pcs: set[str]) -> Iterator[Event]:
    answers = any(type(e) in (debts.DebtHonored, DebtRefused) and _is_by(e, pcs) for e in events)
    is_shared = False
    for event in events:
        if isinstance(event, CircleMarked | AdvanceEarned):  # it comes of the event before it
            is_shared = is_shared and getattr(event, "cause", "cash") in ("intimacy", "cash")
            is_shared = is_shared or event.who in pcs
        else:  # a debtor who answers an open Debt has it cashed in first
            is_shared = _is_by(event, pcs) or (answers and type(event) is debts.DebtCashed)
        if is_shared:
            yield event


def _is_by(event: Event, pcs: set[str]) -> bool:
    return type(event) in _SHARED and getattr(event, _SHARED[type(event)]) in pcs


def _differing(one: State, other: State) -> Iterator[str]:
    """Everyone who is named by a record, such as a sheet, a Debt or a clock, that differs."""
    for name, ours in vars(one).items():
        theirs = getattr(other, name)
        if not isinstance(ours, dict) or ours == theirs:
            continue
        for key in ours.keys() | theirs.keys():
            if ours.get(key) != theirs.get(key):
                yield from (*people_in(ours.get(key)), *people_in(theirs.get(key)))
