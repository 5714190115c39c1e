"""`roll`: a stat, a Circle or a move. What each move does to a sheet is data, in `data/`."""

from typing import Annotated, Self

from journal.domain.command import Context, Who, active_pc, anyone
from journal.domain.event import Event
from journal.domain.rulebook import Move
from journal.domain.state import Character, Debt, State
from journal.domain.terms import (
    CIRCLES,
    STATS,
    Circle,
    Stat,
    read_circle,
    read_stat,
    read_trait,
    term,
)
from journal.errors import RefusedError, either
from journal.language import values
from journal.language.syntax import Arg, Known, Opt
from journal.language.words import quote
from journal.rules.cast import require_status
from journal.rules.circles import Cause, marking
from journal.rules.debts import About, DebtCashed, DebtHonored, pick_debt
from journal.rules.modifiers import TRAITS
from journal.rules.rolling import Rolling, roll_in

What = Annotated[str, Arg("STAT|CIRCLE|MOVE", values.name, names=Known.MOVE)]
With = Annotated[
    Stat | Circle | None,
    Arg("CIRCLE", read_trait, unless=lambda word: term(word) not in (*STATS, *CIRCLES)),
    Opt("--with", "A Circle move's Circle, or another stat for a move.", "STAT|CIRCLE", read_trait),
]
On = Annotated[
    str | None,
    Opt(
        "--on",
        "The other party; a Circle move uses their Circle.",
        "WHO",
        values.name,
        names=Known.PERSON,
    ),
]
SpendsDebt = Annotated[bool, Opt("--debt", "Spend a Debt that the NPC owes, for +3 to persuade.")]


def score(pc: Character, trait: str) -> int:
    if trait in STATS:
        return pc.stat(read_stat(trait))
    circle = read_circle(trait.removeprefix("status."))
    return pc.ratings[circle] if trait == circle else pc.status.get(circle, 0)


class Roll(Rolling):
    """Roll a stat, a Circle or a move. With no dice given, the program throws them.

    `moves` lists the moves. A CIRCLE after a move is short for --with CIRCLE.
    `roll WHO status.CIRCLE` is a bare Status roll.
    """

    verb, example = "roll", "roll Ada streets night 4,3"
    who: Who
    what: What
    using: With = None
    on: On = None
    spends_debt: SpendsDebt = False
    about: About = ""
    label: Annotated[
        str | None, Opt("--move", "The name of a move that we do not know.", "NAME", values.name)
    ] = None
    move: Move | None = None
    debt: str | None = None
    mc: bool = False

    def resolve(self, context: Context) -> Self:
        named = super().resolve(context)
        if term(self.what) in TRAITS:
            named = named.but(what=term(self.what))
        else:
            key, move = self._look_up(context)
            named = named.but(what=key, move=move)
        if not self.spends_debt:
            return named
        debt = named.but(mc=context.mc)._debt(context.state)
        return named.but(mc=context.mc, debt=debt.id, on=debt.debtor)

    def _look_up(self, context: Context) -> tuple[str, Move]:
        rulebook, edition = context.rulebook(), context.state.edition
        key = rulebook.move_key(self.what)
        if key is None:
            raise rulebook.unknown_move(
                self.what, f"For another: roll WHO STAT --move {quote(self.what)}"
            )
        move = rulebook.moves()[key]
        if move.own_verb:
            raise RefusedError(f"{move.name} has its own verb.", f"Use: {key} WHO OTHER [DICE]")
        if edition not in move.editions:
            raise RefusedError(
                f"{move.name} is not a move of edition {edition}.",
                f"To roll it anyway: roll WHO STAT --move {quote(move.name)}",
            )
        if edition == 1 and move.name_1e:
            move = move.model_copy(update={"name": move.name_1e, "does": f"rolls {move.name_1e}"})
        return key, move

    def decide(self, state: State, entry: int) -> list[Event]:
        pc, move = active_pc(state, self.who, "roll"), self.move
        other = anyone(state, self.on) if self.on else None
        trait = self._trait(state, pc, other)
        parts = {trait: score(pc, trait)} if trait else {}
        marks: list[tuple[Circle | None, Cause]] = []
        spending: list[Event] = []
        debt = self._debt(state) if self.spends_debt else None
        if move and move.marks:
            marks.append((self._circle(move, pc, other), "move"))
        if move and debt:
            parts["Debt"] = move.debt_bonus
            spending = [DebtCashed.of(debt), DebtHonored.of(debt)]
            marks.append((anyone(state, debt.debtor).circle, "cash"))
        roll, bookkeeping = self.rolling(
            state,
            pc,
            parts,
            move=self.what if move else self.label,
            move_name=self.label or (move.name if move else None),
            does=f"rolls {self.label}" if move and self.label else move.does if move else "",
            stat=trait,
            on=other and other.id,
            debt=debt and debt.id,
            corruption_on=move.corruption_on if move else (),
        )
        return [roll, *spending, *marking(pc, *marks), *bookkeeping]

    def notices(self, context: Context) -> list[str]:
        notices = super().notices(context)
        if self.move and self.move.marks and self.using in STATS and not self.on:
            notices.append("No Circle was named, so none is marked. To mark one: mark WHO CIRCLE")
        if self.move and self.move.reminders:
            roll = roll_in(self.decide(context.state, context.entry))
            if roll and (reminder := self.move.reminders.get(roll.outcome)):
                name = quote(anyone(context.state, self.who).name)
                notices.append(reminder.replace("{who}", name))
        return notices

    def _circle(self, move: Move, pc: Character, other: Character | None) -> Circle | None:
        """The Circle that the move is about, whatever is added to the dice."""
        usual = {"home-status": pc.circle, "circle": other and other.circle}
        usual["status"] = usual["circle"]
        options = (self.using, usual.get(move.rolls, move.rolls))
        return next((read_circle(word) for word in options if word in CIRCLES), None)

    def _trait(self, state: State, pc: Character, other: Character | None) -> str | None:
        """What is added to the dice: a stat, a Circle, status.CIRCLE, or nothing."""
        rolls = self.move.rolls if self.move else self.what
        if self.using and not self.move:
            raise RefusedError("--with goes with a move.", f"Roll it bare: roll WHO {self.using}")
        if rolls.endswith("status") or rolls.startswith("status."):
            require_status(state)
        if self.using:
            is_status = rolls.endswith("status") and self.using in CIRCLES
            return f"status.{self.using}" if is_status else self.using
        if rolls in ("circle", "status"):
            if other is None or other.circle is None:
                raise RefusedError(
                    f"{other.name} has no Circle to roll with." if other else "Which Circle is it?",
                    f"Add --with {either(CIRCLES)}; or --on someone who has a Circle.",
                )
            return other.circle if rolls == "circle" else f"status.{other.circle}"
        return {"nothing": None, "home-status": f"status.{pc.circle}"}.get(rolls, rolls)

    def _debt(self, state: State) -> Debt:
        if not self.move or not self.move.debt_bonus:
            raise RefusedError("A Debt adds nothing to that roll.", "--debt goes with `persuade`.")
        if self.on and (other := anyone(state, self.on)).is_pc:
            raise RefusedError(
                f"{other.name} is a PC, and --debt works only on an NPC.",
                f"Cash the Debt in: cash WHO {quote(other.name)}",
            )

        def rank(debt: Debt) -> int | None:
            return None if anyone(state, debt.debtor).is_pc else 0

        return pick_debt(
            state, self.on, self.who, rank, about=self.about, mc=self.mc, pinned=self.debt
        )
