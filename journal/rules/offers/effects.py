"""Turning the effects in a move's or playbook's data into offers of ordinary commands."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from journal.domain.command import Context
from journal.domain.definitions import Effect, Trigger
from journal.domain.features import far_end, feature_of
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
from journal.domain.house_lines import house_line
from journal.domain.state import Character, State
from journal.domain.terms import STATS, TRAITS, in_words, moved, title
from journal.text.matching import bare

# A command in words, its verb and its fields. In them, {who} and {other} are the parties, and
# {name} and {text} are left to whoever takes the offer.
_Part = tuple[str, str, dict[str, Any]]
_OCCASIONS = {"intimacy": "intimacy move", "death": "end move", "retirement": "end move"}
_BLANKS: dict[str, Blank] = {"{other}": WHO, "{name}": WHO, "{text}": TEXT}
_GAINS = {
    ("advances-pending", 1): " gains an advance",
    ("corruption-advances-pending", 1): " gains a corruption advance",
}


class Offering:
    """Gathers what may follow for one character, with perhaps another party."""

    def __init__(
        self,
        who: Character,
        other: Character | None = None,
        first_choice: int = 1,
        band: str = "",
        state: State | None = None,
        reason: str = "",
    ) -> None:
        """With no `state`, they have no features and no company. `reason` is for a Debt that
        comes of no move."""
        self._state, self._reason = state or State(), reason
        # How many others a move may reach. The journal does not know who is in the scene.
        self._company = max(2, len(state.active_pcs()) - 1) if state else 1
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
        if commands := self._commands(effect, source):
            has_a_blank = any(one.needs for one in commands)
            is_sure = not (effect.optional or choice.choice or has_a_blank)
            times = self._company if effect.each and has_a_blank else effect.times
            is_ruled_out = effect.unless and bare(effect.unless) in map(bare, who.moves)
            offer = choice.but(
                text=effect.given,
                commands=commands,
                who=None if effect.mc else who.id,
                is_offer=True,
                other=other.id if other else None,
                band=self._band,
                is_sure=is_sure,
                is_automatic=is_sure and automatic and not effect.aside,
                is_aside=effect.aside,
                times=0 if is_ruled_out else times,
            )
            self.follow_ups.append(offer)
        if effect.choose:
            picks = self._company if effect.each else effect.picks
            among = FollowUp(
                choice=next(self._choices),
                picks=picks,
                mc_picks=effect.mc_picks,
                is_required=is_required(effect),
            )
            for option in effect.choose:
                self._add(option.but(each=True) if effect.each else option, source, False, among)

    def _commands(self, effect: Effect, source: str) -> tuple[Proposal, ...]:
        parts = list(_parts(effect, self._who, self._other, source))
        marks = {value for *_, fields in parts for value in fields.values() if value in _BLANKS}
        usual = self._feature(effect.feature, "{name}" if "{name}" in marks else "{other}")
        if {"{name}", "{other}"} <= marks.difference(usual, self._ids):
            return ()  # `take` asks for only one name
        proposals = (self._proposal(*part, usual) for part in parts)
        return tuple(with_a_reason(one, source or self._reason) for one in proposals)

    def _feature(self, feature: str, mark: str) -> dict[str, str]:
        """What it gives for a blank. One that is secret would hide the offer from its player."""
        state, who = self._state, self._who.id
        facts = feature_of(state, who, feature) if feature else []
        known = [fact for fact in facts if not state.is_secret(fact.id, fact.subject, fact.other)]
        found = [{mark: far_end(f, who)} if f.other else {"{text}": feature} for f in known]
        return found[0] if found and all(one == found[0] for one in found) else {}

    def _proposal(
        self, text: str, verb: str, fields: dict[str, Any], usual: dict[str, str]
    ) -> Proposal:
        people = {mark: who for mark, who in (usual | self._ids).items() if mark != "{text}"}
        names = {mark: f"@{who}" for mark, who in people.items()}
        text = _filled(text, {"{other}": SOMEONE, "{name}": SOMEONE, "{text}": TEXT} | names)
        if verb == HOUSE_LINE:
            return house_line(_filled(fields["line"], {**_BLANKS, **names})).but(text=text)
        data: dict[str, Any] = {}
        needs = {}
        for field, value in fields.items():
            if value in _BLANKS and value not in self._ids:
                needs[field] = _BLANKS[value]
                data |= {field: usual[value]} if value in usual else {}
            elif value not in ("", None):
                data[field] = self._ids.get(value, value)
        return propose(verb, **data).but(text=text, needs=needs)


def is_required(choice: Effect) -> bool:
    """An option that logs nothing is a way round it."""
    nobody = Character("", "", True, None)
    return not choice.optional and all(any(_parts(one, nobody, None, "")) for one in choice.choose)


def with_a_reason(proposal: Proposal, reason: str) -> Proposal:
    """If it is a Debt that has none, or a house rule's line that may turn out to be."""
    lacks_one = proposal.verb in ("debt", HOUSE_LINE) and "reason" not in proposal.needs
    is_due = reason and lacks_one and not proposal.data.get("reason")
    return proposal.with_fields(reason=reason) if is_due else proposal


def note_of(effect: Effect, who: Character, other: Character | None = None) -> FollowUp:
    names = {"{who}": who.name, "{other}": other.name if other else WHO}
    text = _filled(effect.note, names | {"{name}": WHO, "{text}": TEXT})
    if effect.due:
        return reminder(text, "To log it: {0}", propose("roll", who=who.id, what=effect.due))
    return reminder(text)


def triggered(
    context: Context, trigger: Trigger, *pairs: tuple[Character, Character | None]
) -> list[FollowUp]:
    """What the playbooks of these PCs make of something that has happened."""
    found: list[FollowUp] = []
    for pc, other in pairs:
        if (book := context.rulebook().book_of(pc, context.state.edition)) and trigger in book.on:
            reason = f"the {(pc.playbook or '').title()}'s {_OCCASIONS.get(trigger, 'playbook')}"
            offering = Offering(pc, other, len(found) + 1, state=context.state, reason=reason)
            found += offering.add(book.on[trigger]).follow_ups
    return found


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
        words = f" takes {amount} armor-piercing harm" if effect.ap else f" takes {amount} harm"
        dealer = "{who}" if effect.to == "other" else None
        yield part(words, "harm", amount=amount, pierces=effect.ap or None, source=dealer)
    if amount := effect.heal:
        yield part(f" heals {amount} harm", "heal", amount=amount)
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
            words += f" for {title(scope, 2) if scope in TRAITS else scope.replace('-', ' ')}"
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
        words = _GAINS.get((name, by)) or f"'s {track_in_words(name)} {moved(by)}"
        yield part(words, "adjust", field=_field(name), by=by)
    for name, to in effect.track_to.items():
        yield part(
            f"'s {track_in_words(name)} goes to {to}", "set", field=_field(name), value=str(to)
        )
    for name, to in effect.track_least.items():
        yield part(
            f"'s {track_in_words(name)} rises to {to}",
            "set",
            field=_field(name),
            value=str(to),
            at_least=True,
        )


def track_in_words(name: str) -> str:
    if name in ("size", "strength", "status", *STATS):
        return name.title()
    words = in_words(_field(name), 2).replace("-", " ")
    return f"count of {words}" if name.endswith(("s", "-lost")) else words


def _field(name: str) -> str:
    return name.replace("advances-", "advances.").replace("corruption-", "corruption_")
