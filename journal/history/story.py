"""The whole story, as the MC knows it."""

from collections.abc import Iterable, Iterator

from journal.domain.event import Event
from journal.domain.marks import NAME, marked
from journal.domain.remarks import by_a_player
from journal.domain.state import State
from journal.history.entry import Entry
from journal.history.history import Changes, History
from journal.history.replay import Replay
from journal.history.told import Secrets, ToldStory
from journal.rules.cast.identity import NpcsMerged
from journal.rules.cast.joining import NpcJoined
from journal.rules.rolls.events import Rolled
from journal.rules.setup.pcs import NpcBecamePc
from journal.rules.sheet.fields import FieldSet
from journal.rules.story.reveal import SecretRevealed
from journal.rules.story.sessions import SessionEnded, SessionStarted


class Story(Replay):
    def __init__(self, history: History | None = None) -> None:
        super().__init__(history or History())
        self._names: State | None = None  # an earlier present, while its names still hold
        self._secrets: Secrets | None = None
        self._told: ToldStory | None = None
        self.today: Story | None = None  # if this one ends in the past

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Story":
        story = cls()
        for entry in entries:
            story.history.add(entry)
        return story

    def as_logged(self, number: int) -> "Story":
        """As it stood just after this entry, with none of the later corrections or reveals."""
        then = Story.of(self.history.since(0)[:number])
        then.today = self
        return then

    @property
    def names(self) -> State:
        """A state with the present names, and perhaps nothing else of the present. It spares a run
        of corrections a replay after each."""
        return self._head or self._names or self.state

    @property
    def secrets(self) -> Secrets:
        if self._secrets is None:
            self._secrets = Secrets(
                self.history, self.state, self.today.secrets if self.today else None
            )
        return self._secrets

    @property
    def told(self) -> Replay:
        """The story as the players know it."""
        if not self.secrets.hidden:
            return self
        self._told = self._told or ToldStory(self.history, self.secrets)
        self._told.keep(self.secrets)
        return self._told

    def add(self, entry: Entry) -> Changes:
        end = self.history.length
        changes, self._secrets = self.history.add(entry), None
        slots_events = (e for n, old in changes.items() for e in (*old, *self.history.events(n)))
        self._names = None if any(map(_bears_on_names, slots_events)) else self._head or self._names
        is_new_play = len(changes) == 1 and self.history.slots(end) == [entry.number]
        if changes and not is_new_play and (self._head or self._saved or self._told):
            earliest = self.earliest(changes)
            for replay in filter(None, (self, self._told)):
                replay.forget_from(earliest)
        if self._head:
            _ = self.state  # whoever holds the present sees it move on
        return changes

    def earliest(self, slots: Iterable[int]) -> int:
        """The position of the first of these slots."""
        left, position, later = set(slots), self.history.length, self.history.backwards()
        while left:
            position, slot = next(later)
            left.discard(slot)
        return position

    def retold_from(self, after: int) -> int:
        """The lowest entry that may read otherwise because of the entries after this one."""
        history = self.history
        lowest = history.head + 1
        for entry in history.since(after):
            changes = history.replaced_by(entry.number)
            now = (event for slot in changes for event in history.events(slot))
            was = (event for events in changes.values() for event in events)
            is_a_newcomer = type(entry.events[0]) is NpcJoined and not entry.events[0].secret
            if not is_a_newcomer and any(map(_bears_on_names, (*entry.events, *now, *was))):
                return 1
            lowest = min([lowest, *changes])
        return lowest

    def own_entries(self, pc: str) -> Iterator[int]:
        """What a PC's player has logged since a session last began or ended, the latest first."""
        history = self.history
        for _, slot in history.backwards():
            if events := history.events(slot):
                is_a_bound = isinstance(events[0], SessionStarted | SessionEnded)
                if is_a_bound and not self.secrets.is_kept(slot):
                    return
                if (player := by_a_player(history.entry(slot).events)) and player.pc == pc:
                    yield slot


def _bears_on_names(event: Event) -> bool:
    kind = type(event)
    is_a_label = isinstance(event, Rolled) and event.move and not event.does
    is_a_player = isinstance(event, FieldSet) and event.field == "player"
    return bool(
        is_a_label
        or is_a_player
        or kind in (NpcsMerged, NpcBecamePc, SecretRevealed)
        or marked(kind, NAME)
    )
