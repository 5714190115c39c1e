"""The corruption track."""

from collections.abc import Iterator

from journal.domain.command import Explained, Step, active_pc, anyone
from journal.domain.event import Event, Teller, TrackEvent
from journal.domain.follow_up import FollowUp, propose, reminder
from journal.domain.marks import Person, Quantity
from journal.domain.state import Character, State
from journal.domain.terms import CORRUPTION_BOXES
from journal.rules.sheet.fields import adjusting

RETIRING_ADVANCE = {1: 5, 2: 6}  # by edition


class CorruptionGained(TrackEvent):
    """A PC marked corruption."""

    kind, told = "corruption_gained", "{who} marks {amount} corruption"
    amount: Quantity

    def change(self, character: Character, state: State) -> None:
        character.corruption += self.amount

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        marked = anyone(say.state, self.who).corruption
        yield reminder(f"Corruption {marked} of {CORRUPTION_BOXES}.")


class CorruptionAdvanceEarned(TrackEvent):
    """A full corruption track cleared. The excess carries over."""

    kind, matters = "corruption_advance_earned", ("who",)
    told = "{who} fills the track and earns a corruption advance"

    def change(self, character: Character, state: State) -> None:
        character.corruption = max(0, character.corruption - CORRUPTION_BOXES)
        character.corruption_advances_pending += 1

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        pc = anyone(say.state, self.who)
        earned = pc.corruption_advances_taken + pc.corruption_advances_pending
        advance = propose("advance", who=self.who, corruption=True)
        if earned >= RETIRING_ADVANCE[say.state.edition]:
            text = f"That makes {earned}, and corruption retires {pc.name}."
            yield reminder(text, "To log it: {0}", advance.with_fields(choice="retire"))
        else:
            yield reminder("", "Take it with: {0}", advance)


def corrupting(pc: Character, amount: int) -> list[Event]:
    tracks = (pc.corruption + amount) // CORRUPTION_BOXES
    earned = [CorruptionAdvanceEarned(who=pc.id) for _ in range(tracks)]
    return [CorruptionGained(who=pc.id, amount=amount), *earned]


class Corrupt(Explained):
    """Mark corruption: 1, unless you say more. A negative number clears some."""

    verb = "corrupt"
    who: Person
    amount: Step = 1

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = active_pc(state, self.who, "mark corruption")
        if self.amount < 0:
            return [adjusting(state, pc, "corruption", self.amount)]
        return corrupting(pc, self.amount)
