"""Learning a playbook's move, and using one that has no roll."""

from collections.abc import Sequence
from typing import Annotated, Self

from journal.domain.command import CAST, Actor, Command, Context, Plan, Text, active_pc, anyone
from journal.domain.definitions import Effect, Move
from journal.domain.event import Event, SheetEvent, Teller, aside
from journal.domain.marks import PERSON, Words
from journal.domain.remarks import Explained
from journal.domain.state import Character, Offer, State
from journal.errors import RefusedError
from journal.language.syntax import Arg, Known, Opt, Phrase
from journal.rules.offers.effects import Offering
from journal.rules.rolls.moves_in_play import lacking, require_on_the_sheet
from journal.text import values
from journal.text.matching import bare, quote

AnyMove = Annotated[str, Arg("MOVE", values.name, names=Known.ANY_MOVE)]


class MoveLearned(SheetEvent):
    """A PC gained a move."""

    kind, quiet = "move_learned", True
    move: Words

    def change(self, character: Character, state: State) -> None:
        character.moves = tuple(dict.fromkeys((*character.moves, self.move)))

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} learns {self.move}"


class MoveForgotten(SheetEvent):
    """A PC lost a move."""

    kind = "move_forgotten"
    move: Words

    def change(self, character: Character, state: State) -> None:
        character.moves = tuple(move for move in character.moves if move != self.move)

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} no longer has {self.move}"


class MoveUsed(SheetEvent):
    """A PC used a move that has no roll."""

    kind = "move_used"
    move: Words
    on: Annotated[str | None, PERSON]
    text: Words

    def change(self, character: Character, state: State) -> None:
        """Its effects are events of their own."""

    def tell(self, say: Teller) -> str:
        on = f" on {say.name(self.on)}" if self.on else ""
        return f"{say.name(self.who)} uses {self.move}{on}{aside(self.text)}"


def comes_with(move: Move, pc: Character, *, automatic: bool) -> list[Offer]:
    """What a move does to the sheet once, when it is gained."""
    return Offering(pc).add(move.always, move.name, automatic=automatic).offers


def _look_up(context: Context, word: str, who: str, way_out: str) -> Move:
    _, move = context.rulebook().move(word, anyone(context.state, who), way_out)
    if context.state.edition not in move.editions:
        raise RefusedError(
            f"{move.name} is not a move of edition {context.state.edition}.", way_out
        )
    return move


class Learn(Explained):
    """Put a playbook's move on a sheet, with any bonus that it brings. `moves WHO` lists them."""

    verb, group, example = "learn", CAST, "learn Ada Alpha Dog"
    says = ("learns", "learn")
    needs_for_text = ("forget",)
    who: Actor
    what: AnyMove
    forget: Annotated[bool, Opt("--forget", "Take it off the sheet.")] = False
    move: Move | None = None

    def resolve(self, context: Context) -> Self:
        named = super().resolve(context)
        pc = active_pc(context.state, named.who, "learn moves")
        if self.forget and (own := [m for m in pc.moves if bare(m).startswith(bare(self.what))]):
            known = [
                m for m in context.rulebook().all_moves().values() if bare(m.name) == bare(own[0])
            ]
            return named.but(what=own[0], move=next(iter(known), None))
        way_out = f"For one that we do not know: set {quote(pc.name)} moves NAME,NAME"
        move = _look_up(context, self.what, pc.id, way_out)
        if move in context.rulebook().starting_moves(pc, context.state.edition).values():
            raise RefusedError(
                f"{pc.name} starts with {move.name}.", f"See: moves {quote(pc.name)}"
            )
        return named.but(what=move.name, move=move)

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = active_pc(state, self.who, "learn moves")
        if self.forget == (bare(self.what) not in map(bare, pc.moves)):
            has = "does not have" if self.forget else "already has"
            raise RefusedError(f"{pc.name} {has} {self.what}.", f"See: moves {quote(pc.name)}")
        return [(MoveForgotten if self.forget else MoveLearned)(who=pc.id, move=self.what)]

    def sequel(self, context: Context, events: Sequence[Event]) -> Plan:
        pc, move = anyone(context.state, self.who), self.move
        if move is None:
            return {}
        if not self.forget:
            return {"": comes_with(move, pc, automatic=True)}
        lost: dict[str, int] = {
            stat: -n for effect in move.always for stat, n in effect.bonus.items() if stat != "cap"
        }
        return {"": Offering(pc).add([Effect(track=lost)]).offers}

    def notices(self, context: Context) -> list[str]:
        return [self.move.note] if self.move and self.move.note and not self.forget else []


class Use(Command):
    """Use a move that has a price or an effect, and no roll."""

    verb, example = "use", "use Ada wolf form"
    player_is = "who"
    says, joiners = ("uses", "use", "casts"), "on against"
    who: Actor
    what: AnyMove
    text: Text = ""
    on: Annotated[
        str | None,
        Opt("--on", "The other party.", "WHO", values.name, names=Known.PERSON),
        Phrase("_", after="what"),
    ] = None
    move: Move | None = None

    def resolve(self, context: Context) -> Self:
        named = super().resolve(context)
        move = _look_up(context, self.what, named.who, "To only write it down: note TEXT")
        if not move.use and move.rolls:
            raise RefusedError(f"{move.name} is rolled.", f"Try: roll WHO {quote(move.name)}")
        if move.modifies and any(effect.rolls or effect.result for effect in move.use):
            key = move.modifies[-1]
            roll = (
                f"{key} WHO OTHER" if key in ("refuse", "assist", "hinder") else f"roll WHO {key}"
            )
            raise RefusedError(
                f"{move.name} goes with a roll.", f"Try: {roll} --use {quote(move.name)}"
            )
        return named.but(what=move.name, move=move)

    def permit(self, context: Context) -> None:
        require_on_the_sheet(context, [self.move] if self.move else [])

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = active_pc(state, self.who, "use moves")
        return [
            MoveUsed(
                who=pc.id, move=self.what, on=self.on and anyone(state, self.on).id, text=self.text
            )
        ]

    def sequel(self, context: Context, events: Sequence[Event]) -> Plan:
        offering = Offering(anyone(context.state, self.who), context.state.character(self.on or ""))
        return {
            "": offering.add(self.move.use if self.move else (), self.what, automatic=True).offers
        }

    def notices(self, context: Context) -> list[str]:
        moves = [self.move] if self.move else []
        return [
            *lacking(context, anyone(context.state, self.who), moves),
            *(m.note for m in moves if m.note),
        ]
