"""Turning the effects in a move's or playbook's data into offers of ordinary commands."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from journal.domain.command import Context
from journal.domain.definitions import Effect, Trigger
from journal.domain.follow_up import (
    HOUSE_LINE,
    SOMEONE,
    TEXT,
    WHO,
    Blank,
    FollowUp,
    Proposal,
    propose,
    reminder,
)
from journal.domain.state import Character, State
from journal.domain.terms import STATS
from journal.text.matching import bare, quote

# A command in words, its verb and its fields. In them, {who} and {other} are the parties, and
# {name} and {text} are left to whoever takes the offer.
_Part = tuple[str, str, dict[str, Any]]
_BLANKS: dict[str, Blank] = {"{other}": WHO, "{name}": WHO, "{text}": TEXT}


class Offering:
    """Gathers what may follow for one character, with perhaps another party."""

    def __init__(
        self,
        who: Character,
        other: Character | None = None,
        first_choice: int = 1,
        band: str = "",
        company: int = 1,
    ) -> None:
        """`company` is for how many an effect with `each` can be taken."""
        self._company = company
        self.follow_ups: list[FollowUp] = []
        self._who, self._other, self._band = who, other, band
        self._choices = count(first_choice)
        self._ids = {"{who}": who.id}
        if other:
            self._ids["{other}"] = other.id

    def add(
        self, effects: Iterable[Effect], source: str = "", *, automatic: bool = False
    ) -> "Offering":
        for effect in effects:
            self._add(effect, source, automatic, FollowUp())
        return self

    def _add(self, effect: Effect, source: str, automatic: bool, choice: FollowUp) -> None:
        """`choice` has the fields that the effect shares with the others of its choice."""
        who, other = self._who, self._other
        if effect.note:
            self.follow_ups.append(note_of(effect, who, other).but(band=self._band))
        if commands := tuple(self._proposal(*part) for part in _parts(effect, who, other, source)):
            has_a_blank = any(one.needs for one in commands)
            is_sure = not (effect.optional or choice.choice or has_a_blank)
            times = self._company if effect.each and has_a_blank else 1
            is_ruled_out = effect.unless and bare(effect.unless) in map(bare, who.moves)
            offer = choice.but(
                text=effect.given,
                commands=commands,
                who=None if effect.mc else who.id,
                is_offer=True,
                other=other.id if other else None,
                band=self._band,
                is_sure=is_sure,
                is_automatic=is_sure and automatic,
                times=0 if is_ruled_out else times,
            )
            self.follow_ups.append(offer)
        if effect.choose:
            picks = self._company if effect.each else effect.picks
            among = FollowUp(choice=next(self._choices), picks=picks, mc_picks=effect.mc_picks)
            for option in effect.choose:
                self._add(option.but(each=True) if effect.each else option, source, False, among)

    def _proposal(self, text: str, verb: str, fields: dict[str, Any]) -> Proposal:
        names = {mark: f"@{who}" for mark, who in self._ids.items()}
        text = _filled(text, {"{other}": SOMEONE, "{name}": SOMEONE, "{text}": TEXT} | names)
        if verb == HOUSE_LINE:
            return house_line(_filled(fields["line"], {**_BLANKS, **names})).but(text=text)
        data, needs = {}, {}
        for field, value in fields.items():
            if value in _BLANKS and value not in self._ids:
                needs[field] = _BLANKS[value]
            elif value not in ("", None):
                data[field] = self._ids.get(value, value)
        return propose(verb, **data).but(text=text, needs=needs)


def house_line(line: str) -> Proposal:
    needs = {blank: blank for blank in (WHO, TEXT) if blank in line.split()}
    return propose(HOUSE_LINE, line=line).but(needs=needs)


def note_of(effect: Effect, who: Character, other: Character | None = None) -> FollowUp:
    names = {"{who}": quote(who.name), "{other}": quote(other.name) if other else WHO}
    text = _filled(effect.note, names | {"{name}": WHO, "{text}": TEXT})
    if effect.due:
        return reminder(text, "To log it: {0}", propose("roll", who=who.id, what=effect.due))
    return reminder(text)


def triggered(
    context: Context, trigger: Trigger, *pairs: tuple[Character, Character | None]
) -> list[FollowUp]:
    """What the playbooks of these PCs make of something that has happened."""
    found: list[FollowUp] = []
    for pc, other in pairs if context.state.edition == 2 else ():
        if (book := context.rulebook().book(pc.playbook)) and trigger in book.on:
            offering = Offering(pc, other, len(found) + 1, company=company_of(context.state))
            found += offering.add(book.on[trigger]).follow_ups
    return found


def company_of(state: State) -> int:
    """How many others a move may reach. The journal does not know who is in the scene."""
    return max(2, len(state.active_pcs()) - 1)


def _filled(text: str, words: dict[str, str]) -> str:
    for mark, word in words.items():
        text = text.replace(mark, word)
    return text


def _parts(effect: Effect, who: Character, other: Character | None, source: str) -> Iterator[_Part]:
    one, target = ("{other}", other) if effect.to == "other" else ("{who}", who)

    def part(words: str, verb: str, **fields: Any) -> _Part:
        return one + words, verb, {"who": one, **fields}

    for words, command in effect.do.items():
        if isinstance(command, str):
            yield words, HOUSE_LINE, {"line": command}
        else:
            yield words, str(command["verb"]), {k: v for k, v in command.items() if k != "verb"}
    if amount := effect.corruption:
        marks = "marks" if amount > 0 else "clears"
        yield part(f" {marks} {abs(amount)} corruption", "corrupt", amount=amount)
    if amount := effect.harm:
        words = f" takes {amount} harm, ap" if effect.ap else f" takes {amount} harm"
        yield part(words, "harm", amount=amount, pierces=effect.ap or None)
    if amount := effect.heal:
        yield part(f" heals {amount}", "heal", amount=amount)
    pool = effect.pool or source
    if (amount := effect.hold) > 0:
        yield part(f" takes {amount} hold", "hold", amount=amount, pool=pool, until=effect.until)
    elif amount:
        yield part(f" spends {-amount} hold", "spend", amount=-amount, pool=pool)
    for kind, amount in effect.mod.items():
        words, limits = f" takes {amount:+} {kind}", {"until": effect.until, "why": source}
        if kind == "armor":
            yield part(words, "ongoing", amount=amount, scope="armor", **limits)
            continue
        if scope := effect.on.replace("home-status", f"status.{who.circle}"):
            words += f" for {scope.replace('-', ' ')}"
        words = f"{words} {effect.when}".rstrip()
        yield part(words, kind, amount=amount, scope=scope, when=effect.when, **limits)
    if effect.debt:
        debtor, creditor = ("{who}", "{other}") if effect.debt == "owes" else ("{other}", "{who}")
        yield f"{debtor} owes {creditor} a Debt", "debt", {"debtor": debtor, "creditor": creditor}
    if effect.mark == "theirs" and other is None:
        yield part(" marks a Circle", "mark", circle="{text}")
    elif circle := (other and other.circle) if effect.mark == "theirs" else effect.mark:
        yield part(f" marks {circle.title()}", "mark", circle=circle)
    if effect.link:
        link = {"who": "{who}", "other": "{other}", "text": effect.link}
        yield "{other} is linked to {who}: " + effect.link, "link", link
    for stat in STATS:
        rise = effect.bonus.get(stat, 0)
        if target and rise:
            rise = min(rise, effect.bonus.get("cap", 4) - target.stats[stat])
        if rise > 0:
            yield part(f" takes +{rise} {stat.title()}", "adjust", field=stat, by=rise, why=source)
    for name, by in effect.track.items():
        yield part(f"'s {name.replace('-', ' ')} {by:+}", "adjust", field=_field(name), by=by)
    for name, to in effect.track_to.items():
        yield part(f"'s {name} goes to {to}", "set", field=_field(name), value=str(to))
    for name, to in effect.track_least.items():
        yield part(
            f"'s {name} rises to {to}", "set", field=_field(name), value=str(to), at_least=True
        )


def _field(name: str) -> str:
    return name.replace("advances-", "advances.").replace("corruption-", "corruption_")
