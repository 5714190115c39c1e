"""What a move does to the books, in whole sentences that are made from its data."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from journal.domain.definitions import Effect, Move
from journal.domain.rulebook import Rulebook
from journal.domain.terms import STATS, TRAITS, Edition, title
from journal.rules.offers.effects import is_required, track_in_words
from journal.rules.sheet.modifiers import ENDS
from journal.text.wording import either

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


class _Clause(NamedTuple):
    subject: str
    verb: str  # as it stands after "may". With none, the subject is the whole clause
    rest: str = ""


def in_words(move: Move, rulebook: Rulebook, edition: Edition) -> str:
    return " ".join([*_Wording(move, rulebook, edition).sentences(), move.note]).strip()


class _Wording:
    def __init__(self, move: Move, rulebook: Rulebook, edition: Edition) -> None:
        self._move, self._rulebook, self._edition = move, rulebook, edition
        is_a_factions = move.kind == "faction"
        self._who = "the faction" if is_a_factions else "the PC"
        self._other = "the target" if is_a_factions else "the other party"

    def sentences(self) -> Iterator[str]:
        move = self._move
        for block, lead in _WHEN.items():
            effects: tuple[Effect, ...] = getattr(move, block)
            if block not in ("always", "use") and move.modifies and not move.rolls:
                lead += f" with {self._named(move.modifies)}"
            for told in dict.fromkeys(told for effect in effects for told in self._told(effect)):
                sentence = f"{lead}, {told}." if lead else f"{told}."
                yield sentence[0].upper() + sentence[1:]
                lead = "Also" if lead else ""
            for note in (effect.note for effect in effects if effect.note):
                yield note if lead in ("", "Also") else f"{lead}: {note}"
                lead = ""

    def _told(self, effect: Effect) -> Iterator[str]:
        if changes := list(self._to_the_roll(effect)):
            yield _joined(changes, may=False)
        if own := self._own(effect, may=effect.optional):
            yield own
        if options := [told for option in effect.choose if (told := self._own(option, may=False))]:
            most = "" if is_required(effect) else "up to "
            yield f"choose {most}{_NUMBERS[effect.picks]} of these: {'; '.join(options)}"

    def _own(self, effect: Effect, *, may: bool) -> str:
        told = _joined(list(self._to_a_sheet(effect)), may=may)
        return f"{told} ({effect.given})" if told and effect.given else told

    def _named(self, keys: Sequence[str]) -> str:
        def name(key: str) -> str:
            if key in (*TRAITS, "size", "strength"):
                return title(key, self._edition)
            move = self._rulebook.moves().get(key) or self._rulebook.all_moves().get(key)
            other = "Status in the home Circle" if key == "home-status" else key.replace("-", " ")
            return move.name_in(self._edition) if move else other

        return either(map(name, keys))

    def _to_the_roll(self, effect: Effect) -> Iterator[_Clause]:
        modifies = self._move.modifies
        roll = self._named([effect.on] if effect.on in modifies else modifies)
        roll = roll if modifies else "a roll"
        if effect.rolls:
            yield _Clause(roll, "roll", self._named([effect.rolls]))
        if effect.result:
            yield _Clause(roll, "count", f"as {_RESULTS[effect.result]}, with no dice")
        if effect.advanced:
            yield _Clause(roll, "count", "as advanced")

    def _to_a_sheet(self, effect: Effect) -> Iterator[_Clause]:
        who, other = self._who, self._other
        one = other if effect.to == "other" else who
        until = f" until {ENDS[effect.until]}" if effect.until else ""
        for words in effect.do:
            marks = {"who": who, "other": other, "name": "someone", "text": "something"}
            for mark, word in marks.items():
                words = words.replace(f"{{{mark}}}", word)
            yield _Clause(words[:1].lower() + words[1:], "")
        if amount := effect.corruption:
            yield _Clause(one, "mark" if amount > 0 else "clear", f"{abs(amount)} corruption")
        if amount := effect.harm:
            yield _Clause(one, "take", f"{amount} {'armor-piercing harm' if effect.ap else 'harm'}")
        if amount := effect.heal:
            yield _Clause(one, "heal", f"{amount} harm")
        if amount := effect.hold:
            yield _Clause(one, "take" if amount > 0 else "spend", f"{abs(amount)} hold{until}")
        for kind, amount in effect.mod.items():
            scope = f"for {self._named([effect.on])}" if effect.on else ""
            limits = filter(None, () if kind == "armor" else (scope, effect.when))
            yield _Clause(one, "take", " ".join([f"{amount:+} {kind}", *limits]) + until)
        if effect.debt:
            debtor, creditor = (who, other) if effect.debt == "owes" else (other, who)
            yield _Clause(debtor, "owe", f"{creditor} a Debt")
        if effect.mark:
            circle = f"{other}'s Circle" if effect.mark == "theirs" else effect.mark.title()
            yield _Clause(one, "mark", circle)
        if effect.link:
            yield _Clause(other, "gain", f"a link to {who} ({effect.link})")
        for stat in STATS:
            if rise := effect.bonus.get(stat):
                cap = effect.bonus.get("cap", 4)
                yield _Clause(one, "take", f"+{rise} {stat.title()}, up to +{cap}")
        for name, by in effect.track.items():
            way = "rise" if by > 0 else "fall"
            yield _Clause(f"{one}'s {track_in_words(name)}", way, f"by {abs(by)}")
        for name, to in effect.track_to.items():
            yield _Clause(f"{one}'s {track_in_words(name)}", "become", str(to))
        for name, to in effect.track_least.items():
            yield _Clause(f"{one}'s {track_in_words(name)}", "become", f"at least {to}")


def _joined(clauses: Sequence[_Clause], *, may: bool) -> str:
    """A subject is said once for all that it does."""
    told = []
    for subject, own in groupby(clauses, lambda clause: clause.subject):
        doings = [f"{one.verb}{'' if may else 's'} {one.rest}" for one in own if one.verb]
        if doings:
            told.append(f"{subject} {'may ' if may else ''}{either(doings, 'and')}")
        else:
            told.append(f"it may be that {subject}" if may else subject)
    return ", and ".join(told)
