"""Play that goes on with no session open, as when `session start` was refused."""

from collections.abc import Iterator

from journal.domain.follow_up import FollowUp, reminder
from journal.domain.state import State


def note_play(state: State) -> None:
    if not (state.in_session or state.adrift):
        state.adrift = state.entry


def outside_a_session(state: State) -> Iterator[FollowUp]:
    """Said once, for the first roll or scene."""
    if state.adrift == state.entry:
        way = f"To start one before this: insert {state.entry} session start"
        yield reminder("", f"No session is open. {way}")  # which is nothing to a player who taps
