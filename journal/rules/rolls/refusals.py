"""Refusing a Debt, and forfeiting after a miss."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from journal.domain.command import Context, active_pc, anyone
from journal.domain.event import Event, Teller
from journal.domain.remarks import Explained
from journal.domain.state import Debt, State
from journal.domain.terms import Outcome
from journal.language.syntax import Arg, Known
from journal.rules.debts.commands import AnyCreditor, DebtCommand, cashing
from journal.rules.debts.events import DebtEvent
from journal.rules.rolls.rolling import Consequence, OtherStat, Rolling, score
from journal.rules.sheet.modifiers import forfeit_penalty
from journal.text import values

Refuser = Annotated[str, Arg("DEBTOR", values.name, names=Known.PC)]


class DebtRefused(DebtEvent, Consequence):
    """The debtor tried to refuse. On a hit the Debt is open again; on a miss it stays called."""

    kind = "debt_refused"
    outcome: Outcome

    def given(self, outcome: Outcome) -> Self:
        return self.model_copy(update={"outcome": outcome})

    def changes(self, state: State) -> dict[str, Any]:
        return (
            {"state": "called", "cornered": True} if self.outcome == "miss" else {"state": "open"}
        )

    def tell(self, say: Teller) -> str:
        return f"{self.whose(say)} {'stays called' if self.outcome == 'miss' else 'is open again'}"

    def choices(self, say: Teller) -> dict[str, str]:
        debtor, creditor = say.typed(self.debtor), say.typed(self.creditor)
        if self.outcome == "miss":
            return {verb: f"{verb} {debtor} {creditor}" for verb in ("honor", "forfeit")}
        if self.outcome == "strong":
            return {}
        costs = {
            "debt": f"debt {debtor} owes {creditor} for a refusal",
            "corruption": f"corrupt {debtor}",
        }
        circle = anyone(say.state, self.creditor).circle
        if say.state.edition == 1 and circle:
            lower = max(-3, anyone(say.state, self.debtor).ratings[circle] - 1)
            costs["rating"] = f"set {debtor} {say.word(circle).lower()} {lower}"
        return costs

    def notices(self, say: Teller) -> Iterator[str]:
        if choices := self.choices(say):
            yield f"{say.name(self.debtor)} must choose: {', or '.join(choices.values())}"


class DebtForfeited(DebtEvent):
    """The debtor would not pay after a missed refusal. The Debt is open again."""

    kind = "debt_forfeited"

    def changes(self, state: State) -> dict[str, Any]:
        return {"state": "open"}

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.debtor)} forfeits, and still owes {say.name(self.creditor)}"

    def notices(self, say: Teller) -> Iterator[str]:
        if not anyone(say.state, self.creditor).circle:
            yield f"{say.name(self.creditor)} has no Circle, so there is no erasure or penalty."


class DebtErased(DebtEvent):
    """A Debt was lost to its creditor's forfeit."""

    kind = "debt_erased"

    def changes(self, state: State) -> dict[str, Any]:
        return {"state": "erased"}

    def tell(self, say: Teller) -> str:
        return f"{self.whose(say)} is erased"


class Refuse(Rolling, DebtCommand):
    """Roll to refuse a Debt. One that is still open is cashed in first."""

    verb, example = "refuse", "refuse Ada Rook 5,4"
    player_is = "debtor"
    says, joiners = ("refuses", "refuse", "refused"), f"{DebtCommand.joiners} honor got rolled"
    debtor: Refuser
    creditor: AnyCreditor = None
    using: OtherStat = None

    def roller(self) -> str:
        return self.debtor

    def rank(self, debt: Debt) -> int | None:
        return None if debt.cornered else int(debt.state != "called")

    def resolve(self, context: Context) -> Self:
        active_pc(context.state, context.find(self.debtor, Known.PC), "roll to refuse")
        return super().resolve(context)

    def decide(self, state: State, entry: int) -> list[Event]:
        pc, debt = active_pc(state, self.debtor, "roll to refuse"), self.pick(state)
        creditor = anyone(state, debt.creditor)
        parts = {}
        if trait := self.using or self.swapped() or (state.edition == 1 and "heart"):
            parts = {trait: score(pc, trait)}
        elif circle := creditor.circle:
            parts = {
                f"status.{circle}": pc.status.get(circle, 0),
                "their Status": -creditor.status.get(circle, 0),
            }
        roll, bookkeeping = self.rolling(
            state,
            pc,
            parts,
            move="refuse",
            move_name="Refuse to Honor a Debt",
            does="refuses a Debt",
            stat=next(iter(parts), None),
            on=creditor.id,
            debt=debt.id,
        )
        return [
            roll,
            *cashing(state, debt),
            DebtRefused.of(debt, outcome=roll.outcome),
            *bookkeeping,
        ]


class Forfeit(Explained, DebtCommand):
    """After a missed refusal, do not pay, and take the consequences."""

    verb, example = "forfeit", "forfeit Bo Rook"
    player_is = "debtor"
    says = ("forfeits", "forfeit")
    debtor: Refuser
    creditor: AnyCreditor = None

    def rank(self, debt: Debt) -> int | None:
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
        penalty = [forfeit_penalty(pc, circle)] if state.edition == 2 else []
        return [DebtForfeited.of(debt), *erased, *penalty]
