"""Debts: owing, cashing in, honoring, forgiving and handing on."""

import re
from collections.abc import Callable
from itertools import count, islice
from typing import Annotated, Self

from journal.domain.command import ChoiceDueError, Command, Context, Secret, Text, anyone
from journal.domain.event import Event
from journal.domain.marks import THING
from journal.domain.remarks import Explained
from journal.domain.state import Debt, State
from journal.errors import NotAllowedError, RefusedError, either
from journal.language.syntax import Arg, Known, Opt, Phrase
from journal.rules.debts.events import (
    DebtCashed,
    DebtForgiven,
    DebtHonored,
    DebtIncurred,
    DebtTransferred,
)
from journal.rules.sheet.circles import marking
from journal.text import values
from journal.text.matching import loose, quote

Debtor = Annotated[str, Arg("DEBTOR", values.name, names=Known.PERSON)]
Creditor = Annotated[str, Arg("CREDITOR", values.name, names=Known.PERSON)]
AnyDebtor = Annotated[str | None, Arg("DEBTOR", values.text, names=Known.PERSON)]
AnyCreditor = Annotated[str | None, Arg("CREDITOR", values.name, names=Known.PERSON)]
About = Annotated[str, Opt("--about", "The Debt whose reason contains this.", "TEXT")]


Rank = Callable[[Debt], int | None]


def pick_debt(
    state: State,
    debtor: str | None,
    creditor: str | None,
    rank: Rank,
    *,
    about: str = "",
    mc: bool = False,
    pinned: str | None = None,
) -> Debt:
    """The Debt that a verb means: the oldest of those that rank first. None does not fit at all."""
    owing = anyone(state, debtor) if debtor else None
    owed = anyone(state, creditor) if creditor else None
    named = {character.id for character in (owing, owed) if character}

    def between(debt: Debt) -> bool:
        return (not owing or debt.debtor == owing.id) and (not owed or debt.creditor == owed.id)

    # Deciding again keeps to the same Debt, or one struck Debt would shift every later choice.
    if (debt := state.debts.get(pinned or "")) and between(debt) and rank(debt) is not None:
        return debt
    debts = [
        debt
        for debt in state.debts.values()
        if between(debt)
        and loose(about) in loose(debt.reason)
        and (
            mc or not any(i in state.secrets for i in {debt.id, debt.debtor, debt.creditor} - named)
        )
    ]
    fits = [(order, debt) for debt in debts if (order := rank(debt)) is not None]
    if not fits:
        names = [character.name if character else "anyone" for character in (owing, owed)]
        raise _none_fits(names, about, debts)
    best = min(order for order, _ in fits)
    first = [debt for order, debt in fits if order == best]
    others = {debt.creditor if owing else debt.debtor: None for debt in first}
    if len(others) > 1:
        raise RefusedError(
            "More than one Debt fits.",
            f"Add the second name: {either(quote(anyone(state, who).name) for who in others)}.",
        )
    return first[0]


def _none_fits(names: list[str], about: str, unfit: list[Debt]) -> RefusedError:
    debt = f"Debt from {names[0]} to {names[1]}" + (
        f" about {values.quoted(about)}" if about else ""
    )
    if not unfit:
        return RefusedError(
            f"There is no {debt}.",
            "The first name is the one who acts. See `debts`; a secret Debt needs --mc.",
        )
    if unfit[0].cornered:
        return RefusedError(
            f"A refusal of the {debt} has missed.", "The debtor must `honor` or `forfeit` it."
        )
    return RefusedError(
        f"The {debt} is {unfit[0].state}, so this does not fit.",
        "A Debt is cashed in, then answered with `honor` or `refuse`. `forfeit` follows a miss.",
    )


def cashing(state: State, debt: Debt, text: str = "") -> list[Event]:
    """The events of cashing a Debt in, if it is still open."""
    if debt.state != "open":
        return []
    creditor, debtor = anyone(state, debt.creditor), anyone(state, debt.debtor)
    return [DebtCashed.of(debt, text=text), *marking(creditor, (debtor.circle, "cash"))]


class Owe(Command):
    """Log a Debt, with its reason."""

    verb, example = "debt", "Ada owes Rook a ward on the house"
    player_is = "debtor"
    says, joiners = ("owes", "owe"), "owes owe"
    debtor: Debtor
    creditor: Annotated[
        str,
        Arg("CREDITOR", values.name, names=Known.PERSON, after="owes"),
        Phrase("to _", late=True),
    ]
    reason: Text = ""
    count: Annotated[
        int,
        Opt("--count", "How many Debts.", "N", values.amount),
        Phrase("x_|_x|×_|(x_)", late=True),
        Phrase("owes? _ debts|debt", values.spelt_amount),
        Phrase("_ $", after="creditor"),
    ] = 1
    others: Annotated[
        tuple[str, ...],
        Opt("--and", "Another who is owed the same.", "WHO", values.name, True, Known.PERSON),
        Phrase("and|& _", after="creditor"),
    ] = ()
    secret: Secret = False

    def notices(self, context: Context) -> list[str]:
        number = re.match(r"(\d\d?) |.*?\bx(\d\d?)\b", self.reason)
        if number is None or self.count > 1 or number[1] == "1":
            return []
        many = number[1] or number[2]
        return [f"That is one Debt. For {many}: undo, and put x{many} straight after the names."]

    def decide(self, state: State, entry: int) -> list[Event]:
        creditors = dict.fromkeys((self.creditor, *self.others))
        return [event for creditor in creditors for event in self._owing(state, entry, creditor)]

    def _owing(self, state: State, entry: int, to: str) -> list[Event]:
        debtor, creditor = anyone(state, self.debtor), anyone(state, to)
        for place in (party for party in (debtor, creditor) if party.sort == "place"):
            raise RefusedError(f"{place.name} is a place, and has no Debts.", "Name who holds it.")
        if debtor is creditor:
            raise RefusedError(f"{debtor.name} cannot owe themselves.", "Name two characters.")
        # With the parties in the id, an amendment to other parties makes another Debt, which
        # later entries about the first one leave alone.
        ids = (f"{entry}-{debtor.id}-{creditor.id}-{n}" for n in count(1))
        return [
            DebtIncurred(
                id=key,
                secret=self.secret,
                debtor=debtor.id,
                creditor=creditor.id,
                reason=self.reason,
            )
            for key in islice((key for key in ids if key not in state.debts), self.count)
        ]


class DebtCommand(Command):
    """A verb that acts on one existing Debt."""

    joiners = "a an debt her his in off on one the their to with"
    about: About = ""
    debt: str | None = None
    mc: bool = False

    def parties(self) -> tuple[str | None, str | None]:
        return vars(self)["debtor"], vars(self)["creditor"]

    def rank(self, debt: Debt) -> int | None:
        return 0

    def pick(self, state: State) -> Debt:
        return pick_debt(
            state, *self.parties(), self.rank, about=self.about, mc=self.mc, pinned=self.debt
        )

    def resolve(self, context: Context) -> Self:
        named = super().resolve(context).but(mc=context.mc)
        debt = named.pick(context.state)
        return named.but(debt=debt.id, debtor=debt.debtor, creditor=debt.creditor)


class Cash(DebtCommand):
    """Cash in a Debt. An NPC honors it at once; a PC must answer."""

    verb, example = "cash", "cash Rook Ada fetch the bell"
    player_is = "creditor"
    also, says = ("call in",), ("cashes", "cashed", "cash", "calls in")
    creditor: Creditor
    debtor: AnyDebtor = None
    text: Text = ""
    unlogged: Annotated[bool, Opt("--unlogged", "The Debt was never logged: log it first.")] = False

    def rank(self, debt: Debt) -> int | None:
        return 0 if debt.state == "open" else None

    def resolve(self, context: Context) -> Self:
        named = super(DebtCommand, self).resolve(context)
        if self.unlogged and named.debtor:
            return named
        try:
            return super().resolve(context)
        except RefusedError as refusal:
            is_missing = refusal.message.startswith("There is no")
            if context.player or named.debtor in (None, named.creditor) or not is_missing:
                raise
            return named.but(mc=context.mc)  # deciding asks whether to log it first

    def permit(self, context: Context) -> None:
        if self.unlogged:
            raise NotAllowedError(
                "Only the debtor or the MC can log a Debt.", "Ask one of them to log it first."
            )

    def decide(self, state: State, entry: int) -> list[Event]:
        events: list[Event] = []
        if self.unlogged and self.debtor:
            events = Owe(debtor=self.debtor, creditor=self.creditor).decide(state, entry)
            debt = Debt(events[0].ids(THING)[0], entry, self.debtor, self.creditor, "", entry)
        else:
            try:
                debt = self.pick(state)
            except RefusedError as refusal:
                if self.debt:
                    raise
                hint = f"{refusal.hint} If it was never logged, add --unlogged to log it first."
                raise ChoiceDueError(
                    f"{refusal.message} It can be logged first.", hint, {"yes": {"unlogged": True}}
                ) from None
        events += cashing(state, debt, self.text)
        return events if anyone(state, debt.debtor).is_pc else [*events, DebtHonored.of(debt)]


class Honor(Explained, DebtCommand):
    """Honor a Debt. One that is still open is cashed in first."""

    verb, example = "honor", "honor Ada Rook"
    player_is = "debtor"
    also, says = ("honour", "pay"), ("honors", "honours", "honored", "honor", "pays")
    debtor: Debtor
    creditor: AnyCreditor = None

    def rank(self, debt: Debt) -> int | None:
        return int(debt.state != "called")

    def decide(self, state: State, entry: int) -> list[Event]:
        debt = self.pick(state)
        mark = marking(anyone(state, debt.debtor), (anyone(state, debt.creditor).circle, "honor"))
        return [*cashing(state, debt), DebtHonored.of(debt), *mark]


class Forgive(Explained, DebtCommand):
    """Let a Debt go. No one marks."""

    verb, example = "forgive", "forgive Rook Ada"
    player_is = "creditor"
    says = ("forgives", "forgive")
    creditor: Creditor
    debtor: AnyDebtor = None

    def decide(self, state: State, entry: int) -> list[Event]:
        return [DebtForgiven.of(self.pick(state))]


class Transfer(Explained, DebtCommand):
    """Hand a Debt to another creditor. No one marks."""

    verb, example = "transfer", "transfer Rook Ada to Bo"
    player_is = "creditor"
    says, joiners = ("transfers", "transfer"), "a debt her his on the their"
    creditor: Creditor
    debtor: AnyDebtor = None
    to: Annotated[str, Arg("WHO", values.name, names=Known.PERSON, after="to")]

    def decide(self, state: State, entry: int) -> list[Event]:
        debt, holder = self.pick(state), anyone(state, self.to)
        if holder.sort == "place":
            raise RefusedError(f"{holder.name} is a place, and has no Debts.", "Name who holds it.")
        if holder.id == debt.debtor:
            raise RefusedError(f"{holder.name} cannot owe themselves.", "Use `forgive` for that.")
        if holder.id == debt.creditor:
            raise RefusedError(f"{holder.name} already holds that Debt.", "Name someone else.")
        return [DebtTransferred.of(debt, to=holder.id)]
