"""What every roll shares: the dice, the modifier, the outcome, and what follows from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

from journal.domain.command import Command, Context, anyone
from journal.domain.dice import ADVANCED_HIT, cap, outcome_of
from journal.domain.event import Event, SheetEvent, Teller
from journal.domain.marks import PERSON, THING, WORDS, Public, Words
from journal.domain.state import Character, LastRoll, State
from journal.domain.terms import OUTCOME_NAMES, Outcome, read_outcome
from journal.errors import RefusedError, UsageError, either
from journal.language import values
from journal.language.syntax import Arg, Opt
from journal.language.text import loose
from journal.language.words import quote
from journal.rules.corruption import CorruptionAdvanceEarned, CorruptionGained, corrupting
from journal.rules.modifiers import TRAITS, ForwardUsed, fitting, matching

Bonus = Annotated[int, Opt("--mod", "A bonus or penalty for this roll only.", "N", values.signed)]
Conditions = Annotated[
    tuple[str, ...],
    Opt("--use", "Apply the modifiers with this condition.", "CONDITION", values.name, True),
]


class Rolled(SheetEvent):
    """A PC rolled. What the table did not report is null."""

    kind, matters = "rolled", ("who", "outcome", "advanced")
    move: Annotated[str | None, WORDS]  # its short name, or the MC's label
    move_name: Annotated[str | None, WORDS]
    does: Words
    stat: Public | None  # a stat, a Circle, or status.CIRCLE
    on: Annotated[str | None, PERSON]
    debt: Annotated[str | None, THING]  # the Debt spent on it, or refused by it
    dice: tuple[int, int] | None
    parts: dict[Public, int]
    aid: int  # help less hindrance, which the next three include
    raw_modifier: int | None
    modifier: int | None
    total: int | None
    unaided_total: int | None
    outcome: Outcome
    advanced: bool
    # The rules as they stood, so that later help needs no rulebook.
    capped: bool
    move_is_advanced: bool
    corruption_on: tuple[Outcome, ...]

    def change(self, character: Character, state: State) -> None:
        character.last_roll = LastRoll(
            state.entry,
            self.dice,
            self.modifier,
            self.total,
            self.outcome,
            self.advanced,
            refusing=self.debt if self.move == "refuse" else None,
        )
        if self.move and not self.does and self.move not in state.labels:
            state.labels += (self.move,)

    def with_aid(self, aid: int) -> "Rolled":
        return self.model_copy(update=_reckon(vars(self), aid))

    def tell(self, say: Teller) -> str:
        does = self.does or f"rolls {self.move_name or say.word(self.stat or 'the dice')}"
        on = f" ({say.name(self.on)})" if self.on else ""
        result = OUTCOME_NAMES[self.outcome] + (", advanced" if self.advanced else "")
        if self.total is not None:
            result = f"{self._sum(say)}{self.total}, {result}"
        if self.aid and self.total is not None:
            result += f" ({self.unaided_total} before the {_aid_word(self.aid)})"
        return f"{say.name(self.who)} {does}{on}: {result}"

    def _sum(self, say: Teller) -> str:
        parts = self.parts | ({_aid_word(self.aid): self.aid} if self.aid else {})
        terms = "".join(f" {n:+} {say.word(p) if p in TRAITS else p}" for p, n in parts.items())
        if not self.dice:
            return f"{self.unaided_total}{terms} = " if terms else ""
        capped = f", capped at {self.modifier:+}" if self.modifier != self.raw_modifier else ""
        return f"{self.dice[0]}+{self.dice[1]}{terms}{capped} = "

    def notices(self, say: Teller) -> Iterator[str]:
        if self.advanced:
            yield f"A 12 or more on an advanced move: see {self.move_name} in the book."


def _aid_word(aid: int) -> str:
    return "help" if aid > 0 else "hindrance"


def _reckon(roll: dict[str, Any], aid: int) -> dict[str, Any]:
    """The fields of a roll that follow from its dice, its parts and its aid."""
    raw = modifier = None
    total = unaided = roll["unaided_total"]
    if roll["dice"]:
        faces, own = sum(roll["dice"]), sum(roll["parts"].values())
        raw = own + aid
        modifier = cap(raw, roll["capped"])
        total, unaided = faces + modifier, faces + cap(own, roll["capped"])
    elif total is not None:
        total += aid
    return {
        "aid": aid,
        "raw_modifier": raw,
        "modifier": modifier,
        "total": total,
        "unaided_total": unaided,
        "outcome": roll["outcome"] if total is None else outcome_of(total),
        "advanced": roll["move_is_advanced"] and total is not None and total >= ADVANCED_HIT,
    }


class Consequence(Event):
    """An event that depends on how its entry's roll came out."""

    def given(self, outcome: Outcome) -> Self:
        raise NotImplementedError


def roll_in(events: Sequence[Event]) -> Rolled | None:
    """An entry's roll, which is always its first event."""
    return events[0] if events and isinstance(events[0], Rolled) else None


def aided(state: State, events: Sequence[Event], aid: int) -> list[Event]:
    """A roll's events with this much aid: the same throw, with its outcome followed through."""
    before = roll_in(events)
    if before is None or before.aid == aid:
        return list(events)
    roll = before.with_aid(aid)
    rest = [
        event.given(roll.outcome) if isinstance(event, Consequence) else event
        for event in events[1:]
        if not isinstance(event, CorruptionGained | CorruptionAdvanceEarned)
    ]
    return [roll, *rest, *_corruption(state, roll)]


def _corruption(state: State, roll: Rolled) -> list[Event]:
    pc = state.character(roll.who)
    return corrupting(pc, 1) if pc and roll.outcome in roll.corruption_on else []


class Rolling(Command):
    """A verb that rolls. With no dice given, the program throws them."""

    dice: Annotated[
        tuple[int, int] | None,
        Arg("DICE", values.dice, rest=True),
        Opt("--dice", "The two faces, as 4,3.", "DICE", values.dice),
    ] = None
    total: Annotated[
        int | None, Opt("--total", "The final total; nothing is added to it.", "N", values.signed)
    ] = None
    result: Annotated[
        Outcome | None, Opt("--result", "Only how it came out.", "miss|weak|strong", read_outcome)
    ] = None
    mod: Bonus = 0
    use: Conditions = ()

    def _reported(self) -> int:
        return sum(given is not None for given in (self.dice, self.total, self.result))

    def check(self) -> None:
        if self._reported() > 1:
            raise UsageError("The roll is given twice.", "Give one of DICE, --total and --result.")

    def inherit(self, replaced: Sequence[Event]) -> Self:
        old = roll_in(replaced)
        if old is None or self._reported():
            return self
        if old.dice:
            return self.but(dice=old.dice)
        if old.total is None:
            return self.but(result=old.outcome)
        return self.but(total=old.unaided_total)

    def roller(self) -> str:
        return str(vars(self)["who"])

    def resolve(self, context: Context) -> Self:
        named = super().resolve(context)
        if not self._reported():
            named = named.but(dice=context.throw())
        if self.use:
            pc = anyone(context.state, named.roller())
            named = named.but(use=tuple(_condition(pc, word) for word in self.use))
        return named

    def notices(self, context: Context) -> list[str]:
        if self.mod and not self.dice:
            return ["A called total or result is final, so --mod was not added."]
        return []

    def rolling(
        self, state: State, pc: Character, parts: dict[str, int], **fields: Any
    ) -> tuple[Rolled, list[Event]]:
        """The roll, and the bookkeeping that ends its entry. `parts` starts the modifier."""
        stat, move = fields["stat"] or "", fields["move"] or ""
        live = fitting(pc, {stat, stat.removeprefix("status."), loose(move)}, self.use)
        extras = Counter({"bonus": self.mod} if self.mod else {})
        for modifier in live:
            extras[modifier.kind] += modifier.amount
        facts: dict[str, Any] = {
            "who": pc.id,
            "debt": None,
            "corruption_on": (),
            "dice": self.dice,
            "parts": parts | extras if self.dice else {},
            "unaided_total": self.total,
            "outcome": self.result,
            "capped": state.edition == 2,
            "move_is_advanced": move in pc.advanced,
        } | fields
        roll = Rolled(**(facts | _reckon(facts, aid=0)))
        used = [ForwardUsed(who=pc.id, granted=m.id) for m in live if m.kind == "forward"]
        return roll, [*used, *_corruption(state, roll)]


def _condition(pc: Character, word: str) -> str:
    known = {modifier.when: None for modifier in pc.modifiers if modifier.when}
    fits = matching(word, known)
    if len(fits) != 1:
        raise RefusedError(
            f"{pc.name} has {'more than one' if fits else 'no'} condition {values.quoted(word)}.",
            f"Use {either(map(quote, known))}." if known else "For a one-off bonus use --mod +1.",
        )
    return fits.pop()
