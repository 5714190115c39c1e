"""The frame of play: the campaign, its sessions, scenes and notes, and time passing."""

import datetime
import re
from collections.abc import Hashable, Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from journal.domain.adrift import note_play, outside_a_session
from journal.domain.command import Command, Context, Explained, Sentence, Text, active_pc
from journal.domain.event import Event, Introduction, Teller, unchanged
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import Person, Quantity, Words
from journal.domain.state import LastSession, Note, State
from journal.domain.terms import SESSION_ZERO, Edition
from journal.errors import RefusedError, UsageError
from journal.rules.offers.effects import triggered
from journal.rules.sheet.modifiers import expire
from journal.text.matching import loose
from journal.text.wording import either

NOTES_KEPT = 16  # in the state, for `brief`
HIGHEST_NUMBER = 9999
SessionNumber = Annotated[int, Field(ge=SESSION_ZERO, le=HIGHEST_NUMBER)]
IF_GIVEN = Field(exclude_if=lambda number: number is None)


class CampaignStarted(Event):
    """The campaign began. It is always entry 1."""

    kind, recounted = "campaign_started", ""
    title: Words
    edition: Edition

    def apply(self, state: State) -> None:
        state.title, state.edition = self.title, self.edition

    def tell(self, say: Teller) -> str:
        return f"{self.title} begins ({'first' if self.edition == 1 else 'second'} edition)"


def next_number(last: int | None, given: int | None) -> int:
    """A sync can bring two sessions with one number, and then the second has the next."""
    if last is None:
        return 1 if given is None else given
    return max(last + 1, given or 0)


class SessionStarted(Event):
    """A session began. Unless the table gave its number, it has the one after the last."""

    kind = "session_started"
    upcasters = (unchanged,)
    title: Words
    date: datetime.date
    absent: tuple[Person, ...]
    number: Annotated[Quantity | None, IF_GIVEN] = None

    def happens_once(self) -> Hashable:
        return self.kind, self.date

    def number_after(self, last: int | None) -> int:
        return next_number(last, self.number)

    def apply(self, state: State) -> None:
        if state.in_session:  # a correction took its end away
            SessionEnded().apply(state)
        state.sessions += 1
        state.session_numbers += (self.number_after(state.session),)
        state.in_session, state.scene, state.adrift = True, None, 0
        state.absent, state.hurt, state.offers = self.absent, (), {}
        state.last_night = LastSession(self.title, self.date)

    def tell(self, say: Teller) -> str:
        absent = f", without {either(map(say.name, self.absent), 'and')}" if self.absent else ""
        starts = "Session starts" if self.number is None else f"Session {self.number} starts"
        return f"{starts}{': ' + self.title if self.title else ''} ({self.date}{absent})"


class SessionEnded(Event):
    """A session ended, and with it whatever lasted for the scene or the session."""

    kind, told = "session_ended", "Session ends"

    def apply(self, state: State) -> None:
        state.in_session, state.scene = False, None
        state.absent, state.hurt = (), ()
        expire(state, "scene", "session")

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        if not say.state.in_session and say.state.pcs() and say.state.session != SESSION_ZERO:
            yield reminder("", "Each PC may shift their ratings: shift WHO +CIRCLE -CIRCLE")


class SceneStarted(Event):
    """A scene began, which ends whatever lasted for the one before."""

    kind, told = "scene_started", "Scene: {title}"
    title: Words

    def apply(self, state: State) -> None:
        state.scene, state.last_scene, state.hurt = self.title, self.title, ()
        expire(state, "scene")
        note_play(state)

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        return outside_a_session(say.state)


class NoteTaken(Introduction):
    """The MC wrote something down."""

    kind, is_prose = "note_taken", True
    told = "Note: {text}"
    recounted = "{text}"
    text: Words

    def apply(self, state: State) -> None:
        super().apply(state)
        state.notes = (*state.notes[1 - NOTES_KEPT :], Note(self.id, self.text))


class TimePassed(Event):
    """The MC called that time passes. Bonds and forfeit penalties end."""

    kind, told = "time_passed", "Time passes"

    def happens_once(self) -> Hashable:
        return self.kind

    def apply(self, state: State) -> None:
        for character in state.characters.values():
            penalties = (one for one in character.modifiers if one.kind == "penalty")
            character.bonds, character.lapsed = (), tuple(one.scope or "" for one in penalties)
        expire(state, "time")

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        if hurt := [pc.name for pc in say.state.active_pcs() if pc.harm]:
            text = f"Time alone heals nothing. Still hurt: {either(hurt, 'and')}."
            yield reminder(text, "Use: heal WHO N")
        if forfeited := [pc.name for pc in say.state.active_pcs() if pc.lapsed]:
            names = either(forfeited, "and")
            yield reminder(f"A forfeit's -1 still counts on the city moves of {names}.")
        if say.state.edition == 2:
            yield reminder("", "For what is now due: downtime")


class Init(Command):
    """Start a campaign in a new journal."""

    verb, can_be_secret = "init", False
    title: Text = ""
    edition: Edition | None = None

    def decide(self, state: State, entry: int) -> list[Event]:
        if entry != 1:
            raise RefusedError(
                "This journal already holds a campaign.", "For a new one, go to another folder."
            )
        return [CampaignStarted(title=self.title or "The campaign", edition=self.edition or 2)]


def _end_without_a_date(old: dict[str, Any]) -> dict[str, Any]:
    return {"action": "end"} if old.get("action") == "end" else old


class Session(Command):
    """Start or end a session. Starting one ends any that is still open."""

    verb = "session"
    upcasters = (_end_without_a_date,)
    action: Literal["start", "end"]
    title: Text = ""
    date: datetime.date | None = None
    absent: tuple[Person, ...] = ()
    number: SessionNumber | None = None

    def check(self) -> None:
        is_described = self.title or self.date or self.absent or self.number is not None
        if self.action == "end" and is_described:
            raise UsageError(
                "The end of a session takes nothing more.", "For last words: note TEXT"
            )

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        if self.secret:
            advice = "Until it is revealed, the players' sessions and their numbers go without it."
            yield FollowUp(advice=advice, is_public=True)
        number = next_number(context.state.session, self.number)
        if self.action == "end" or number == SESSION_ZERO:
            return
        here = [(pc, None) for pc in context.state.active_pcs() if pc.id not in self.absent]
        yield from triggered(context, "session_start", *here)
        if number == 1:
            yield from triggered(context, "first_session", *here)
        yield from self._number_in_the_title(context, number)

    def _number_in_the_title(self, context: Context, number: int) -> Iterator[FollowUp]:
        found = re.match(r"(?:session )?(zero|\d{1,4})\b", loose(self.title))
        if not found or self.number is not None:
            return
        meant = SESSION_ZERO if found[1] == "zero" else int(found[1])
        if meant != number and next_number(context.state.session, meant) == meant:
            way = f"To make it session {meant}: amend {context.entry} --number {meant}"
            yield reminder(f"It counts as session {number}.", way)

    def prepare(self, context: Context) -> Self:
        return self.but(date=self.date or context.today) if self.action == "start" else self

    def decide(self, state: State, entry: int) -> list[Event]:
        ending: list[Event] = [SessionEnded()] if state.in_session else []
        if self.action == "end":
            if not ending:
                raise RefusedError("No session is open.", "Open one with: session start")
            return ending
        absent = {active_pc(state, who, "can be absent").id: None for who in self.absent}
        assert self.date
        started = SessionStarted(
            title=self.title, date=self.date, absent=tuple(absent), number=self.number
        )
        if self.number not in (None, started.number_after(state.session)):
            raise self._behind(state)
        return [*ending, started]

    def _behind(self, state: State) -> RefusedError:
        if self.number in state.session_numbers:
            cause = f"There is already a session {self.number}."
        else:
            cause = f"Session {self.number} cannot come after session {state.session}."
        return RefusedError(
            cause,
            f"Give {next_number(state.session, None)} or more, or leave the number out. To number "
            "an earlier one otherwise: amend N --number K",
        )


class Scene(Command):
    """Start a new scene."""

    verb = "scene"
    title: Sentence

    def decide(self, state: State, entry: int) -> list[Event]:
        return [SceneStarted(title=self.title)]


class TakeNote(Command):
    """Write something down."""

    verb = "note"
    text: Sentence
    to_mc: bool = False  # the one secret that a player may log

    def decide(self, state: State, entry: int) -> list[Event]:
        return [NoteTaken(id=f"n{entry}", text=self.text, secret=self.to_mc)]


class TimePasses(Explained):
    """Let time pass in the story."""

    verb = "time-passes"

    def decide(self, state: State, entry: int) -> list[Event]:
        return [TimePassed()]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        pcs = [(pc, None) for pc in context.state.active_pcs()]
        yield from triggered(context, "time_passes", *pcs)
