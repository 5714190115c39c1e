"""Clocks: threats closing in, and playbook tracks such as trauma."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Self

from journal.domain.command import CAST, Context, Discreet, Secret, anyone
from journal.domain.event import Event, Introduction, Teller, entry_of
from journal.domain.marks import PERSON, Thing, Words
from journal.domain.remarks import Explained
from journal.domain.state import Clock, State
from journal.errors import RefusedError, UsageError, either
from journal.language.syntax import Arg, Known, Opt, Phrase
from journal.text import values
from journal.text.matching import bare, loose, quote

DEFAULT_SIZE = 6
Owner = Annotated[str | None, PERSON]


def _label(name: str, owner: str | None, say: Teller) -> str:
    return f"{say.name(owner)}'s clock {name}" if owner else f"Clock {name}"


def _story_label(name: str, owner: str | None, say: Teller) -> str:
    return f'{say.name(owner)}\'s clock "{name}"' if owner else f'The clock "{name}"'


class ClockStarted(Introduction):
    """A new, empty clock."""

    kind, matters = "clock_started", ("name",)
    name: Words
    owner: Owner
    size: int

    def apply(self, state: State) -> None:
        super().apply(state)
        owner = state.character(self.owner or "")
        state.clocks[self.id] = Clock(self.id, self.name, self.size, owner.id if owner else None)

    def tell(self, say: Teller) -> str:
        return f"{_label(self.name, self.owner, say)} starts, with {self.size} segments"

    def recount(self, say: Teller) -> str:
        return f"{_story_label(self.name, self.owner, say)} starts, with {self.size} segments"


class ClockEvent(Event):
    """Something that happened to a clock."""

    clock: Thing
    name: Words
    owner: Owner

    def restated(self, amended: Callable[[str], Event | None]) -> Self:
        if origin := amended(self.clock):
            return self.model_copy(update={key: vars(origin)[key] for key in ("name", "owner")})
        return self

    def find(self, state: State) -> Clock | None:
        """The clock; or, if its start was struck, one started in its place."""
        alike = (c for c in state.clocks.values() if (c.name, c.owner) == (self.name, self.owner))
        return state.clocks.get(self.clock) or next(alike, None)


class ClockTicked(ClockEvent):
    """A clock moved forward or back."""

    kind = "clock_ticked"
    by: int

    def apply(self, state: State) -> None:
        if clock := self.find(state):
            filled = max(0, min(clock.size, clock.filled + self.by))
            state.clocks[clock.id] = clock._replace(filled=filled)

    def tell(self, say: Teller) -> str:
        return f"{_label(self.name, self.owner, say)} {self.by:+}"

    def recount(self, say: Teller) -> str:
        way = "moves on" if self.by > 0 else "falls back"
        return f"{_story_label(self.name, self.owner, say)} {way} by {abs(self.by)}"

    def notices(self, say: Teller) -> Iterator[str]:
        if clock := self.find(say.state):
            full = ": it is full" if clock.filled == clock.size else ""
            yield f"It stands at {clock.filled} of {clock.size}{full}."


class ClockResized(ClockEvent):
    """A clock has another number of segments."""

    kind = "clock_resized"
    size: int

    def apply(self, state: State) -> None:
        if clock := self.find(state):
            filled = min(clock.filled, self.size)
            state.clocks[clock.id] = clock._replace(size=self.size, filled=filled)

    def tell(self, say: Teller) -> str:
        return f"{_label(self.name, self.owner, say)} now has {self.size} segments"

    def recount(self, say: Teller) -> str:
        return f"{_story_label(self.name, self.owner, say)} now has {self.size} segments"


class ClockEnded(ClockEvent):
    """A clock was put away."""

    kind = "clock_ended"

    def apply(self, state: State) -> None:
        if clock := self.find(state):
            del state.clocks[clock.id]

    def tell(self, say: Teller) -> str:
        return f"{_label(self.name, self.owner, say)} ends"

    def recount(self, say: Teller) -> str:
        return f"{_story_label(self.name, self.owner, say)} ends"


def own_clock(state: State, who: str, name: str) -> Clock | None:
    return next(
        (c for c in state.clocks.values() if c.owner == who and bare(c.name) == bare(name)), None
    )


class Tick(Explained):
    """Start or move a clock. A new name starts one; `brief` shows them all.

    To move or end one, the start of any word of its name will do.
    """

    verb, group, example = "clock", CAST, "clock The flood +1"
    name: Annotated[str, Arg("CLOCK", values.name, names=Known.CLOCK)]
    by: Annotated[int, Arg("+N|-N", values.signed)] = 0
    size: Annotated[
        int | None,
        Opt("--size", "Its segments; 6 by default.", "N", values.amount),
        Phrase("size _"),
        Phrase("_ segments"),
    ] = None
    owner: Annotated[
        str | None, Opt("--for", "Whose track it is.", "WHO", values.name, names=Known.PERSON)
    ] = None
    secret: Secret = False
    end: Annotated[bool, Opt("--end", "Put the clock away.")] = False
    new: Annotated[bool, Opt("--new", "Start one, though the name is part of another's.")] = False
    part: str = ""  # what was typed, if it was only the start of a word

    def check(self) -> None:
        if self.end and (self.by or self.size):
            raise UsageError("--end takes no other change.", "Move the clock first, then end it.")

    def resolve(self, context: Context) -> Self:
        named, state, typed = super().resolve(context), context.state, loose(self.name)
        clocks = [c for c in state.clocks.values() if named.owner in (None, c.owner)]
        exact = any(loose(clock.name) == typed for clock in clocks)
        owner = state.character(named.owner or "")
        book = (
            context.rulebook().book(owner.playbook) if owner and self.by < 0 and not exact else None
        )
        if book and typed in book.tracks:  # it starts when it is first needed
            return named.but(size=self.size or book.tracks[typed])
        if exact or self.new or self.size or self.secret or not (self.by or self.end):
            return named
        fits = [clock for clock in clocks if f" {typed}" in f" {loose(clock.name)}"]
        public = [c for c in fits if context.mc or not state.secrets.keys() & {c.id, c.owner}]
        whole = [clock for clock in fits if f" {typed} " in f" {loose(clock.name)} "]
        # With its capital, May is a name of its own, and must not find the secret Mayor.
        names = {clock.name for clock in public or (fits if self.name.islower() else whole)}
        if len(names) > 1:
            options = either(sorted(names)) if public else "several clocks"
            raise RefusedError(
                f"{values.quoted(self.name)} could be {options}.",
                "Type more of the name. To start a new clock, add --new.",
            )
        if not names:
            return named
        is_whole = any(clock.name in names for clock in whole)
        return named.but(name=names.pop(), part="" if is_whole else self.name)

    def notices(self, context: Context) -> list[str]:
        if self.by > 2 and not self.size and self._find(context.state, self.owner) is None:
            return [
                f"For an empty clock of that size: undo, and put size {self.by} after the name."
            ]
        if not self.part or self.by <= 0:
            return []
        return [
            Discreet(
                "Only part of a word matched this clock. If you meant a new one: "
                "undo, and add --new"
            )
        ]

    def decide(self, state: State, entry: int) -> list[Event]:
        owner = anyone(state, self.owner).id if self.owner else None
        events: list[Event] = []
        clock = self._find(state, owner)
        if clock is None:
            if self.end or (self.by < 0 and not self.size):
                raise RefusedError(
                    f"There is no clock called {values.quoted(self.name)}.",
                    f"`brief` lists them. To start it: clock {quote(self.name)}",
                )
            others = sum(key.partition(".")[0] == f"c{entry}" for key in state.clocks)
            key = f"c{entry}.{others + 1}" if others else f"c{entry}"
            clock = Clock(key, self.name, self.size or DEFAULT_SIZE, owner)
            events.append(
                ClockStarted(
                    id=clock.id, secret=self.secret, name=clock.name, owner=owner, size=clock.size
                )
            )
        elif self.new:
            raise RefusedError("That clock has already started.", "Leave out --new.")
        elif self.secret and clock.id not in state.secrets:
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

    def _find(self, state: State, owner: str | None) -> Clock | None:
        named = [clock for clock in state.clocks.values() if loose(clock.name) == loose(self.name)]
        fits = [clock for clock in named if clock.owner == owner] or ([] if owner else named)
        if len(fits) > 1 and (owners := [c.owner for c in fits if c.owner != owner and c.owner]):
            options = either(quote(anyone(state, who).name) for who in owners)
            raise RefusedError("Several clocks have that name.", f"Add --for {options}.")
        return fits[0] if fits else None


class TickOn(Tick):
    """Move a clock that has started: by 1, unless you say more or `back`."""

    verb, example = "tick", "tick flood"
    by: Annotated[
        int,
        Arg("+N|-N", values.signed),
        Phrase("back _", lambda word: -values.amount(word), is_usual=True),
        Phrase("_", values.choice("back", also={"back": -1}), is_usual=True),
    ] = 0

    def resolve(self, context: Context) -> Self:
        moving = self if self.by or self.size or self.end else self.but(by=1)
        named = super(TickOn, moving).resolve(context)
        if not (self.new or self.size) and named._find(context.state, named.owner) is None:
            raise RefusedError(
                f"There is no clock called {values.quoted(self.name)}.",
                f"`brief` lists them. To start it: clock {quote(self.name)}",
            )
        return named
