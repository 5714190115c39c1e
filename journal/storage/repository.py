"""Loading a campaign's story from its store, and keeping up with other writers."""

from journal.domain.rulebook import HOUSE_RULES, Rulebook
from journal.errors import DamagedError, JournalError, counted
from journal.history.entry import Entry
from journal.history.history import BeyondWindowError, Changes
from journal.history.story import Story
from journal.storage.checkpoint import FAR_LAG, REFRESH_AFTER, Checkpoint
from journal.storage.codec import encode
from journal.storage.store import ConflictError, Store


class Repository:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.staged: list[Entry] = []  # in the story, and not yet in the store
        # Each time that the file was replaced: how many entries it still shared with ours.
        self.replacements: list[int] = []
        self.unsaid: list[str] = []  # notices of that, for whoever can first show them
        self._story: Story | None = None
        self._last: Entry | None = None  # the latest stored entry that we know of
        self._rulebook: Rulebook | None = None
        self._checkpoint: Checkpoint | None = None  # the stored one, while it is known to be sound

    @property
    def story(self) -> Story:
        """The story as last read. It may hold only the entries since the checkpoint."""
        return self._story or self._adopt(self._from_checkpoint() or self._from_the_start())

    def whole(self) -> Story:
        """The story with all of its entries."""
        if self._story and self._story.history.is_whole:
            return self._story
        if self.staged:
            raise BeyondWindowError  # the transaction starts over, on the whole story
        return self._adopt(self._from_the_start())

    def reaching(self, slots: int) -> Story:
        """The story with at least its last so many slots, and all that corrects them."""

        def reaches(story: Story) -> bool:
            order = story.history.order
            return len(order) >= slots and min(order[-slots:]) > story.history.last_outside

        if self.story.history.is_whole or reaches(self.story):
            return self.story
        far = None if self.staged or slots > 2 * FAR_LAG else self._load(earliest=True)
        return self._adopt(far[1]) if far and reaches(far[1]) else self.whole()

    def catch_up(self) -> None:
        """Read what other writers have added; or all afresh, if the history is another."""
        if self.staged:
            return  # the commit will meet their entries
        self._rulebook = None
        self.store.look_again()
        if not (last := self._last):
            return
        if not self.store.holds(last):
            self._start_over(last)
        elif story := self._story:
            new = [entry for _, entry in self.store.read(last.next_row, last.number + 1)]
            try:
                for entry in new:
                    story.add(entry)
                self._adopt(story)
            except BaseException as error:
                self.forget()
                if not isinstance(error, BeyondWindowError):
                    raise

    def _start_over(self, last: Entry) -> None:
        known = self._story.history.entries if self._story else [last]
        ours = {entry.uuid for entry in known}
        history = self._adopt(self._from_the_start()).history
        shared = (e.number for e in reversed(history.entries) if e.uuid in ours)
        kept = next(shared, min(known[0].number - 1, history.head))
        self._checkpoint = None
        self.replacements.append(kept)
        self.unsaid.append(
            f"{self.store.name} was replaced by another copy, and has been read afresh. It had "
            f"{counted(last.number, 'entry', 'entries')} and has {history.head}; what was logged "
            "in the other copy alone is not in it. See: log --last 5"
        )

    def _adopt(self, story: Story) -> Story:
        self._story = story
        self._last = story.history.entries[-1] if story.history.entries else None
        return story

    def forget(self) -> None:
        """Drop what is in memory, which may be half changed."""
        self._story, self.staged = None, []

    def rulebook(self) -> Rulebook:
        if self._rulebook is None:
            self._rulebook = Rulebook(self.store.folder / HOUSE_RULES)
        return self._rulebook

    def stage(self, entry: Entry) -> Changes:
        story = self.story
        self.staged.append(entry)
        changes = story.add(entry)
        if self._checkpoint and self._checkpoint.is_spoilt_by(changes, story):
            self._checkpoint = None
        return changes

    def commit(self) -> None:
        """Store all that is staged, or raise ConflictError if another writer came first."""
        staged = self.staged
        self.store.look_again()
        if self._last and not self.store.holds(self._last):  # replaced while we were deciding
            raise ConflictError
        try:
            self.store.append([encode(entry) for entry in staged])
        except ConflictError:
            # If only the reply was lost, the library has tried again and met our own rows.
            stored = next(self.store.read(staged[0].row, staged[0].number), None)
            if stored is None or stored[1].uuid != staged[0].uuid:
                raise
        self.staged, self._last = [], staged[-1]
        settled = self._checkpoint.settled if self._checkpoint else 0
        if self.story.history.head - settled >= REFRESH_AFTER:
            self._keep_checkpoint()

    def rebuild(self) -> Story:
        """Replay from the first event, and replace the checkpoint."""
        story, self._checkpoint = self._adopt(self._from_the_start()), None
        self._keep_checkpoint()
        return story

    def checkpoint_agrees_with(self, whole: Story) -> bool:
        """Whether opening from the stored checkpoint gives what the events do."""
        stories = (found[1] for far in (False, True) if (found := self._load(earliest=far)))
        return all(
            story.history.head > whole.history.head
            or story.state == Story.of(whole.history.entries[: story.history.head]).state
            for story in stories
        )

    def _from_the_start(self) -> Story:
        story = Story.of(entry for _, entry in self.store.read())
        if not story.history.entries and not self.store.is_new:
            raise DamagedError(1, "it is missing")
        return story

    def _from_checkpoint(self) -> Story | None:
        self._checkpoint, story = self._load() or (None, None)
        return story

    def _load(self, *, earliest: bool = False) -> tuple[Checkpoint, Story] | None:
        packed = b"" if self.store.is_new else self.store.checkpoint(earliest=earliest)[1]
        if not (checkpoint := Checkpoint.unpack(packed)):
            return None
        story = checkpoint.story()
        try:
            for _, entry in self.store.read(checkpoint.row, checkpoint.first):
                story.history.add(entry)
            if story.history.entry(checkpoint.settled).uuid != checkpoint.uuid:
                return None
        except (BeyondWindowError, JournalError):
            return None
        return checkpoint, story

    def _keep_checkpoint(self) -> None:
        story = self.story
        first, packed = self.store.checkpoint(earliest=True) if self._checkpoint else (0, b"")
        head = story.history.head
        if head > 2 * FAR_LAG and (not packed or head - first > 2 * FAR_LAG):
            longer = None if story.history.is_whole else self._load(earliest=True)
            far = Checkpoint.of(longer[1] if longer else story, far=True)
            if far:  # or else the earliest stays, and so grows old enough
                first, packed = far.first, far.pack()
        if near := Checkpoint.of(story):
            earlier = (first, packed) if packed and first < near.first and head > FAR_LAG else None
            if self.store.keep_checkpoint(near.first, near.pack(), earlier):
                self._checkpoint = near
