"""The SQL tables of clocks."""

from collections.abc import Iterator

from journal.domain.event import Event
from journal.domain.ids import entry_of
from journal.domain.state import Clock, State
from journal.rules.city.clock_events import (
    ClockEnded,
    ClockEvent,
    ClockResized,
    ClockStarted,
    ClockTicked,
    steps_of,
)
from journal.viewing import Moment, View
from projections.analytics.declaring import WHEN, Rows, person, table

_CLOCK = (
    "name VARCHAR as typed",
    "owner VARCHAR whose clock it is, if anyone's",
    "owner_id VARCHAR their lasting id",
)
_FILLED = ("filled INTEGER segments", "size INTEGER segments in all")
_ACTIONS: dict[type[Event], str] = {
    ClockStarted: "started",
    ClockTicked: "ticked",
    ClockResized: "resized",
    ClockEnded: "ended",
}


def _changes(view: View) -> Iterator[tuple[Moment, str, int, Clock]]:
    """Each with how far it really moved the clock, and the clock as it left it."""
    state = State(characters=view.state.characters, merged=view.state.merged)
    for moment, event in view.events_among(_ACTIONS):
        before = event.find(state) if isinstance(event, ClockEvent) else None
        event.apply(state)
        action = _ACTIONS[type(event)]
        if isinstance(event, ClockStarted):
            yield moment, action, 0, state.clocks[event.id]
        elif before:
            after = state.clocks.get(before.id, before)
            yield moment, action, after.filled - before.filled, after


@table(
    "id VARCHAR lasting",
    *WHEN,
    *_CLOCK,
    *_FILLED,
    "ended BOOLEAN true once it is put away",
    "thread INTEGER the entry of the threat or thread that it counts down to",
    parties=("owner_id",),
)
def clocks(view: View) -> Rows:
    """One row a clock, as it stands now or stood at its end."""
    sessions = {start.id: moment.session for moment, start in view.events(ClockStarted)}
    ever = {clock.id: clock for *_, clock in _changes(view)} | view.state.clocks
    for key, clock in ever.items():
        thread = view.state.threads.get(view.state.countdowns.get(key, ""))
        yield (
            *(key, entry_of(key), sessions.get(key), clock.name, *person(view, clock.owner)),
            *(clock.filled, clock.size, key not in view.state.clocks, thread and thread.entry),
        )


@table(
    "clock_id VARCHAR the clock",
    *WHEN,
    *_CLOCK,
    "action VARCHAR started, ticked, resized or ended",
    "amount INTEGER segments really filled; negative if it fell back",
    *_FILLED,
    parties=("owner_id",),
)
def clock_changes(view: View) -> Rows:
    """One row for each thing that happened to a clock, with the clock as that left it."""
    for moment, action, amount, clock in _changes(view):
        whose = clock.name, *person(view, clock.owner)
        yield clock.id, *moment[:2], *whose, action, amount, clock.filled, clock.size


@table(
    "clock_id VARCHAR the clock",
    "entry INTEGER the entry that wrote it",
    "number INTEGER the segment that brings it about",
    "text VARCHAR as typed",
    "reached BOOLEAN the clock is that full",
)
def clock_steps(view: View) -> Rows:
    """One row a step of a clock that stands."""
    for clock in view.state.clocks.values():
        for number, step in steps_of(view.state, clock).items():
            yield clock.id, entry_of(step.id), number, step.text, number <= clock.filled
