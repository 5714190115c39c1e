"""What every roll shares: the dice, the modifier, the outcome, and what follows from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from journal.domain import terms
from journal.domain.command import Context, Explained, Name, Signed, anyone
from journal.domain.definitions import Move
from journal.domain.dice import cap
from journal.domain.event import Event
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.state import Character, Debt, State
from journal.domain.terms import Outcome
from journal.errors import RefusedError, UsageError
from journal.rules.rolls.events import ResultGranted, Rolled, corruption_of, reckon, roll_in
from journal.rules.rolls.moves_in_play import BANDS, MovesInPlay, missing_from_sheet, moves_in_play
from journal.rules.sheet.modifiers import FACTION_MOVES, ForwardUsed, fitting, matching
from journal.text import values
from journal.text.matching import loose, quote
from journal.text.wording import did_you_mean, either

Face = Annotated[int, Field(ge=1, le=6)]


def score(pc: Character, trait: str) -> int:
    if trait in terms.STATS:
        return pc.stat(terms.read_stat(trait))
    if trait.removeprefix("status.") not in terms.CIRCLES:
        return 0
    circle = terms.read_circle(trait.removeprefix("status."))
    return pc.ratings[circle] if trait == circle else pc.status.get(circle, 0)


class Rolling(Explained):
    """A verb that rolls. With no dice given, the program throws them."""

    move_name: ClassVar[str]
    does: ClassVar[str]
    dice: tuple[Face, Face] | None = None
    total: Signed | None = None
    result: Outcome | None = None
    mod: Signed = 0
    use: tuple[Name, ...] = ()  # conditions of modifiers, and moves
    called: Signed | None = None  # the total of a pasted sum, which stands whatever the sheet says
    shape: MovesInPlay | None = None

    def reports(self) -> int:
        """In how many ways the table has said how it came out."""
        return sum(given is not None for given in (self.dice, self.total, self.result))

    def check(self) -> None:
        if self.reports() > 1:
            raise UsageError("The roll is given twice.", "Give one of DICE, --total and --result.")
        if self.called is not None and not self.dice:
            raise UsageError("A sum goes with its dice.", "Give both faces too, or use --total.")

    def move_key(self) -> str:
        return self.verb

    def definition(self, context: Context) -> Move | None:
        return context.rulebook().moves().get(self.verb)

    def naming(self) -> tuple[str | None, str | None, str]:
        """The `move`, `move_name` and `does` of its roll."""
        return self.verb, self.move_name, self.does

    def prepare(self, context: Context) -> Self:
        """With what --use means, the moves that bear on it, and the dice if it needs them."""
        pc = anyone(context.state, getattr(self, self.actor))
        meant = [_condition_or_move(context, pc, word) for word in self.use]
        moves = [one for one in meant if isinstance(one, Move)]
        shape = moves_in_play(context, pc, self.move_key(), moves)
        use = tuple(one if isinstance(one, str) else one.name for one in meant)
        named = self.but(use=use, shape=shape)
        if self.reports() and any(effect.result for move in moves for effect in move.use):
            raise RefusedError("That move gives the result, with no roll.", "Leave the dice out.")
        if self.reports() or (shape and shape.result(self.move_key())):
            return named
        return named.but(dice=context.throw())

    def stat_from_move(self) -> str | None:
        """The stat that a move puts in place of the usual."""
        return self.shape.stat(self.move_key()) if self.shape else None

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        state, in_play, move = context.state, self.shape or MovesInPlay(), self.definition(context)
        pc, roll = anyone(state, getattr(self, self.actor)), roll_in(events)
        yield from missing_from_sheet(
            context, pc, [*in_play.named, move] if move else in_play.named
        )
        if self.mod and not self.dice:
            yield reminder("A called total or result is final, so the bonus was not added.")
        if pc.id in state.absent:
            yield reminder(f"{pc.name} is marked as absent from this session.")
        for used in in_play.named:
            if used.modifies and self.move_key() not in used.modifies:
                yield reminder(f"{used.name} is meant for {either(used.modifies)}.")
        if move and state.edition == 1 and move.editions != (1,) and move.does:
            move = None  # what may follow from a common move is known for the second edition only
        if roll and (self.shape or (move and any(map(move.after, BANDS)))):
            other = state.character(roll.on or "")
            yield from in_play.follow_ups(move, self.move_key(), roll.stat, pc, other, state)

    def rolling(
        self,
        state: State,
        pc: Character,
        stat: str | None,
        parts: dict[str, int],
        other: Character | None,
        debt: Debt | None = None,
        corruption_on: tuple[Outcome, ...] = (),
    ) -> tuple[Rolled, list[Event]]:
        """The roll, and the bookkeeping that ends its entry. `parts` starts the modifier."""
        (move, move_name, does), in_play = self.naming(), self.shape or MovesInPlay()
        granted = None if self.reports() else in_play.result(self.move_key())
        scopes = {stat or "", (stat or "").removeprefix("status."), loose(move or "")}
        if pc.power:
            scopes.add(FACTION_MOVES)
        live = [] if granted else fitting(pc, scopes, self.use)
        extras = Counter({"bonus": self.mod} if self.mod else {})
        for modifier in live:
            extras[modifier.kind] += modifier.amount
        capped, own = state.edition == 2, sum((parts | extras).values())
        bonus = None if self.called is None or not self.dice else self.called - sum(self.dice)
        if bonus is not None and bonus != cap(own, capped):
            extras["called"], capped = bonus - own, capped and bonus == cap(bonus, capped)
            if not extras["called"]:
                del extras["called"]
        facts: dict[str, Any] = {
            "who": pc.id,
            "move": move,
            "move_name": move_name,
            "does": does,
            "stat": stat,
            "on": other and other.id,
            "debt": debt and debt.id,
            "corruption_on": corruption_on,
            "dice": self.dice,
            "parts": parts | extras if self.dice else {},
            "unaided_total": self.total,
            "outcome": granted.replace("twelve", "strong") if granted else self.result,
            "capped": capped,
            "move_is_advanced": move in pc.advanced or in_play.is_advanced(move or ""),
        }
        roll = Rolled(**(facts | reckon(facts, aid=0)))
        if granted:
            source = (*in_play.named, *in_play.on_the_sheet)[0].name
            roll = roll.but(advanced=granted == "twelve")
            return roll, [ResultGranted(move=source), *corruption_of(state, roll)]
        used = [ForwardUsed.of(pc, m) for m in live if m.kind == "forward"]
        return roll, [*used, *corruption_of(state, roll)]


def _condition_or_move(context: Context, pc: Character, word: str) -> str | Move:
    known = {modifier.when: None for modifier in pc.modifiers if modifier.when}
    fits = matching(word, known)
    moves = [] if fits else list(context.rulebook().find_moves(word, pc).values())
    if len(moves) == 1 and (moves[0].use or moves[0].modifies):
        return moves[0]
    if len(fits) != 1:
        usable = (m.name for m in context.rulebook().all_moves().values() if m.modifies)
        near = did_you_mean(word, [name for whole in usable for name in (whole, whole.split()[0])])
        raise RefusedError(
            f"{pc.name} has {'more than one' if fits else 'no'} condition {values.quoted(word)}, "
            "and it is no move that changes a roll.",
            f"Use {either(map(quote, known))}."
            if known
            else f"{near}For a one-off bonus use --mod +1.",
        )
    return fits.pop()
