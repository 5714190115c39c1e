"""The SQL tables of Debts."""

from journal.rules.debts.events import DebtEvent, DebtIncurred
from journal.viewing import View
from projections.analytics.declaring import WHEN, Rows, person, table

_EITHER = ("debtor_id", "creditor_id")
_PARTIES = (
    "debtor VARCHAR present name",
    "debtor_id VARCHAR lasting id",
    "creditor VARCHAR present name",
    "creditor_id VARCHAR lasting id",
)


@table(
    "id VARCHAR lasting",
    *WHEN,
    *_PARTIES,
    "reason VARCHAR as typed",
    "state VARCHAR open, called, honored, forgiven or erased",
    parties=_EITHER,
)
def debts(view: View) -> Rows:
    """One row a Debt. The creditor is whoever holds it now, or held it last."""
    ledger = [*view.state.debts.values(), *view.spent()]
    # A Debt that a secret NPC handed on has a secret beginning, but is known now.
    sessions = {moment.entry: moment.session for moment, _ in view.events(DebtIncurred)}
    for debt in sorted(ledger, key=lambda debt: debt.entry):
        parties = *person(view, debt.debtor), *person(view, debt.creditor)
        yield debt.id, debt.entry, sessions.get(debt.entry), *parties, debt.reason, debt.state


@table(
    "debt_id VARCHAR the Debt",
    *WHEN,
    *_PARTIES,
    "action VARCHAR cashed, honored, refused, forfeited, forgiven, erased or transferred",
    "outcome VARCHAR of a refusal's roll",
    parties=_EITHER,
)
def debt_changes(view: View) -> Rows:
    """One row for each thing that happened to a Debt, with the parties of the time."""
    for moment in view.moments:
        for e in moment.events:
            if e.kind.startswith("debt_") and isinstance(e, DebtEvent):
                parties = *person(view, e.debtor), *person(view, e.creditor)
                action = e.kind.removeprefix("debt_")
                yield e.debt, moment.entry, moment.session, *parties, action, vars(e).get("outcome")
