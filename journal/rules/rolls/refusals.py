"""Refusing a Debt, and forfeiting after a miss."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from journal.domain.command import Context, Explained, active_pc, anyone
from journal.domain.event import Event, Teller
from journal.domain.follow_up import FollowUp, Proposal, propose, reminder
from journal.domain.marks import Person
from journal.domain.state import Debt, State
from journal.domain.terms import Outcome, Stat
from journal.rules.debts.commands import DebtCommand, cashing
from journal.rules.debts.events import DebtEvent
from journal.rules.rolls.events import Consequence
from journal.rules.rolls.rolling import Rolling, score
from journal.rules.sheet.modifiers import PenaltyImposed


class DebtRefused(DebtEvent, Consequence):
    """The debtor tried to refuse. On a hit the Debt is open again; on a miss it stays called."""

    kind = "debt_refused"
    outcome: Outcome

    def with_outcome(self, outcome: Outcome) -> Self:
        return self.but(outcome=outcome)

    def changes(self, state: State) -> dict[str, Any]:
        missed = self.outcome == "miss"
        return {"state": "called" if missed else "open", "cornered": missed}

    def tell(self, say: Teller) -> str:
        fate = "stays called" if self.outcome == "miss" else "is open again"
        return self.filled("{debtor}'s Debt to {creditor}[ ({reason})] " + fate, say)

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        if answers := self._answers(say.state):
            choose = ", or ".join(f"{{{place}}}" for place in range(len(answers)))
            yield FollowUp(
                commands=tuple(answer.but(word=word) for word, answer in answers.items()),
                who=self.debtor,
                advice=f"{say.name(self.debtor)} must choose: {choose}",
            )

    def _answers(self, state: State) -> dict[str, Proposal]:
        if self.outcome == "miss":
            return {verb: self.answer(verb) for verb in ("honor", "forfeit")}
        if self.outcome == "strong":
            return {}
        who, circle = self.debtor, anyone(state, self.creditor).circle
        costs = {
            "debt": propose("debt", debtor=who, creditor=self.creditor, reason="for a refusal"),
            "corruption": propose("corrupt", who=who),
        }
        if state.edition == 1 and circle:
            lower = max(-3, anyone(state, who).ratings[circle] - 1)
            costs["rating"] = propose("set", who=who, field=f"ratings.{circle}", value=str(lower))
        return costs


class DebtForfeited(DebtEvent):
    """The debtor would not pay after a missed refusal. The Debt is open again."""

    kind, leaves = "debt_forfeited", "open"
    told = "{debtor} forfeits, and still owes {creditor}"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        if not (creditor := anyone(say.state, self.creditor)).circle:
            yield reminder(f"{creditor.name} has no Circle, so there is no erasure or penalty.")


class DebtErased(DebtEvent):
    """A Debt was lost to its creditor's forfeit."""

    kind, leaves = "debt_erased", "erased"
    told = "{debtor}'s Debt to {creditor}[ ({reason})] is erased"


class Refuse(Rolling, DebtCommand):
    """Roll to refuse a Debt. One that is still open is cashed in first."""

    verb, actor = "refuse", "debtor"
    move_name, does = "Refuse to Honor a Debt", "refuses a Debt"
    debtor: Person
    using: Stat | None = None

    def rank(self, state: State, debt: Debt) -> int | None:
        return None if debt.cornered else int(debt.state != "called")

    def prepare(self, context: Context) -> Self:
        active_pc(context.state, self.debtor, "roll to refuse")
        return Rolling.prepare(DebtCommand.prepare(self, context), context)

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        """What settles the Debt settles this very one, though the two may have others."""
        for follow_up in super().follow_ups(context, events):
            commands = (
                one.with_fields(debt=self.debt) if one.verb in ("honor", "forfeit") else one
                for one in follow_up.commands
            )
            yield follow_up.but(commands=tuple(commands))

    def decide(self, state: State, entry: int) -> list[Event]:
        pc, debt = active_pc(state, self.debtor, "roll to refuse"), self.pick(state)
        creditor = anyone(state, debt.creditor)
        parts = {}
        if trait := self.using or self.stat_from_move() or (state.edition == 1 and "heart"):
            parts = {trait: score(pc, trait)}
        elif circle := creditor.circle:
            parts = {
                f"status.{circle}": pc.status.get(circle, 0),
                "their Status": -creditor.status.get(circle, 0),
            }
        roll, bookkeeping = self.rolling(state, pc, next(iter(parts), None), parts, creditor, debt)
        refused = DebtRefused.of(debt, outcome=roll.outcome)
        return [roll, *cashing(state, debt), refused, *bookkeeping]


class Forfeit(Explained, DebtCommand):
    """After a missed refusal, do not pay, and take the consequences."""

    verb, actor = "forfeit", "debtor"
    debtor: Person

    def rank(self, state: State, debt: Debt) -> int | None:
        return 0 if debt.cornered else None

    def decide(self, state: State, entry: int) -> list[Event]:
        pc, debt = active_pc(state, self.debtor, "forfeit"), self.pick(state)
        circle = anyone(state, debt.creditor).circle
        if circle is None:
            return [DebtForfeited.of(debt)]
        erased = [
            DebtErased.of(owed)
            for owed in state.debts.values()
            if owed.creditor == pc.id
            and (state.edition == 1 or anyone(state, owed.debtor).circle == circle)
        ]
        if state.edition == 1:
            return [DebtForfeited.of(debt), *erased]
        penalty = PenaltyImposed(who=pc.id, amount=-1, scope=f"status.{circle}", until="time")
        return [DebtForfeited.of(debt), *erased, penalty]
