"""The moments that the table wants to remember."""

from typing import Self

from journal.domain.command import Command, Context
from journal.domain.event import Event, Teller
from journal.domain.ids import id_of
from journal.domain.marks import EntryNumber
from journal.domain.state import State
from journal.errors import RefusedError
from journal.rules.story.prep import PrepImported
from journal.rules.story.sessions import SessionEnded


class MomentStarred(Event):
    """An entry was starred, so that it leads its session's recap; or its star was taken `off`."""

    kind, recounted = "moment_starred", ""
    entry: EntryNumber
    off: bool = False

    def apply(self, state: State) -> None:
        others = tuple(entry for entry in state.stars if entry != self.entry)
        state.stars = others if self.off else (*others, self.entry)

    def tell(self, say: Teller) -> str:
        return f"Took the star off #{self.entry}" if self.off else f"Starred #{self.entry}"

    def rests_on(self) -> str:
        return id_of(self.entry)


NO_PLAY = (MomentStarred, PrepImported)  # they are logged, but are no part of play


def is_a_moment(first: Event) -> bool:
    """Whether an entry that starts so can be starred."""
    return type(first) not in (*NO_PLAY, SessionEnded)


class Star(Command):
    """Star a moment, the latest unless you say. Starred moments lead the recap."""

    verb = "star"
    entry: EntryNumber | None = None
    off: bool = False

    def prepare(self, context: Context) -> Self:
        """To a player, an entry that is hidden is the same as one that is not there."""
        for entry, event in context.known_entries():
            is_the_latest = entry in context.state.stars if self.off else entry < context.entry
            is_meant = is_the_latest if self.entry is None else entry == self.entry
            if is_meant and is_a_moment(event):
                return self.but(entry=entry)
        if self.entry is None:
            raise RefusedError("Nothing is starred.", "To star the latest moment: star")
        raise RefusedError(
            f"#{self.entry} is no moment of the story.", "Give one that `log` shows."
        )

    def decide(self, state: State, entry: int) -> list[Event]:
        assert self.entry
        if self.off and self.entry not in state.stars:
            raise RefusedError(f"#{self.entry} has no star.", "`recap` shows what is starred.")
        return [MomentStarred(entry=self.entry, off=self.off)]
