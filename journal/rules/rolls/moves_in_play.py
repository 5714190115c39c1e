"""How a playbook's moves change a roll, and what may follow from one."""

from collections.abc import Iterator, Sequence

from journal.domain.command import Context
from journal.domain.definitions import Effect, Move
from journal.domain.follow_up import Data, FollowUp, reminder
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, State
from journal.errors import NotAllowedError, RefusedError
from journal.rules.offers.effects import Offering
from journal.text.matching import quote

BANDS = ("miss", "weak", "strong", "twelve")


class MovesInPlay(Data):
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

    def follow_ups(
        self,
        move: Move | None,
        key: str,
        stat: str | None,
        who: Character,
        other: Character | None,
        state: State,
    ) -> Iterator[FollowUp]:
        """A playbook's move that the line names logs its sure effects. The rest is offered."""
        ours = Rulebook().moves()
        for band in BANDS:
            offering = Offering(who, other, band=band, state=state)
            for used in self.named:
                offering.add(used.use, used.name, automatic=True)
                if not used.rolls:  # or its outcomes are those of its own roll
                    offering.add(used.after(band), used.name, automatic=True)
            if move:
                is_new = bool(move.playbook) or (key not in ours and move.kind != "faction")
                offering.add(move.after(band), move.name, automatic=is_new)
            for own in self.on_the_sheet:
                if {key, stat} & set(own.modifies) and not own.use:
                    offering.add(own.after(band), own.name)
            yield from offering.follow_ups


def moves_in_play(
    context: Context, pc: Character, key: str, named: Sequence[Move]
) -> MovesInPlay | None:
    moves = context.rulebook().moves_of(pc, context.state.edition).values() if pc.moves else ()
    own = [m for m in moves if m.modifies and (m.always or not m.use) and m not in named]
    own = [move for move in own if key in move.modifies or not move.always or move.twelve]
    return MovesInPlay(named=tuple(named), on_the_sheet=tuple(own)) if named or own else None


def missing_from_sheet(
    context: Context, pc: Character, moves: Sequence[Move]
) -> Iterator[FollowUp]:
    """The MC is reminded of a playbook's move that is not on the sheet. A player is refused,
    and so is anyone for a move whose hub is missing."""
    for move in moves:
        if move.hub and move.hub not in context.state.hubs():
            raise RefusedError(
                f"{move.name} is a move of a hub that the city does not have.",
                f"To add it: hub {quote(move.hub)}",
            )
        has = context.rulebook().moves_of(pc, context.state.edition) if move.playbook else {}
        if move.playbook and move.name not in {own.name for own in has.values()}:
            text = f"{pc.name} does not have {move.name} on their sheet."
            if context.player:
                raise NotAllowedError(text, "Ask the MC to add it, or to log this.")
            yield reminder(text)
