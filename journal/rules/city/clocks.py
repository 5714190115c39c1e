"""Clocks: threats closing in, and playbook tracks such as trauma."""

from collections.abc import Iterable, Iterator
from typing import Self

from journal.domain.command import (
    Amount,
    Context,
    Explained,
    Name,
    Sentence,
    Signed,
    anyone,
    without,
)
from journal.domain.event import Event
from journal.domain.ids import entry_of
from journal.domain.marks import EntryNumber, Person, Thing
from journal.domain.state import Clock, State, Thread
from journal.errors import RefusedError, UsageError
from journal.rules.city.clock_events import (
    ClockEnded,
    ClockResized,
    ClockStarted,
    ClockStepWritten,
    ClockTicked,
    ClockTied,
)
from journal.text import values
from journal.text.matching import loose, quote
from journal.text.wording import either

DEFAULT_SIZE = 6


def open_thread(state: State, entry: int) -> Thread:
    thread = state.threads.get(f"t{entry}")
    if thread is None or thread.outcome is not None:
        why = "is already resolved" if thread else "opened no thread"
        raise RefusedError(f"Entry {entry} {why}.", "See: threads --all")
    return thread


def _given_by(start: str, keys: Iterable[str]) -> int:
    """One line may start several clocks, or write the steps of several."""
    return sum(key.partition(".")[0] == start for key in keys)


class ChangeClock(Explained):
    """Start or move a clock. A new name starts one; `clocks` shows them all."""

    verb, actor = "clock", "owner"
    upcasters = (without("part"),)
    name: Name
    by: Signed = 0
    size: Amount | None = None
    owner: Person | None = None
    end: bool = False
    new: bool = False
    is_public: bool = False  # it means no secret clock, even one of that very name
    steps: tuple[Sentence, ...] = ()  # what happens at each
    step: Amount | None = None  # the number of the first of those
    threat: EntryNumber | None = None  # the entry that opened it
    clock: Thing | None = None  # only if the name still means this one

    def check(self) -> None:
        if self.end and (self.by or self.size or self.is_describing):
            raise UsageError(
                "A clock that ends takes no other change.", "Move the clock first, then end it."
            )
        if self.step and not self.steps:
            raise UsageError("A step needs a text.", f"Say what happens: --step {self.step} TEXT")

    @property
    def is_describing(self) -> bool:
        return bool(self.steps or self.threat)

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
            f"`clocks` lists them. To start it: clock {quote(self.name)}",
        )

    def decide(self, state: State, entry: int) -> list[Event]:
        owner = anyone(state, self.owner).id if self.owner else None
        events: list[Event] = []
        clock = self.find(state)
        if self.clock not in (None, clock and clock.id):
            raise RefusedError("That clock has ended since it was shown.", "See: clocks")
        if clock is None:
            if self.end or (self.by < 0 and not self.size):
                raise self._unknown()
            others = _given_by(f"c{entry}", state.clocks)
            key = f"c{entry}.{others + 1}" if others else f"c{entry}"
            usual = len(self.steps) if self.steps[1:] and not self.step else DEFAULT_SIZE
            clock = Clock(key, self.name, self.size or usual, owner)
            events.append(ClockStarted(id=clock.id, name=clock.name, owner=owner, size=clock.size))
        elif self.new:
            raise RefusedError("That clock has already started.", "Leave out --new.")
        elif self.secret and not (self._changes_it or state.is_secret(clock.id)):
            raise RefusedError(
                f"The clock {clock.name} is not secret.",
                f"To hide it: amend {entry_of(clock.id)} clock {quote(clock.name)} --secret",
            )
        if self.size and self.size != clock.size:
            events.append(ClockResized.of(clock, size=self.size))
        if self.threat:
            thread = open_thread(state, self.threat)
            events.append(
                ClockTied(thread=thread.id, clock=clock.id, name=clock.name, text=thread.text)
            )
        events += self._steps(state, entry, clock)
        if self.by:
            events.append(ClockTicked.of(clock, by=self.by))
        if self.end:
            events.append(ClockEnded.of(clock))
        if not events:
            raise RefusedError(
                "That clock has already started.", f"To move it: clock {quote(self.name)} +1"
            )
        return events

    @property
    def _changes_it(self) -> bool:
        return bool(self.by or self.size or self.end or self.is_describing)

    def _steps(self, state: State, entry: int, clock: Clock) -> Iterator[Event]:
        first, others = self.step or 1, _given_by(f"s{entry}", state.steps)
        last, size = first + len(self.steps) - 1, self.size or clock.size
        if last > size:
            raise RefusedError(
                f"A clock of {size} segments has no step {last}.",
                f"To make room, add --size {last}.",
            )
        for place, text in enumerate(self.steps):
            key = f"s{entry}.{others + place + 1}"
            yield ClockStepWritten.of(clock, id=key, number=first + place, text=text)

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


class Tick(ChangeClock):
    """Move a clock that has started: by 1, unless you say more or `back`."""

    verb = "tick"

    def prepare(self, context: Context) -> Self:
        tick = super().prepare(context) if self._changes_it else self.but(by=1)
        if not (tick.new or tick.size or tick.find(context.state)):
            raise self._unknown()
        return tick
