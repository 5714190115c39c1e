"""`roll`: a stat, a Circle or a move. What each move does to a sheet is data, in `data/`."""

from collections.abc import Iterator, Sequence
from typing import Self

from journal.domain.command import Context, Name, Term, Text, active_pc, anyone
from journal.domain.definitions import Move
from journal.domain.event import Event
from journal.domain.follow_up import FollowUp, propose, reminder
from journal.domain.marks import Person, Thing
from journal.domain.state import Character, Debt, State
from journal.domain.terms import CIRCLES, STATS, TRAITS, Circle, Stat, read_circle, term
from journal.errors import RefusedError, UsageError
from journal.rules.cast.joining import require_status
from journal.rules.city.factions import faction_parts
from journal.rules.debts.commands import DebtCommand
from journal.rules.debts.events import DebtCashed, DebtHonored
from journal.rules.rolls.events import roll_in
from journal.rules.rolls.rolling import Rolling, score
from journal.rules.sheet.circles import Cause, marking
from journal.text import values
from journal.text.matching import quote
from journal.text.wording import either


class NoCircleError(RefusedError):
    """The move is about a Circle, and none is known."""


class _DebtForABonus(DebtCommand):
    def rank(self, state: State, debt: Debt) -> int | None:
        return None if anyone(state, debt.debtor).is_pc else 0


class Roll(Rolling):
    """Roll a stat, a Circle or a move. With no dice given, the program throws them."""

    verb = "roll"
    who: Person
    what: Term = ""  # a stat, a Circle or a move
    using: Stat | Circle | None = None
    on: Person | None = None
    circle: Circle | None = None
    spends_debt: bool = False
    about: Text = ""
    label: Name | None = None
    move: Move | None = None
    debt: Thing | None = None
    mc: bool = False

    def move_key(self) -> str:
        return self.what

    def definition(self, context: Context) -> Move | None:
        return self.move

    def naming(self) -> tuple[str | None, str | None, str]:
        if not self.move:
            return self.label, self.label, ""
        if self.label:
            return self.what, self.label, f"rolls {self.label}"
        return self.what, self.move.name, self.move.does or f"rolls {self.move.name}"

    def check(self) -> None:
        super().check()
        if not self.what and self.total is None and not self.result:
            raise UsageError("A roll needs a stat, a Circle or a move.", "`moves` lists the moves.")
        if self.circle and self.using in CIRCLES:
            raise UsageError("That names two Circles.", "A roll is about one.")

    def prepare(self, context: Context) -> Self:
        actor = anyone(context.state, self.who)
        move: Move | None
        if actor.power:
            key, move = self._faction_move(context, actor)
        elif actor.sort == "faction" and context.state.edition == 2:
            raise RefusedError(
                f"{actor.name} is a group, with no Size or Strength to roll.",
                f"To give it some: set {quote(actor.name)} size 1",
            )
        else:
            active_pc(context.state, actor.id, "roll")
            is_bare = term(self.what) in (*TRAITS, "")
            key, move = (term(self.what), None) if is_bare else self._look_up(context, actor)
        roll = Rolling.prepare(self.but(what=key, move=move), context)
        if not self.spends_debt:
            return roll
        spent = roll._spending(context.state).prepare(context)
        return roll.but(mc=spent.mc, debt=spent.debt, on=spent.debtor)

    def _faction_move(self, context: Context, faction: Character) -> tuple[str, Move]:
        if len(fits := context.rulebook().find_faction_moves(self.what or "?")) != 1:
            raise RefusedError(
                f"{faction.name} is a faction, and {values.quoted(self.what)} is not a faction's "
                "move.",
                f"Use {either(context.rulebook().faction_moves())}.",
            )
        return next(iter(fits.items()))

    def _for_a_faction(self, state: State, faction: Character, move: Move) -> list[Event]:
        other = anyone(state, self.on) if self.on else None
        if self.using or self.spends_debt:
            raise RefusedError(
                "A faction has no stats, and spends no Debt on a roll.", "For a bonus: +1"
            )
        if other is faction or (move.less_theirs and not (other and other.power)):
            raise RefusedError(
                f"{move.name} is against another faction.", "Name it after the move."
            )
        stat = None if move.rolls == "nothing" else move.rolls
        parts = faction_parts(faction, stat or "", other if move.less_theirs else None)
        roll, bookkeeping = self.but(label=None).rolling(state, faction, stat, parts, other)
        return [roll, *bookkeeping]

    def _look_up(self, context: Context, pc: Character) -> tuple[str, Move]:
        edition, rulebook = context.state.edition, context.rulebook()
        way_out = f"For another: roll WHO STAT --move {quote(self.what)}"
        if not rulebook.find_moves(self.what) and rulebook.find_faction_moves(self.what):
            raise RefusedError(
                f"{values.quoted(self.what)} is a faction's move.", f"Name a faction. {way_out}"
            )
        key, move = rulebook.move(self.what, pc, way_out)
        if not move.rolls:
            how = f"use WHO {key}"
            if move.modifies and move.use:
                how = f"roll WHO {move.modifies[0]} --use {key}"
            raise RefusedError(f"{move.name} has no roll of its own.", f"Try: {how}")
        if move.own_verb:
            raise RefusedError(f"{move.name} has its own verb.", f"Use: {key} WHO OTHER [DICE]")
        if edition not in move.editions:
            raise RefusedError(
                f"{move.name} is not a move of edition {edition}.",
                f"To roll it anyway: roll WHO STAT --move {quote(move.name)}",
            )
        if edition == 1 and move.name_1e:
            move = move.but(name=move.name_1e, does=f"rolls {move.name_1e}")
        return key, move

    def decide(self, state: State, entry: int) -> list[Event]:
        if self.move and (faction := anyone(state, self.who)).power:
            return self._for_a_faction(state, faction, self.move)
        pc, move = active_pc(state, self.who, "roll"), self.move
        other = anyone(state, self.on) if self.on else None
        trait = self._trait(state, pc, other)
        parts = {trait: score(pc, trait)} if trait else {}
        marks: list[tuple[Circle | None, Cause]] = []
        spending: list[Event] = []
        debt = self._spending(state).pick(state) if self.spends_debt else None
        if move and (move.marks or (move.city and state.options.get("city-marks") == "on")):
            marks.append((self._circle(move, pc, other), "move"))
        if move and debt:
            parts["Debt"] = move.debt_bonus
            spending = [DebtCashed.of(debt), DebtHonored.of(debt)]
            marks.append((anyone(state, debt.debtor).circle, "cash"))
        roll, bookkeeping = self.rolling(
            state, pc, trait, parts, other, debt, move.corruption_on if move else ()
        )
        return [roll, *spending, *marking(pc, *marks), *bookkeeping]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        yield from super().follow_ups(context, events)
        pc, move, roll = anyone(context.state, self.who), self.move, roll_in(events)
        if move is None or roll is None:
            return
        has_a_stat = self.using in STATS or (self.stat_from_move() and not self.using)
        if move.marks and has_a_stat and not (self.on or self.circle):
            mark = propose("mark", who=pc.id)
            yield reminder("No Circle was named, so none is marked.", "To mark one: {0}", mark)
        if move.rolls == "nothing" and move.note:
            yield reminder(move.note)
        if move.city > max(pc.status.values(), default=move.city):
            yield reminder(f"{move.name} needs Status {move.city}, which {pc.name} has nowhere.")
        if move.city and (forfeits := pc.lapsed.count(roll.stat or "")) and self.mod >= 0:
            again = self.but(mod=self.mod - forfeits).proposed()
            way = f"To count it: amend {context.entry} {{0}}" if self.dice else ""
            yield reminder(f"A forfeit's -{forfeits} counts on this move too.", way, again)
        if roll.outcome in move.reminders and (context.state.edition == 1 or not move.strong):
            texts = move.reminders[roll.outcome], move.advice.get(roll.outcome, "")
            text, advice = (one.replace("{who}", quote(pc.name)) for one in texts)
            yield reminder(text, advice)

    def _circle(self, move: Move, pc: Character, other: Character | None) -> Circle | None:
        """The Circle that the move is about, whatever is added to the dice."""
        usual = {"home-status": pc.circle, "circle": other and other.circle}
        usual["status"] = usual["circle"]
        options = (self.circle, self.using, usual.get(move.rolls or "", move.rolls))
        return next((read_circle(word) for word in options if word in CIRCLES), None)

    def _trait(self, state: State, pc: Character, other: Character | None) -> str | None:
        """What is added to the dice: a stat, a Circle, status.CIRCLE, or nothing."""
        rolls = self.stat_from_move() or (self.move.rolls if self.move else self.what) or "nothing"
        if self.stat_from_move() and self.using not in STATS:
            return rolls  # a Circle then says only what to mark
        if self.using and not self.move:
            raise RefusedError(
                "Only a move can be rolled with another stat or Circle.",
                f"Roll it bare: roll WHO {self.using}",
            )
        if rolls.endswith("status") or rolls.startswith("status."):
            require_status(state)
        if self.using:
            is_status = rolls.endswith("status") and self.using in CIRCLES
            return f"status.{self.using}" if is_status else self.using
        if rolls in ("circle", "status"):
            if self.move and self.move.or_home and not (other and other.circle):
                return f"status.{pc.circle}"
            if other is None or other.circle is None:
                raise NoCircleError(
                    f"{other.name} has no Circle to roll with." if other else "Which Circle is it?",
                    f"Add --with {either(CIRCLES)}; or --on someone who has a Circle.",
                )
            return other.circle if rolls == "circle" else f"status.{other.circle}"
        return {"nothing": None, "home-status": f"status.{pc.circle}"}.get(rolls, rolls)

    def _spending(self, state: State) -> DebtCommand:
        if not self.move or not self.move.debt_bonus:
            raise RefusedError("A Debt adds nothing to that roll.", "--debt goes with `persuade`.")
        if self.on and (other := anyone(state, self.on)).is_pc:
            raise RefusedError(
                f"{other.name} is a PC, and spending a Debt works only on an NPC.",
                f"Cash the Debt in: cash WHO {quote(other.name)}",
            )
        return _DebtForABonus(
            debtor=self.on, creditor=self.who, about=self.about, debt=self.debt, mc=self.mc
        )
