"""Debts: owing, cashing in, honoring, forgiving and handing on."""

from itertools import count, islice
from typing import Self

from journal.domain.command import Amount, ChoiceDueError, Command, Context, Explained, Text, anyone
from journal.domain.event import Event
from journal.domain.folding import fold
from journal.domain.marks import THING, EntryNumber, Person, Thing
from journal.domain.state import Character, Debt, State
from journal.errors import RefusedError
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
from journal.text.wording import counted, either


class NoSuchDebtError(RefusedError):
    pass


class NeverLoggedError(ChoiceDueError):
    """There is no such Debt to cash in, but it can be logged first."""


def _none_fits(names: list[str], about: str, unfit: list[Debt]) -> RefusedError:
    debt = f"Debt from {names[0]} to {names[1]}"
    if about:
        debt += f" about {values.quoted(about)}"
    if not unfit:
        return NoSuchDebtError(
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


def _refuse_places(*parties: Character) -> None:
    for party in parties:
        if party.sort == "place":
            raise RefusedError(f"{party.name} is a place, and has no Debts.", "Name who holds it.")


def cashing(state: State, debt: Debt, text: str = "") -> list[Event]:
    """The events of cashing a Debt in, if it is still open."""
    if debt.state != "open":
        return []
    creditor, debtor = anyone(state, debt.creditor), anyone(state, debt.debtor)
    return [DebtCashed.of(debt, text=text), *marking(creditor, (debtor.circle, "cash"))]


class Owe(Command):
    """Log a Debt, with its reason."""

    verb, actor = "debt", "debtor"
    debtor: Person
    creditor: Person
    reason: Text = ""
    count: Amount = 1
    others: tuple[Person, ...] = ()

    def decide(self, state: State, entry: int) -> list[Event]:
        creditors = dict.fromkeys((self.creditor, *self.others))
        return [event for creditor in creditors for event in self._owing(state, entry, creditor)]

    def _owing(self, state: State, entry: int, to: str) -> list[Event]:
        debtor, creditor = anyone(state, self.debtor), anyone(state, to)
        _refuse_places(debtor, creditor)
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
    """A verb that acts on one existing Debt. Each requires the party whose play it is."""

    debtor: Person | None = None
    creditor: Person | None = None
    about: Text = ""
    debt: Thing | None = None
    as_of: EntryNumber | None = None  # only if this is still the last entry that touched it
    mc: bool = False

    def rank(self, state: State, debt: Debt) -> int | None:
        """The lowest fits best, and None does not fit at all."""
        return 0

    def prepare(self, context: Context) -> Self:
        debt = self.but(mc=context.mc).pick(context.state)
        # One named by its id is never swapped for another.
        if self.debt not in (None, debt.id) or self.as_of not in (None, debt.changed):
            raise RefusedError(
                "That Debt has been settled or has changed.", "See `debts`, and choose again."
            )
        return self.but(
            mc=context.mc, as_of=None, debt=debt.id, debtor=debt.debtor, creditor=debt.creditor
        )

    def pick(self, state: State) -> Debt:
        """The Debt that it means: the oldest of those that rank first."""
        owing = anyone(state, self.debtor) if self.debtor else None
        owed = anyone(state, self.creditor) if self.creditor else None
        named = {character.id for character in (owing, owed) if character}

        def between(debt: Debt) -> bool:
            return (not owing or debt.debtor == owing.id) and (not owed or debt.creditor == owed.id)

        # Deciding again keeps to the same Debt, or one struck Debt would shift every later choice.
        same = state.debts.get(self.debt or "")
        if same and between(same) and self.rank(state, same) is not None:
            return same
        debts = [
            debt
            for debt in state.debts.values()
            if between(debt)
            and loose(self.about) in loose(debt.reason)
            and (self.mc or not state.is_secret(debt.id, debt.debtor, debt.creditor, named=named))
        ]
        fits = [(order, debt) for debt in debts if (order := self.rank(state, debt)) is not None]
        if not fits:
            names = [character.name if character else "anyone" for character in (owing, owed)]
            raise _none_fits(names, self.about, debts)
        best = min(order for order, _ in fits)
        first = [debt for order, debt in fits if order == best]
        others = {debt.creditor if owing else debt.debtor: None for debt in first}
        if len(others) > 1:
            options = either(quote(anyone(state, who).name) for who in others)
            raise RefusedError("More than one Debt fits.", f"Add the second name: {options}.")
        return first[0]


class Settling(DebtCommand):
    """A verb that can act on several Debts between the same two, each in turn."""

    count: Amount = 1
    every: bool = False

    def settle(self, state: State, debt: Debt) -> list[Event]:
        raise NotImplementedError

    def decide(self, state: State, entry: int) -> list[Event]:
        events = self.settle(state, self.pick(state))
        if self.count == 1 and not self.every:
            return events
        state, rest, done = state.copy(), self.but(debt=None), 1
        fold(state, entry, events)
        while self.every or done < self.count:
            try:
                more = self.settle(state, rest.pick(state))
            except RefusedError:
                if self.every:
                    break
                raise RefusedError(
                    f"Only {counted(done, 'such Debt')} can be found.", f"Say x{done}, or all."
                ) from None
            fold(state, entry, more)
            events, done = events + more, done + 1
        return events


class Cash(Settling):
    """Cash in a Debt. An NPC honors it at once; a PC must answer."""

    verb, actor, asks = "cash", "creditor", ("unlogged",)
    creditor: Person
    text: Text = ""
    unlogged: bool = False

    def rank(self, state: State, debt: Debt) -> int | None:
        return 0 if debt.state == "open" else None

    def prepare(self, context: Context) -> Self:
        if self.unlogged and self.debtor:
            return self
        try:
            return super().prepare(context)
        except NoSuchDebtError as none:
            if context.player or self.debt or self.debtor in (None, self.creditor):
                raise
            raise NeverLoggedError(
                f"{none.message} It can be logged first.",
                f"{none.hint} If it was never logged, add --unlogged to log it first.",
                self.but(unlogged=True).proposed("yes", "Yes"),
            ) from None

    def decide(self, state: State, entry: int) -> list[Event]:
        if not (self.unlogged and self.debtor):
            return super().decide(state, entry)
        owing = Owe(debtor=self.debtor, creditor=self.creditor, count=self.count)
        owed, state = owing.decide(state, entry), state.copy()
        fold(state, entry, owed)
        events = list(owed)
        for key in (event.ids(THING)[0] for event in owed):
            events += (more := self.settle(state, state.debts[key]))
            fold(state, entry, more)
        return events

    def settle(self, state: State, debt: Debt) -> list[Event]:
        events = cashing(state, debt, self.text)
        return events if anyone(state, debt.debtor).is_pc else [*events, DebtHonored.of(debt)]


class Honor(Explained, Settling):
    """Honor a Debt. One that is still open is cashed in first."""

    verb, actor = "honor", "debtor"
    debtor: Person

    def rank(self, state: State, debt: Debt) -> int | None:
        return int(debt.state != "called")

    def settle(self, state: State, debt: Debt) -> list[Event]:
        mark = marking(anyone(state, debt.debtor), (anyone(state, debt.creditor).circle, "honor"))
        return [*cashing(state, debt), DebtHonored.of(debt), *mark]


class Forgive(Explained, Settling):
    """Let a Debt go. No one marks."""

    verb, actor = "forgive", "creditor"
    creditor: Person

    def settle(self, state: State, debt: Debt) -> list[Event]:
        return [DebtForgiven.of(debt)]


class Transfer(Explained, Settling):
    """Hand a Debt to another creditor. No one marks."""

    verb, actor = "transfer", "creditor"
    creditor: Person
    to: Person

    def settle(self, state: State, debt: Debt) -> list[Event]:
        holder = anyone(state, self.to)
        _refuse_places(holder)
        if holder.id == debt.debtor:
            raise RefusedError(f"{holder.name} cannot owe themselves.", "Use `forgive` for that.")
        if holder.id == debt.creditor:
            raise RefusedError(f"{holder.name} already holds that Debt.", "Name someone else.")
        return [DebtTransferred.of(debt, to=holder.id)]
