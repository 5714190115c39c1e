"""An entry as a row of a feed or of the timeline."""

from typing import NamedTuple

from journal.rules.rolls.events import roll_in
from journal.rules.story.sessions import SceneStarted, SessionEnded, SessionStarted
from journal.rules.story.stars import is_a_moment
from journal.viewing import Moment, View, tell_tonight


class Row(NamedTuple):
    entry: int
    kind: str  # a roll's outcome, "frame" or "play"
    is_a_moment: bool
    lines: tuple[str, ...]
    secret: bool = False
    author: str = ""  # this and the rest are for the MC
    remark: str = ""


def row_of(view: View, moment: Moment) -> Row:
    events, roll = moment.events, roll_in(moment.events)
    is_frame = bool(events) and type(events[0]) in (SessionStarted, SessionEnded, SceneStarted)
    return Row(
        moment.entry,
        roll.outcome if roll else "frame" if is_frame else "play",
        bool(events) and is_a_moment(events[0]),
        tuple(tell_tonight(events, view.say) or [""]),
        view.is_secret(moment.entry),
    )


def signed(view: View, moment: Moment, row: Row) -> Row:
    remarks = ["starred"] if moment.entry in view.state.stars else []
    remarks += ["amended"] if view.amended_by(moment.entry) else []
    return row._replace(author=view.signature(moment).author, remark=", ".join(remarks))
