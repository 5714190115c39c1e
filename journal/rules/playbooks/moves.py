"""Learning a playbook's move, and using one that has no roll."""

from collections.abc import Iterator, Sequence
from typing import Self

from journal.domain.command import Command, Context, Explained, Name, Text, active_pc, anyone
from journal.domain.definitions import Effect, Move
from journal.domain.event import Event, SheetEvent, Teller, TrackEvent
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import Label, Person, Public, Words
from journal.domain.state import Character, State
from journal.errors import RefusedError, UsageError
from journal.rules.offers.effects import Offering
from journal.rules.playbooks.steps import beyond_the_count
from journal.rules.rolls.moves_in_play import missing_from_sheet
from journal.rules.sheet.fields import basic_moves
from journal.text.matching import bare, quote


class _MovesChanged(TrackEvent):
    move: Label

    def wordless(self) -> None:
        return None


class MoveLearned(_MovesChanged):
    """A PC gained a move."""

    kind, quiet = "move_learned", True
    told = "{who} learns {move}"

    def change(self, character: Character, state: State) -> None:
        character.moves = tuple(dict.fromkeys((*character.moves, self.move)))


class MoveForgotten(_MovesChanged):
    """A PC lost a move."""

    kind, told = "move_forgotten", "{who} no longer has {move}"

    def change(self, character: Character, state: State) -> None:
        character.moves = tuple(move for move in character.moves if move != self.move)


class MovesAdvanced(TrackEvent):
    """Basic moves became special on a 12 or more."""

    kind, quiet = "moves_advanced", True
    moves: tuple[Public, ...]

    def change(self, character: Character, state: State) -> None:
        character.advanced = tuple(dict.fromkeys((*character.advanced, *self.moves)))

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} advances {', '.join(self.moves)}"


class MoveUsed(SheetEvent):
    """A PC used a move that has no roll."""

    kind = "move_used"  # its effects are events of their own
    told = "{who} uses {move}[ on {on}][ ({text})]"
    move: Label
    on: Person | None
    text: Words


def comes_with(move: Move, pc: Character, *, automatic: bool) -> list[FollowUp]:
    """What a move does to the sheet once, when it is gained."""
    return Offering(pc).add(move.always, move.name, automatic=automatic).follow_ups


def _look_up(context: Context, word: str, who: str, way_out: str) -> Move:
    _, move = context.rulebook().move(word, anyone(context.state, who), way_out)
    if context.state.edition not in move.editions:
        raise RefusedError(
            f"{move.name} is not a move of edition {context.state.edition}.", way_out
        )
    return move


class Learn(Explained):
    """Put a playbook's move on a sheet, with any bonus that it brings. `moves WHO` lists them."""

    verb = "learn"
    who: Person
    what: Name
    forget: bool = False
    advanced: bool = False
    move: Move | None = None

    def check(self) -> None:
        if self.forget and self.advanced:
            raise UsageError(
                "A move cannot be both forgotten and advanced.", "Use: set WHO advanced A,B"
            )

    def prepare(self, context: Context) -> Self:
        pc = active_pc(context.state, self.who, "learn moves")
        if self.advanced:
            return self.but(what=basic_moves(context.rulebook(), (self.what,))[0])
        if self.forget and (own := [m for m in pc.moves if bare(m).startswith(bare(self.what))]):
            moves = context.rulebook().all_moves().values()
            known = next((move for move in moves if bare(move.name) == bare(own[0])), None)
            return self.but(what=own[0], move=known)
        way_out = f"For one that we do not know: set {quote(pc.name)} moves NAME,NAME"
        move = _look_up(context, self.what, pc.id, way_out)
        if move.hub:
            raise RefusedError(
                f"{move.name} is no one's to learn: every PC has it once its hub is in the city.",
                f"To add that: hub {quote(move.hub)}",
            )
        if move in context.rulebook().starting_moves(pc, context.state.edition).values():
            raise RefusedError(
                f"{pc.name} starts with {move.name}.", f"See: moves {quote(pc.name)}"
            )
        return self.but(what=move.name, move=move)

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = active_pc(state, self.who, "learn moves")
        if self.advanced and self.what in pc.advanced:
            raise RefusedError(f"{pc.name} has advanced that move already.", "Choose another.")
        if self.advanced:
            return [MovesAdvanced(who=pc.id, moves=(self.what,))]
        if self.forget == (bare(self.what) not in map(bare, pc.moves)):
            has = "does not have" if self.forget else "already has"
            raise RefusedError(f"{pc.name} {has} {self.what}.", f"See: moves {quote(pc.name)}")
        return [(MoveForgotten if self.forget else MoveLearned)(who=pc.id, move=self.what)]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        pc, move = anyone(context.state, self.who), self.move
        if move and self.forget:
            bonuses = (bonus for effect in move.always for bonus in effect.bonus.items())
            lost: dict[str, int] = {stat: -n for stat, n in bonuses if stat != "cap"}
            yield from Offering(pc).add([Effect(track=lost)]).follow_ups
        elif move:
            yield from beyond_the_count(context, pc, [move.name])
            if move.note:
                yield reminder(move.note)
            yield from comes_with(move, pc, automatic=True)


class Use(Command):
    """Use a move that has a price or an effect, and no roll."""

    verb = "use"
    who: Person
    what: Name
    text: Text = ""
    on: Person | None = None
    move: Move | None = None

    def prepare(self, context: Context) -> Self:
        move = _look_up(context, self.what, self.who, "To only write it down: note TEXT")
        if not move.use and move.rolls:
            raise RefusedError(f"{move.name} is rolled.", f"Try: roll WHO {quote(move.name)}")
        if move.goes_with_a_roll:
            key = move.modifies[-1]
            has_a_verb = key in ("refuse", "assist", "hinder")
            roll = f"{key} WHO OTHER" if has_a_verb else f"roll WHO {key}"
            hint = f"Try: {roll} --use {quote(move.name)}"
            raise RefusedError(f"{move.name} goes with a roll.", hint)
        return self.but(what=move.name, move=move)

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = active_pc(state, self.who, "use moves")
        on = self.on and anyone(state, self.on).id
        return [MoveUsed(who=pc.id, move=self.what, on=on, text=self.text)]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        pc, other = anyone(context.state, self.who), context.state.character(self.on or "")
        if move := self.move:
            yield from missing_from_sheet(context, pc, [move])
            if move.note:
                yield reminder(move.note)
            offering = Offering(pc, other, state=context.state)
            yield from offering.add(move.use, self.what, automatic=True).follow_ups
