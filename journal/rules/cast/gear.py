"""Gear: what someone carries, whom they hand it to, and the armor that it gives."""

import re
from collections.abc import Iterator, Sequence

from journal.domain.command import Context, Name, Sentence, anyone
from journal.domain.definitions import Effect
from journal.domain.event import Event
from journal.domain.follow_up import FollowUp
from journal.domain.marks import Person, Thing
from journal.domain.state import Character, Fact, State
from journal.errors import RefusedError, UsageError
from journal.rules.cast.facts import BelongingChanged, FactCommand, FactEnded, facts_of, noting
from journal.rules.offers.effects import Offering
from journal.text.matching import loose

_ARMOR = re.compile(r"(?<![\w+-])(\+?[1-9])[- ]?armou?r\b|\barmou?r:? ?(\+?[1-9])\b")


class GearHandedOn(BelongingChanged):
    """A piece of gear passed to `other`."""

    kind, told = "gear_handed_on", "{who}'s gear, {text}, passes to {other}"


class Gear(FactCommand):
    """Put something on a sheet's list of gear, take it off, or hand it on."""

    verb = "gear"
    text: Sentence
    key: Name | None = None
    drop: bool = False
    to: Person | None = None
    fact: Thing | None = None  # the one to drop or hand on

    def check(self) -> None:
        if self.drop + bool(self.to) + bool(self.key) > 1:
            raise UsageError("That is two changes at once.", "Give one of --drop, --to and --as.")

    def decide(self, state: State, entry: int) -> list[Event]:
        owner = anyone(state, self.who)
        if self.drop:
            return [FactEnded.of(self._piece(state))]
        if self.to and anyone(state, self.to) is owner:
            raise RefusedError(f"{owner.name} already has it.", "Name someone else.")
        if self.to:
            return [GearHandedOn.of(self._piece(state), other=anyone(state, self.to).id)]
        gear = {"sort": "gear", "key": self.key or "", "text": self.text, "secret": self.secret}
        return noting(state, entry, owner.id, gear)

    def _piece(self, state: State) -> Fact:
        owner = anyone(state, self.who).id
        if not self.fact:
            return self.one_of(state, owner, "gear", self.text)
        for fact in facts_of(state, owner, "gear"):
            if fact.id == self.fact:
                return fact
        raise RefusedError("That gear is no longer on the sheet.", "Look at the sheet again.")

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        state, owner = context.state, anyone(context.state, self.who)
        if not (self.drop or self.to):
            yield from _offered(owner, _put_on(self.text))
            return
        piece = self._piece(state)
        if self.to:
            yield from _offered(anyone(state, self.to), _put_on(piece.text))
        others = [fact for fact in facts_of(state, owner.id, "gear") if fact is not piece]
        yield from _offered(owner, _taken_off(piece.text, owner, self.visible(state, others)))


def _armor_in(text: str) -> tuple[int, bool]:
    """How much, and whether that adds to what is worn, as +1 armor does."""
    found = _ARMOR.search(loose(text))
    number = (found[1] or found[2]) if found else "0"
    return int(number), number.startswith("+")


def _put_on(text: str) -> Effect | None:
    armor, adds = _armor_in(text)
    if not armor:
        return None
    return Effect(track={"armor": armor}) if adds else Effect(track_least={"armor": armor})


def _taken_off(text: str, wearer: Character, kept: Sequence[Fact]) -> Effect | None:
    armor, adds = _armor_in(text)
    if adds:
        return Effect(track={"armor": -armor})
    others = [_armor_in(fact.text) for fact in kept]
    added = sum(number for number, more in others if more)
    best = max((number for number, more in others if not more), default=0)
    is_what_they_wear = best < armor and wearer.armor == armor + added
    return Effect(track_to={"armor": best + added}) if is_what_they_wear else None


def _offered(wearer: Character, effect: Effect | None) -> list[FollowUp]:
    return Offering(wearer).add([effect.but(aside=True)] if effect else []).follow_ups
