"""The corruption track."""

from collections.abc import Iterator
from typing import Annotated

from journal.domain.command import Actor, active_pc, anyone
from journal.domain.event import Event, SheetEvent, Teller
from journal.domain.remarks import Explained
from journal.domain.state import Character, State
from journal.domain.terms import CORRUPTION_BOXES
from journal.language.syntax import Arg, Phrase
from journal.rules.sheet.adjustments import adjusting
from journal.text import values

RETIRING_ADVANCE = {1: 5, 2: 6}  # by edition


class CorruptionGained(SheetEvent):
    """A PC marked corruption."""

    kind = "corruption_gained"
    amount: int

    def change(self, character: Character, state: State) -> None:
        character.corruption += self.amount

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} marks {self.amount} corruption"

    def notices(self, say: Teller) -> Iterator[str]:
        yield f"Corruption {anyone(say.state, self.who).corruption} of {CORRUPTION_BOXES}."


class CorruptionAdvanceEarned(SheetEvent):
    """A full corruption track cleared. The excess carries over."""

    kind, matters = "corruption_advance_earned", ("who",)

    def change(self, character: Character, state: State) -> None:
        character.corruption = max(0, character.corruption - CORRUPTION_BOXES)
        character.corruption_advances_pending += 1

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} fills the track and earns a corruption advance"

    def notices(self, say: Teller) -> Iterator[str]:
        pc = anyone(say.state, self.who)
        earned = pc.corruption_advances_taken + pc.corruption_advances_pending
        if earned >= RETIRING_ADVANCE[say.state.edition]:
            yield (
                f"That makes {earned}, and corruption retires {pc.name}: "
                f"advance {say.typed(self.who)} retire --corruption"
            )
        else:
            yield f"Take it with: advance {say.typed(self.who)} KIND --corruption"


def corrupting(pc: Character, amount: int) -> list[Event]:
    tracks = (pc.corruption + amount) // CORRUPTION_BOXES
    earned = [CorruptionAdvanceEarned(who=pc.id) for _ in range(tracks)]
    return [CorruptionGained(who=pc.id, amount=amount), *earned]


class Corrupt(Explained):
    """Mark corruption: 1, unless you say more. A negative number clears some."""

    verb, example = "corrupt", "corrupt Ada"
    player_is = "who"
    also, says = ("corruption",), ("corruption", "a corruption")
    who: Actor
    amount: Annotated[int, Arg("N", values.step), Phrase("_ corruption")] = 1

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = active_pc(state, self.who, "mark corruption")
        if self.amount < 0:
            return [adjusting(state, pc, "corruption", self.amount)]
        return corrupting(pc, self.amount)
