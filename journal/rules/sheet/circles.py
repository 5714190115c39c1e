"""Circle marks, and the end-of-session shift."""

from collections.abc import Iterator, Sequence
from typing import Literal

from journal.domain.command import Context, Explained, active_pc, anyone
from journal.domain.event import Event, Teller, TrackEvent
from journal.domain.follow_up import FollowUp, propose, reminder
from journal.domain.marks import Person
from journal.domain.state import Character, State
from journal.domain.terms import CIRCLES, HIGHEST, LOWEST, Circle
from journal.errors import RefusedError, UsageError

Cause = Literal["move", "intimacy", "cash", "honor", "shift", "manual"]


class CircleMarked(TrackEvent):
    """A PC marked a Circle. A repeat is stored too, and stands if the first is struck."""

    kind = "circle_marked"
    circle: Circle
    cause: Cause
    is_new: bool  # as played

    def change(self, character: Character, state: State) -> None:
        if self.circle not in character.marks:
            character.marks = tuple(c for c in CIRCLES if c in (*character.marks, self.circle))

    def tell(self, say: Teller) -> str:
        repeat = "" if self.is_new else " (already marked)"
        return f"{say.name(self.who)} marks {say.word(self.circle)}{repeat}"

    def recount(self, say: Teller) -> str:
        return self.tell(say) if self.is_new else ""


class AdvanceEarned(TrackEvent):
    """All four Circles were marked. The marks clear, and an advance waits."""

    kind, matters = "advance_earned", ("who",)

    def change(self, character: Character, state: State) -> None:
        character.marks = ()
        character.advances_pending += 1

    def tell(self, say: Teller) -> str:
        circles = f"all four {say.word('circle')}s"
        return f"{say.name(self.who)} has marked {circles} and earns an advance"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        yield reminder("", "Take it with: {0}", propose("advance", who=self.who))


class RatingsShifted(TrackEvent):
    """A PC raised one rating by 1 and lowered another."""

    kind = "ratings_shifted"
    told = "{who} shifts: <up> +1, <down> -1"
    recounted = "{who} grows closer to <up>, and further from <down>"
    up: Circle
    down: Circle

    def change(self, character: Character, state: State) -> None:
        character.shifted = state.sessions
        if character.ratings[self.up] < HIGHEST:
            character.ratings[self.up] += 1
        if character.ratings[self.down] > LOWEST:
            character.ratings[self.down] -= 1


def marking(character: Character, *marks: tuple[Circle | None, Cause]) -> list[Event]:
    """The events of marking these Circles in turn. Only active PCs mark, and only a Circle."""
    events: list[Event] = []
    track = set(character.marks)
    for circle, cause in marks:
        if circle and character.is_pc and character.state == "active":
            is_new = circle not in track
            events.append(CircleMarked(who=character.id, circle=circle, cause=cause, is_new=is_new))
            track.add(circle)
            # Not "did this fill it?": a correction can leave a full track behind.
            if len(track) == len(CIRCLES):
                events.append(AdvanceEarned(who=character.id))
                track.clear()
    return events


def nothing_to_mark(state: State, marker: str, other: str) -> Iterator[FollowUp]:
    pc, mortal = state.character(marker), state.character(other)
    if pc and pc.is_pc and mortal and not mortal.circle:
        yield reminder(f"{mortal.name} has no Circle, so {pc.name} marks nothing.")


class MarkCircle(Explained):
    """Mark a Circle by hand, for a move that says so."""

    verb = "mark"
    who: Person
    circle: Circle

    def decide(self, state: State, entry: int) -> list[Event]:
        return marking(active_pc(state, self.who, "mark Circles"), (self.circle, "manual"))


class Shift(Explained):
    """At the end of a session, raise one rating, lower another, and mark one of the two."""

    verb = "shift"
    who: Person
    up: Circle
    down: Circle
    mark: Circle | None = None

    def check(self) -> None:
        if self.up == self.down:
            raise UsageError("One rating cannot both rise and fall.", "Choose two different ones.")
        if self.mark not in (None, self.up, self.down):
            raise UsageError(
                "A shift marks one of its two Circles.", f"Mark {self.up} or {self.down}."
            )

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        pc = anyone(context.state, self.who)
        if pc.shifted == context.state.sessions:
            yield reminder(
                f"{pc.name} had already shifted for this session.", "To take this one back: undo"
            )

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = active_pc(state, self.who, "shift ratings")
        for circle, step in ((self.up, 1), (self.down, -1)):
            if pc.ratings[circle] * step >= HIGHEST:
                raise RefusedError(
                    f"{pc.name}'s {circle.title()} is already {pc.ratings[circle]:+}.",
                    "A shift stays within -3 and +3. Choose another Circle.",
                )
        shifted = RatingsShifted(who=pc.id, up=self.up, down=self.down)
        if state.edition == 2:
            return [shifted, *marking(pc, (self.mark or self.up, "shift"))]
        if self.mark:
            raise RefusedError("In the first edition a shift marks nothing.", "Leave out --mark.")
        return [shifted]
