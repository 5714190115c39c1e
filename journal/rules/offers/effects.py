"""Turning the effects in a move's or playbook's data into offers of ordinary commands."""

from collections.abc import Iterable, Iterator
from itertools import count

from journal.domain.command import Context
from journal.domain.definitions import Effect, Trigger
from journal.domain.state import Character, Offer
from journal.domain.terms import STATS
from journal.text.matching import quote

# In an offer's lines, what the user gives on taking it.
NAME, TEXT = "WHO", "TEXT"
Part = tuple[str, str]  # a command, in words and as a line


class Offering:
    """Gathers what may follow for one character, with perhaps another party."""

    def __init__(
        self, who: Character, other: Character | None = None, first_choice: int = 1
    ) -> None:
        self.offers: list[Offer] = []
        self._who, self._other = who, other
        self._choices = count(first_choice)

    def add(
        self, effects: Iterable[Effect], source: str = "", *, automatic: bool = False
    ) -> "Offering":
        for effect in effects:
            self._add(effect, source, automatic, 0, 1)
        return self

    def _add(self, effect: Effect, source: str, automatic: bool, choice: int, picks: int) -> None:
        who, other = self._who, self._other
        names = {
            "who": f"@{who.id}",
            "other": f"@{other.id}" if other else NAME,
            "name": NAME,
            "text": TEXT,
        }

        def filled(text: str) -> str:
            for key, name in names.items():
                text = text.replace(f"{{{key}}}", name)
            return text

        if effect.note:
            self.offers.append(Offer(filled(effect.note), (), who.id, other.id if other else None))
        if parts := list(
            _parts(effect, other if effect.to == "other" else who, who, other, source)
        ):
            lines = tuple(filled(line) for _, line in parts)
            costs = _costs_other(effect, lines, names["other"])
            payer = other if costs and other and other.is_pc else who
            is_open = any(word in (NAME, TEXT) for line in lines for word in line.split())
            is_sure = not (effect.optional or choice or is_open)
            texts = [filled(text).replace(NAME, "someone") for text, _ in parts]
            self.offers.append(
                Offer(
                    "\n".join([*texts, effect.given]),
                    lines,
                    payer.id if payer.is_pc and not effect.mc else None,
                    other.id if other else None,
                    is_sure,
                    is_sure and automatic and payer is who,
                    choice,
                    picks,
                    costs,
                )
            )
        if effect.choose:
            number = next(self._choices)
            for option in effect.choose:
                self._add(option, source, False, number, effect.picks)


def triggered(
    context: Context, trigger: Trigger, *pairs: tuple[Character, Character | None]
) -> list[Offer]:
    """What the playbooks of these PCs make of something that has happened."""
    offers: list[Offer] = []
    for pc, other in pairs if context.state.edition == 2 else ():
        if (book := context.rulebook().book(pc.playbook)) and trigger in book.on:
            offers += Offering(pc, other, len(offers) + 1).add(book.on[trigger]).offers
    return offers


def _costs_other(effect: Effect, lines: tuple[str, ...], other: str) -> bool:
    is_bad = effect.harm or effect.corruption > 0 or any(n < 0 for n in effect.mod.values())
    paying = [f"{verb} {other}" for verb in ("debt", "die", "transfer", "forgive", "cash", "asset")]
    return bool(is_bad and effect.to == "other") or any(
        f"{line} ".startswith(f"{p} ") for line in lines for p in paying
    )


def _parts(
    effect: Effect, target: Character | None, who: Character, other: Character | None, source: str
) -> Iterator[Part]:
    one = "{other}" if effect.to == "other" else "{who}"
    why = f" --why {quote(source)}" if source else ""
    yield from effect.do.items()
    if effect.corruption:
        verb = "marks" if effect.corruption > 0 else "clears"
        yield (
            f"{one} {verb} {abs(effect.corruption)} corruption",
            f"corrupt {one} {effect.corruption}",
        )
    if effect.harm:
        ap = " --ap" * effect.ap
        yield f"{one} takes {effect.harm} harm{', ap' * effect.ap}", f"harm {one} {effect.harm}{ap}"
    if effect.heal:
        yield f"{one} heals {effect.heal}", f"heal {one} {effect.heal}"
    if effect.hold:
        pool = f" --for {quote(effect.pool or source)}" if effect.pool or source else ""
        if effect.hold > 0:
            yield (
                f"{one} takes {effect.hold} hold",
                f"hold {one} {effect.hold}{pool}{_until(effect)}",
            )
        else:
            yield f"{one} spends {-effect.hold} hold", f"spend {one} {-effect.hold}{pool}"
    yield from _modifiers(effect, one, who, why)
    if effect.debt:
        debtor, creditor = ("{who}", "{other}") if effect.debt == "owes" else ("{other}", "{who}")
        yield f"{debtor} owes {creditor} a Debt", f"debt {debtor} owes {creditor}"
    if effect.mark != "theirs" and effect.mark:
        yield f"{one} marks {effect.mark.title()}", f"mark {one} {effect.mark}"
    elif effect.mark and other and other.circle:
        yield f"{one} marks {other.circle.title()}", f"mark {one} {other.circle}"
    elif effect.mark and other is None:
        yield f"{one} marks a Circle", f"mark {one} {{text}}"
    if effect.link:
        yield (
            f"{{other}} is linked to {{who}}: {effect.link}",
            f"link {{who}} {{other}} {quote(effect.link)}",
        )
    for stat in STATS:
        rise = effect.bonus.get(stat, 0)
        if target and rise:
            rise = min(rise, effect.bonus.get("cap", 4) - target.stats[stat])
        if rise > 0:
            yield f"{one} takes +{rise} {stat.title()}", f"adjust {one} {stat} +{rise}{why}"
    yield from _tracks(effect, one)


def _modifiers(effect: Effect, one: str, who: Character, why: str) -> Iterator[Part]:
    for kind, amount in effect.mod.items():
        scope = (
            "armor" if kind == "armor" else effect.on.replace("home-status", f"status.{who.circle}")
        )
        when = "" if kind == "armor" else effect.when
        limits = f" --for {scope}" * bool(scope) + f" --when {quote(when)}" * bool(when)
        told = f" for {scope.replace('-', ' ')}" * bool(
            scope and kind != "armor"
        ) + f" {when}" * bool(when)
        line = f"{kind.replace('armor', 'ongoing')} {one} {amount:+}{limits}{_until(effect)}{why}"
        yield f"{one} takes {amount:+} {kind}{told}", line


def _tracks(effect: Effect, one: str) -> Iterator[Part]:
    def field(name: str) -> str:
        return name.replace("advances-", "advances.").replace("corruption-", "corruption_")

    for name, by in effect.track.items():
        yield f"{one}'s {name.replace('-', ' ')} {by:+}", f"adjust {one} {field(name)} {by:+}"
    for name, value in effect.track_to.items():
        yield f"{one}'s {name} goes to {value}", f"set {one} {field(name)} {value}"
    for name, value in effect.track_least.items():
        yield f"{one}'s {name} rises to {value}", f"set {one} {field(name)} {value} --at-least"


def _until(effect: Effect) -> str:
    return f" --until {effect.until}" if effect.until else ""
