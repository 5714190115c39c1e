"""What may go with any line of play: its reason, and the player who logged it."""

from collections.abc import Sequence

from journal.domain.command import Command, Explained
from journal.domain.event import Event, Teller
from journal.domain.marks import Public, Words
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
    pc: Public
    words: tuple[Public, ...]

    def tell(self, say: Teller) -> str:
        return f"Logged by {say.name(self.pc)}"


def by_a_player(events: Sequence[Event]) -> PlayerLogged | None:
    """It is always an entry's second event."""
    return events[1] if len(events) > 1 and type(events[1]) is PlayerLogged else None


def events_of(command: Command, state: State, entry: int) -> list[Event]:
    """What the rules decide, and then any reason that was given."""
    events = command.decide(state, entry)
    if isinstance(command, Explained) and command.remark:
        return [*events, ReasonGiven(text=command.remark)]
    return events
