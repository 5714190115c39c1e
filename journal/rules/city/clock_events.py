"""What can happen to a clock."""

from collections.abc import Hashable, Iterator
from typing import Any, Self

from journal.domain.event import Event, Introduction, Teller
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import Label, Person, Quantity, Thing, Words
from journal.domain.state import Clock, ClockStep, State
from journal.text.matching import loose


def _label(name: str, owner: str | None, say: Teller) -> str:
    return f"{say.name(owner)}'s clock {name}" if owner else f"Clock {name}"


def _story_label(name: str, owner: str | None, say: Teller) -> str:
    return f'{say.name(owner)}\'s clock "{name}"' if owner else f'The clock "{name}"'


class ClockStarted(Introduction):
    """A new, empty clock."""

    kind, matters = "clock_started", ("name",)
    name: Label
    owner: Person | None
    size: Quantity

    def happens_once(self) -> Hashable:
        return self.kind, self.owner, loose(self.name)

    def track_of(self) -> str | None:
        return self.owner

    def apply(self, state: State) -> None:
        super().apply(state)
        owner = state.character(self.owner or "")
        state.clocks[self.id] = Clock(self.id, self.name, self.size, owner.id if owner else None)

    def tell(self, say: Teller) -> str:
        return f"{_label(self.name, self.owner, say)} starts, with {self.size} segments"

    def recount(self, say: Teller) -> str:
        return f"{_story_label(self.name, self.owner, say)} starts, with {self.size} segments"


class ClockEvent(Event):
    """Something that happened to a clock. `told` follows the clock's name."""

    repeats = ("name", "owner")
    clock: Thing
    name: Label
    owner: Person | None

    @classmethod
    def of(cls, clock: Clock, **fields: Any) -> Self:
        return cls(clock=clock.id, name=clock.name, owner=clock.owner, **fields)

    def track_of(self) -> str | None:
        return self.owner

    def wordless(self) -> None:
        return None

    def find(self, state: State) -> Clock | None:
        """The clock; or, if its start was struck, one started in its place."""
        alike = (c for c in state.clocks.values() if (c.name, c.owner) == (self.name, self.owner))
        return state.clocks.get(self.clock) or next(alike, None)

    def tell(self, say: Teller) -> str:
        return f"{_label(self.name, self.owner, say)} {super().tell(say)}"

    def recount(self, say: Teller) -> str:
        return f"{_story_label(self.name, self.owner, say)} {super().tell(say)}"


class ClockTicked(ClockEvent):
    """A clock moved forward or back."""

    kind, told = "clock_ticked", "{by:+}"
    by: Quantity

    def apply(self, state: State) -> None:
        if clock := self.find(state):
            filled = max(0, min(clock.size, clock.filled + self.by))
            state.clocks[clock.id] = clock._replace(filled=filled)

    def recount(self, say: Teller) -> str:
        way = "moves on" if self.by > 0 else "falls back"
        return f"{_story_label(self.name, self.owner, say)} {way} by {abs(self.by)}"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        if clock := self.find(say.state):
            full = ": it is full" if clock.filled == clock.size else ""
            yield reminder(f"It stands at {clock.filled} of {clock.size}{full}.")
            for step in steps_reached(say.state, clock, self.by):
                mark = " [secret]" if say.state.is_secret(step.id) else ""
                yield reminder(f"Step {step.number}: {step.text}{mark}")


class ClockResized(ClockEvent):
    """A clock has another number of segments."""

    kind, told = "clock_resized", "now has {size} segments"
    size: Quantity

    def apply(self, state: State) -> None:
        if clock := self.find(state):
            filled = min(clock.filled, self.size)
            state.clocks[clock.id] = clock._replace(size=self.size, filled=filled)


class ClockEnded(ClockEvent):
    """A clock was put away."""

    kind, told = "clock_ended", "ends"

    def apply(self, state: State) -> None:
        if clock := self.find(state):
            del state.clocks[clock.id]
            state.steps = {key: step for key, step in state.steps.items() if step.clock != clock.id}


class ClockStepWritten(Introduction, ClockEvent):
    """What happens when a clock reaches one of its steps. A later text replaces it."""

    kind, is_prose = "clock_step_written", True
    told = "has a step {number}: {text}"
    number: Quantity
    text: Words

    def track_of(self) -> None:
        return None

    def apply(self, state: State) -> None:
        super().apply(state)
        if clock := self.find(state):
            state.steps[self.id] = ClockStep(self.id, clock.id, self.number, self.text)

    def recount(self, say: Teller) -> str:
        return ""


class ClockTied(Event):
    """A clock counts down to a threat, or another thread, and ends when that is resolved."""

    kind, is_prose = "clock_tied", True
    told = "Clock {name} counts down to: {text}"
    recounted = ""
    repeats = ("text",)
    thread: Thing
    clock: Thing
    name: Label
    text: Words

    def apply(self, state: State) -> None:
        state.countdowns[self.clock] = self.thread

    def goes_without_saying(self) -> bool:
        return " ".join(self.text.split()).startswith(self.name.removesuffix("..."))


def steps_of(state: State, clock: Clock) -> dict[int, ClockStep]:
    """By their numbers, in order."""
    own = (step for step in state.steps.values() if step.clock == clock.id)
    return dict(sorted({step.number: step for step in own if step.number <= clock.size}.items()))


def steps_reached(state: State, clock: Clock, by: int) -> list[ClockStep]:
    """By the tick that has just brought it to where it stands."""
    first = clock.filled - max(by, 1) + 1
    return [
        step for number, step in steps_of(state, clock).items() if first <= number <= clock.filled
    ]
