"""Clocks: threats closing in, and playbook tracks such as trauma."""

from collections.abc import Hashable, Iterator
from typing import Any, Self

from journal.domain.command import Amount, Context, Explained, Name, Signed, anyone, without
from journal.domain.event import Event, Introduction, Teller, entry_of
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import Label, Person, Quantity, Thing
from journal.domain.state import Clock, State
from journal.errors import RefusedError, UsageError, either
from journal.text import values
from journal.text.matching import loose, quote

DEFAULT_SIZE = 6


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


class Tick(Explained):
    """Start or move a clock. A new name starts one; `brief` shows them all."""

    verb, actor = "clock", "owner"
    upcasters = (without("part"),)
    name: Name
    by: Signed = 0
    size: Amount | None = None
    owner: Person | None = None
    end: bool = False
    new: bool = False
    is_public: bool = False  # it means no secret clock, even one of that very name

    def check(self) -> None:
        if self.end and (self.by or self.size):
            raise UsageError("--end takes no other change.", "Move the clock first, then end it.")

    def prepare(self, context: Context) -> Self:
        owner = context.state.character(self.owner or "")
        if owner and self.by < 0 and not self.size and not self.find(context.state):
            book = context.rulebook().book(owner.playbook)
            # A playbook's track starts when it is first needed.
            return self.but(size=book.tracks.get(loose(self.name)) if book else None)
        return self

    def _unknown(self) -> RefusedError:
        return RefusedError(
            f"There is no clock called {values.quoted(self.name)}.",
            f"`brief` lists them. To start it: clock {quote(self.name)}",
        )

    def decide(self, state: State, entry: int) -> list[Event]:
        owner = anyone(state, self.owner).id if self.owner else None
        events: list[Event] = []
        clock = self.find(state)
        if clock is None:
            if self.end or (self.by < 0 and not self.size):
                raise self._unknown()
            others = sum(key.partition(".")[0] == f"c{entry}" for key in state.clocks)
            key = f"c{entry}.{others + 1}" if others else f"c{entry}"
            clock = Clock(key, self.name, self.size or DEFAULT_SIZE, owner)
            events.append(ClockStarted(id=clock.id, name=clock.name, owner=owner, size=clock.size))
        elif self.new:
            raise RefusedError("That clock has already started.", "Leave out --new.")
        elif self.secret and not (self.by or self.size or self.end or state.is_secret(clock.id)):
            raise RefusedError(
                f"The clock {clock.name} is not secret.",
                f"To hide it: amend {entry_of(clock.id)} clock {quote(clock.name)} --secret",
            )
        which: dict[str, Any] = {"clock": clock.id, "name": clock.name, "owner": clock.owner}
        if self.size and self.size != clock.size:
            events.append(ClockResized(**which, size=self.size))
        if self.by:
            events.append(ClockTicked(**which, by=self.by))
        if self.end:
            events.append(ClockEnded(**which))
        if not events:
            raise RefusedError(
                "That clock has already started.", f"To move it: clock {quote(self.name)} +1"
            )
        return events

    def find(self, state: State) -> Clock | None:
        owner = anyone(state, self.owner).id if self.owner else None
        named = [clock for clock in self.in_reach(state) if loose(clock.name) == loose(self.name)]
        fits = [clock for clock in named if clock.owner == owner] or ([] if owner else named)
        if len(fits) > 1 and (owners := [c.owner for c in fits if c.owner != owner and c.owner]):
            options = either(quote(anyone(state, who).name) for who in owners)
            raise RefusedError("Several clocks have that name.", f"Add --for {options}.")
        return fits[0] if fits else None

    def in_reach(self, state: State) -> list[Clock]:
        """Of two with one name, a secret line means the secret one, and any other the public."""
        clocks = [
            c for c in state.clocks.values() if not (self.is_public and c.id in state.secrets)
        ]
        return sorted(clocks, key=lambda clock: state.is_secret(clock.id) != self.secret)


class TickOn(Tick):
    """Move a clock that has started: by 1, unless you say more or `back`."""

    verb = "tick"

    def prepare(self, context: Context) -> Self:
        tick = super().prepare(context) if self.by or self.size or self.end else self.but(by=1)
        if not (tick.new or tick.size or tick.find(context.state)):
            raise self._unknown()
        return tick
