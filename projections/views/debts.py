"""The ledger."""

from collections.abc import Sequence
from typing import Any

from journal import Campaign
from journal.domain.state import Debt, State
from journal.viewing import debt_row, viewing


def debts(
    campaign: Campaign, who: str | None = None, *, all: bool = False, mc: bool = False
) -> list[dict[str, Any]]:
    """The Debts that stand, or one character's. `all` adds those honored, forgiven or erased."""
    with viewing(campaign, mc=mc) as view:
        return ledger(view.state, view.find(who).id if who else None, view.spent() if all else ())


def ledger(
    state: State, who: str | None = None, spent: Sequence[Debt] = ()
) -> list[dict[str, Any]]:
    found = list(state.debts.values())
    if spent:
        found = sorted([*found, *spent], key=lambda debt: debt.entry)
    return [debt_row(state, debt) for debt in found if who in (None, debt.debtor, debt.creditor)]
