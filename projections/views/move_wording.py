"""What a move does to the books, in whole sentences that are made from its data."""

from collections.abc import Iterator

from journal.domain.definitions import Effect, Move
from journal.domain.follow_up import FollowUp
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character
from journal.domain.terms import STATS, Edition
from journal.errors import either
from journal.rules.offers.effects import Offering, is_required
from journal.viewing import what_it_does

_WHEN = {
    "always": "",
    "use": "When it is used",
    "hit": "On a hit",
    "twelve": "On a 12 or more",
    "strong": "On a strong hit",
    "weak": "On a weak hit",
    "miss": "On a miss",
}
_RESULTS = {"miss": "a miss", "weak": "a weak hit", "strong": "a strong hit", "twelve": "a 12"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ONE, _OTHER = Character("1", "", True, None), Character("2", "", False, None)


def in_words(move: Move, rulebook: Rulebook, edition: Edition) -> str:
    return " ".join([*_Wording(move, rulebook, edition).sentences(), move.note]).strip()


class _Wording:
    def __init__(self, move: Move, rulebook: Rulebook, edition: Edition) -> None:
        self._move, self._moves, self._edition = move, rulebook.moves(), edition
        self._rulebook = rulebook
        parties = (
            ("the faction", "the target") if move.kind == "faction" else ("the PC", "the other")
        )
        self._names = dict(zip((_ONE.id, _OTHER.id), parties, strict=True))

    def sentences(self) -> Iterator[str]:
        for block, when in _WHEN.items():
            effects: tuple[Effect, ...] = getattr(self._move, block)
            lead = self._lead(block, when)
            for clause in (clause for effect in effects for clause in self._clauses(effect)):
                sentence = f"{lead}, {clause}." if lead else f"{clause}."
                yield sentence[0].upper() + sentence[1:]
                lead = "Also" if lead else ""
            for note in (effect.note for effect in effects if effect.note):
                yield f"{lead}: {note}" if lead not in ("", "Also") else note
                lead = ""

    def _lead(self, block: str, when: str) -> str:
        """A move with no roll of its own speaks of the rolls that it changes."""
        is_anothers = (
            block not in ("always", "use") and self._move.modifies and not self._move.rolls
        )
        return f"{when} with {self._changed('')}" if is_anothers else when

    def _changed(self, only: str) -> str:
        def name(key: str) -> str:
            move = self._moves.get(key) or self._rulebook.all_moves().get(key)
            return move.name_in(self._edition) if move else key.title() if key in STATS else key

        return (
            either(map(name, [only] if only else self._move.modifies))
            if only or self._move.modifies
            else "the move"
        )

    def _clauses(self, effect: Effect) -> Iterator[str]:
        changed = self._changed(effect.on if effect.on in self._move.modifies else "")
        if effect.rolls:
            yield f"{changed} rolls {effect.rolls.title()}"
        if effect.result:
            yield f"{changed} counts as {_RESULTS[effect.result]}, with no roll"
        if effect.advanced:
            yield f"{changed} counts as advanced"
        if own := self._offered(effect):
            yield f"this is optional: {own}" if effect.optional else own
        if effect.choose:
            yield self._choice(effect)

    def _offered(self, effect: Effect) -> str:
        alone = effect.but(choose=(), note="")
        offers: list[FollowUp] = Offering(_ONE, _OTHER).add([alone]).follow_ups
        if not offers:
            return ""
        told = what_it_does(offers[0], self._names.__getitem__, " and ")
        told = f"{told} ({effect.given})" if effect.given else told
        return told[0].lower() + told[1:]

    def _choice(self, effect: Effect) -> str:
        options = [told for option in effect.choose if (told := self._offered(option))]
        how_many = _NUMBERS[effect.picks]
        if not is_required(effect):
            how_many = "at most one" if effect.picks == 1 else f"up to {how_many}"
        return f"choose {how_many}: {'; '.join(options)}"
