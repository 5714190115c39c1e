"""What can happen to a Debt."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

from journal.domain.event import Event, Introduction, Teller
from journal.domain.follow_up import FollowUp, Proposal, propose, reminder
from journal.domain.marks import Person, Thing, Words
from journal.domain.state import Debt, DebtState, State
from journal.rules.sheet.circles import nothing_to_mark


class DebtIncurred(Introduction):
    """One Debt came to be owed."""

    kind, told = "debt_incurred", "{debtor} owes {creditor} a Debt[ ({reason})]"
    debtor: Person
    creditor: Person
    reason: Words

    def apply(self, state: State) -> None:
        super().apply(state)
        debtor, creditor = state.character(self.debtor), state.character(self.creditor)
        if debtor and creditor:
            state.debts[self.id] = Debt(
                self.id, state.entry, debtor.id, creditor.id, self.reason, changed=state.entry
            )


class DebtEvent(Event):
    """Something that happened to a Debt. If a correction has removed the Debt, it does nothing."""

    matters: ClassVar[tuple[str, ...]] = ("debt",)
    repeats = ("reason",)
    leaves: ClassVar[DebtState]
    debt: Thing
    debtor: Person
    creditor: Person
    reason: Words

    @classmethod
    def of(cls, debt: Debt, **fields: Any) -> Self:
        return cls(
            debt=debt.id, debtor=debt.debtor, creditor=debt.creditor, reason=debt.reason, **fields
        )

    def apply(self, state: State) -> None:
        if debt := state.debts.get(self.debt):
            if debt.cornered:  # however it is answered, the refusal's choice has been made
                state.offers.pop(debt.changed, None)
            debt = debt._replace(changed=state.entry, **{"cornered": False, **self.changes(state)})
            if debt.state in ("open", "called"):
                state.debts[debt.id] = debt
            else:
                del state.debts[debt.id]
                state.spent[debt.id] = debt

    def changes(self, state: State) -> dict[str, Any]:
        return {"state": self.leaves}

    def answer(self, verb: str) -> Proposal:
        """What the debtor might do about it."""
        return propose(verb, debtor=self.debtor, creditor=self.creditor, debt=self.debt)


class DebtCashed(DebtEvent):
    """The creditor cashed a Debt in. `text` is what they ask for."""

    kind, leaves, matters = "debt_cashed", "called", ()
    told = "{creditor} cashes in {debtor}'s Debt[ ({reason})][: {text}]"
    text: Words = ""

    def changes(self, state: State) -> dict[str, Any]:
        return super().changes(state) | {"asked": self.text}

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        yield from nothing_to_mark(say.state, self.creditor, self.debtor)
        debt = say.state.debts.get(self.debt)
        if debt and debt.state == "called" and not debt.cornered:
            answers = self.answer("honor"), self.answer("refuse")
            yield reminder("", "It awaits an answer: {0}, or {1}", *answers)


class DebtHonored(DebtEvent):
    """The debtor paid, and the Debt is spent."""

    kind, leaves = "debt_honored", "honored"
    told = "{debtor} honors the Debt to {creditor}[ ({reason})]"
    recounted = "{debtor} honors the Debt to {creditor}"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        return nothing_to_mark(say.state, self.debtor, self.creditor)


class DebtForgiven(DebtEvent):
    """The creditor let a Debt go."""

    kind, leaves = "debt_forgiven", "forgiven"
    told = "{creditor} forgives {debtor}'s Debt[ ({reason})]"


class DebtTransferred(DebtEvent):
    """The creditor handed a Debt on. It is open for its new holder."""

    kind, told = "debt_transferred", "{debtor}'s Debt to {creditor}[ ({reason})] passes to {to}"
    to: Person

    def changes(self, state: State) -> dict[str, Any]:
        state.first_held.setdefault(self.debt, self.creditor)
        # The Debt no longer waits on one who has handed it on.
        state.replace_secrets(state.secrets_behind([self.creditor]), of=self.debt)
        holder = state.character(self.to)
        return {"state": "open", "creditor": holder.id} if holder else {}
