"""Lending a hand and getting in the way, which change a roll already logged."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from journal.domain.command import Context, active_pc, anyone
from journal.domain.event import Event, Teller
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.ids import id_of
from journal.domain.marks import EntryNumber, Person, Quantity
from journal.domain.state import Character, LastRoll, State
from journal.domain.terms import Outcome, Stat
from journal.errors import RefusedError
from journal.rules.rolls.events import Consequence
from journal.rules.rolls.rolling import Rolling, score
from journal.rules.sheet.circles import marking
from journal.text.matching import quote


class RollAided(Consequence):
    """A PC tried to change another's roll. `amount` joins its modifier, and is 0 on a miss."""

    kind, matters = "roll_aided", ("roll",)
    who: Person
    other: Person
    roll: EntryNumber  # the entry of the other's roll
    on_hit: Quantity
    amount: Quantity

    def rests_on(self) -> str:
        return id_of(self.roll)

    def with_outcome(self, outcome: Outcome) -> Self:
        return self.but(amount=0 if outcome == "miss" else self.on_hit)

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.other)}'s roll #{self.roll} {self._change()}"

    def recount(self, say: Teller) -> str:
        return f"{say.name(self.other)}'s roll {self._change()}"

    def _change(self) -> str:
        return f"takes {self.amount:+}" if self.amount else "stands"


class _Aid(Rolling):
    on_hit: ClassVar[int]
    who: Person
    other: Person
    roll: EntryNumber | None = None  # the entry of the roll, if only that one will do
    using: Stat | None = None

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        yield from super().follow_ups(context, events)
        other = anyone(context.state, self.other)
        if other.last_roll and other.last_roll.session < context.state.sessions:
            yield reminder(f"That roll of {other.name}'s is from before this session.")

    def decide(self, state: State, entry: int) -> list[Event]:
        pc, other = active_pc(state, self.who, "roll"), active_pc(state, self.other, "roll")
        if pc is other:
            raise RefusedError(f"{pc.name} cannot {self.verb} their own roll.", "Name two PCs.")
        target = _latest_roll(state, other)
        if self.roll not in (None, target.entry):
            raise RefusedError(f"{other.name} has rolled again since.", "Choose their latest roll.")
        trait = self.using or self.stat_from_move() or other.circle
        parts = {trait: score(pc, trait)} if trait else {}
        roll, bookkeeping = self.rolling(state, pc, trait, parts, other)
        effect = RollAided(
            who=pc.id, other=other.id, roll=target.entry, on_hit=self.on_hit, amount=0
        )
        circle = other.circle if state.options.get("help-marks") == "on" else None
        return [
            roll,
            effect.with_outcome(roll.outcome),
            *marking(pc, (circle, "move")),
            *bookkeeping,
        ]


def _latest_roll(state: State, pc: Character) -> LastRoll:
    roll = pc.last_roll
    if roll is None:
        raise RefusedError(
            f"{pc.name} has not rolled yet.", f"Log that roll first: roll {quote(pc.name)} ..."
        )
    if roll.total is None:
        raise RefusedError(
            f"{pc.name}'s roll #{roll.entry} has no total to change.",
            f"Give it dice or a total first: amend {roll.entry} roll ...",
        )
    debt = state.debts.get(roll.refusing or "")
    if roll.refusing and (debt is None or debt.changed != roll.entry):
        raise RefusedError(
            f"The Debt that {pc.name} refused in #{roll.entry} is already settled.",
            "Take back what settled it first, with `undo` or `strike`.",
        )
    return roll


class Assist(_Aid):
    """Lend a hand: on a hit, OTHER's latest roll takes +1."""

    verb = "assist"
    on_hit, move_name, does = 1, "Lend a Hand", "lends a hand"


class Hinder(_Aid):
    """Get in the way: on a hit, OTHER's latest roll takes -2."""

    verb = "hinder"
    on_hit, move_name, does = -2, "Get in the Way", "gets in the way"
