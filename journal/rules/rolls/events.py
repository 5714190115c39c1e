"""A roll as it was played, and what help does to it."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from journal.domain import terms
from journal.domain.adrift import note_play, outside_a_session
from journal.domain.dice import ADVANCED_HIT, Dice, cap, outcome_of
from journal.domain.event import Event, SheetEvent, Teller
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import Label, Person, Public, Quantity, Thing
from journal.domain.state import Character, LastRoll, State
from journal.domain.terms import OUTCOME_NAMES, Outcome
from journal.rules.sheet.corruption import CorruptionAdvanceEarned, CorruptionGained, corrupting


class Rolled(SheetEvent):
    """A PC rolled. What the table did not report is null."""

    kind, matters = "rolled", ("who", "outcome", "advanced")
    move: Label | None  # its short name, or the MC's label
    move_name: Label | None
    does: Label
    stat: Public | None  # a stat, a Circle, or status.CIRCLE
    on: Person | None
    debt: Thing | None  # the Debt spent on it, or refused by it
    dice: Dice | None
    parts: dict[Public, Quantity]
    aid: Quantity  # help less hindrance, which the next three include
    raw_modifier: Quantity | None
    modifier: Quantity | None
    total: Quantity | None
    unaided_total: Quantity | None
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
            session=state.sessions,
        )
        is_a_city_move = self.move and (self.stat or "status").startswith("status")
        if character.is_pc and not is_a_city_move:  # the rest belongs between sessions
            note_play(state)
        if self.move and not self.does and self.move not in state.labels:
            state.labels += (self.move,)

    def with_aid(self, aid: int) -> "Rolled":
        return self.but(**reckon(vars(self), aid))

    def attempt(self, say: Teller) -> str:
        does = self.does or f"rolls {self.move_name or say.word(self.stat or 'the dice')}"
        on = f" ({say.name(self.on)})" if self.on else ""
        return f"{say.name(self.who)} {does}{on}"

    def tell(self, say: Teller) -> str:
        result = OUTCOME_NAMES[self.outcome] + (", advanced" if self.advanced else "")
        if self.total is not None:
            result = f"{self._sum(say)}{self.total}, {result}"
        if self.aid and self.total is not None:
            result += f" ({self.unaided_total} before the {_aid_word(self.aid)})"
        return f"{self.attempt(say)}: {result}"

    def recount(self, say: Teller) -> str:
        stat = say.word(self.stat) if self.stat else ""
        on = f" ({say.name(self.on)})" if self.on else ""
        move = f"{self.move_name or stat or 'the dice'}{on}"
        using = f" with {stat}" if stat and self.move_name else ""
        total = "" if self.total is None else f" on {self.total}"
        return f"{say.name(self.who)} rolls {move}{using}: {OUTCOME_NAMES[self.outcome]}{total}"

    def _sum(self, say: Teller) -> str:
        parts = self.parts | ({_aid_word(self.aid): self.aid} if self.aid else {})
        added = "".join(
            f" {n:+} {say.word(p) if p in terms.TRAITS else p}" for p, n in parts.items()
        )
        if not self.dice:
            return f"{self.unaided_total}{added} = " if added else ""
        capped = f", capped at {self.modifier:+}" if self.modifier != self.raw_modifier else ""
        return f"{self.dice[0]}+{self.dice[1]}{added}{capped} = "

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        yield from outside_a_session(say.state)
        if extra := self.parts.get("called"):
            sheet = sum(self.parts.values()) - extra
            yield reminder(
                f"The called sum adds {sheet + extra:+}, where the sheet gives {sheet:+}."
            )
        if self.advanced:
            yield reminder(f"A 12 or more on an advanced move: see {self.move_name} in the book.")


def reckon(roll: dict[str, Any], aid: int) -> dict[str, Any]:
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

    def with_outcome(self, outcome: Outcome) -> Self:
        raise NotImplementedError


class ResultGranted(Event):
    """A move gave the entry's roll its result, with no dice."""

    kind, told = "result_granted", "No dice: {move} gives the result"
    move: Label


def band_of(events: Sequence[Event]) -> str:
    """How an entry's roll came out, as a move's data tells the cases apart."""
    if (roll := roll_in(events)) is None:
        return ""
    return "twelve" if roll.advanced or (roll.total or 0) >= ADVANCED_HIT else roll.outcome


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
        event.with_outcome(roll.outcome) if isinstance(event, Consequence) else event
        for event in events[1:]
        if not isinstance(event, CorruptionGained | CorruptionAdvanceEarned)
    ]
    return [roll, *rest, *corruption_of(state, roll)]


def _aid_word(aid: int) -> str:
    return "help" if aid > 0 else "hindrance"


def corruption_of(state: State, roll: Rolled) -> list[Event]:
    pc = state.character(roll.who)
    return corrupting(pc, 1) if pc and roll.outcome in roll.corruption_on else []
