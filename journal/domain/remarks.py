"""What may go with any line of play: its reason, its secrecy, and the player who logged it."""

from collections.abc import Sequence
from typing import Annotated

from journal.domain.command import Command, Explained
from journal.domain.event import Event, Introduction, KeptSecret, Teller
from journal.domain.ids import id_of
from journal.domain.marks import PROSE, Id, Public, Words
from journal.domain.state import State


class ReasonGiven(Event):
    """Why the entry's other events happened, in the table's words."""

    kind, quiet = "reason_given", True
    told = "{text}"
    text: Words


class PlayerLogged(Event):
    """A player logged this entry, as this PC. Their own words in it are never masked, or they
    could guess secret names by it."""

    kind, quiet, is_internal = "player_logged", True, True
    pc: Id
    words: tuple[Annotated[Public, PROSE], ...]

    def tell(self, say: Teller) -> str:
        return f"Logged by {say.name(self.pc)}"


def by_a_player(events: Sequence[Event]) -> PlayerLogged | None:
    """It is always an entry's second event."""
    return events[1] if len(events) > 1 and type(events[1]) is PlayerLogged else None


def events_of(command: Command, state: State, entry: int) -> list[Event]:
    """What the rules decide, then any reason that was given, and whether it is secret."""
    events = command.decide(state, entry)
    if isinstance(command, Explained) and command.remark:
        events = [*events, ReasonGiven(text=command.remark)]
    return in_secret(events, entry) if command.secret else events


def in_secret(events: list[Event], entry: int) -> list[Event]:
    """A line that brings something in is as secret as that is. Any other is a secret itself."""
    first = events[0]
    if isinstance(first, Introduction) and first.secret:
        return events
    events = [e.but(secret=True) if isinstance(e, Introduction) else e for e in events]
    if isinstance(first, Introduction):
        return events
    return [*events, KeptSecret(id=id_of(entry), secret=True)]
