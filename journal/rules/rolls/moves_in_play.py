"""How a playbook's moves change a roll, and what may follow from one."""

from collections.abc import Iterator, Sequence

from journal.domain.command import Context, Plan, anyone
from journal.domain.definitions import Definition, Effect, Move
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character
from journal.errors import NotAllowedError
from journal.rules.offers.effects import Offering

BANDS = ("miss", "weak", "strong", "twelve")


class Shape(Definition):
    """The moves that bear on one roll, as they stood."""

    named: tuple[Move, ...] = ()  # with --use
    on_the_sheet: tuple[Move, ...] = ()

    def _effects(self, key: str) -> Iterator[Effect]:
        yield from (effect for move in self.named for effect in move.use)
        for move in self.on_the_sheet:
            yield from (e for e in move.always if key in move.modifies and e.on in ("", key))

    def stat(self, key: str) -> str | None:
        return next((effect.rolls for effect in self._effects(key) if effect.rolls), None)

    def result(self, key: str) -> str | None:
        return next((effect.result for effect in self._effects(key) if effect.result), None)

    def is_advanced(self, key: str) -> bool:
        return any(effect.advanced for effect in self._effects(key))

    def plan(
        self, move: Move | None, key: str, stat: str | None, who: Character, other: Character | None
    ) -> Plan:
        """A playbook's move that the line names logs its sure effects. The rest is offered."""
        plan, ours = {}, Rulebook().moves()
        for band in BANDS:
            offering = Offering(who, other)
            for used in self.named:
                offering.add(used.use, used.name, automatic=True)
                offering.add(() if used == move else used.after(band), used.name, automatic=True)
            if move:
                is_new = bool(move.playbook) or (key not in ours and move.kind != "faction")
                offering.add(move.after(band), move.name, automatic=is_new)
            for own in self.on_the_sheet:
                if {key, stat} & set(own.modifies) and not own.use:
                    offering.add(own.after(band), own.name)
            plan[band] = offering.offers
        return plan


def bearing_on(context: Context, pc: Character, key: str, named: Sequence[Move]) -> Shape | None:
    moves = context.rulebook().moves_of(pc, context.state.edition).values() if pc.moves else ()
    own = [m for m in moves if m.modifies and (m.always or not m.use) and m not in named]
    own = [move for move in own if key in move.modifies or not move.always or move.twelve]
    return Shape(named=tuple(named), on_the_sheet=tuple(own)) if named or own else None


def require_on_the_sheet(context: Context, moves: Sequence[Move]) -> None:
    for notice in lacking(context, anyone(context.state, context.player or ""), moves):
        raise NotAllowedError(notice, "Ask the MC to add it, or to log this.")


def lacking(context: Context, pc: Character, moves: Sequence[Move]) -> list[str]:
    """A notice for each playbook move that is not on the sheet."""
    moves = [move for move in moves if move.playbook]
    has = context.rulebook().moves_of(pc, context.state.edition).values() if moves else ()
    return [
        f"{pc.name} does not have {m.name} on their sheet."
        for m in moves
        if m.name not in {h.name for h in has}
    ]
