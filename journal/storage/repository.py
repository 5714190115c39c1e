"""Loading a campaign's story from its store, and keeping up with other writers.

A story is read from the latest checkpoint on, and further back only when something asks for that.
"""

import time
from contextlib import suppress

from journal.domain.rule_files import HOUSE_RULES
from journal.domain.rulebook import Rulebook
from journal.domain.state import State
from journal.errors import DamagedError, JournalError, StorageError
from journal.history.entry import Entry
from journal.history.history import Changes, History, Origin
from journal.history.story import Story
from journal.history.told import is_outdated
from journal.storage.checkpoint import FAR_LAG, REFRESH_AFTER, Checkpoint
from journal.storage.codec import encode
from journal.storage.store import ConflictError, RewrittenError, Store, UnreadableError
from journal.storage.whole import Whole
from journal.text.wording import counted

_CHECK_SECONDS = 300


class Repository:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.staged: list[Entry] = []  # in the story, and not yet in the store
        # Each time that it was replaced or rewritten: how many entries kept their numbers.
        self.replacements: list[int] = []
        self.unsaid: list[str] = []  # notices of that, for whoever can first show them
        self._story: Story | None = None
        self._last: Entry | None = None  # the latest stored entry that we know of
        self._headers = b""
        self._rulebook: Rulebook | None = None
        self._kept: Origin | None = None  # the stored checkpoint's, while it is known to be sound
        self._stamp, self._checked = store.stamp(), time.monotonic()

    @property
    def story(self) -> Story:
        """The story as last read."""
        while not self._story:
            try:
                self._adopt(Story(self._from_checkpoint() or self._from_the_start()))
            except RewrittenError:
                self.catch_up()
        return self._story

    def catch_up(self) -> None:
        """Read what other writers have added; or all afresh, if the history is another."""
        while not self.staged:  # or the commit will meet their entries
            with suppress(RewrittenError):
                self._catch_up()
                break

    def _catch_up(self) -> None:
        self._rulebook = None
        self.store.look_again()
        generation = self.store.stored_generation()
        if not (last := self._last):
            self.store.generation = generation
            return
        stamp = self.store.stamp()
        if generation != self.store.generation or not self.store.holds(last):
            self._start_over(last, generation)
        else:
            new = [entry for _, entry in self.store.read(last.next_row, last.number + 1)]
            self._check_for_damage(is_suspect=stamp != self._stamp and not new)
            self._add(new)
        self._stamp = stamp

    def _add(self, entries: list[Entry]) -> None:
        if story := self._story:
            try:
                for entry in entries:
                    story.add(entry)
                self._adopt(story)
            except BaseException:
                self.forget()
                raise

    def _check_for_damage(self, *, is_suspect: bool) -> None:
        """A program that runs all night never reads an old entry again, and so would log on after
        one was damaged. It looks if the file changed with no new entry, and now and then."""
        if is_suspect or time.monotonic() - self._checked > _CHECK_SECONDS:
            self._checked = float("-inf")  # so that a failure is found again
            self.store.check_entries()
            self._checked = time.monotonic()

    def _start_over(self, last: Entry, generation: bytes) -> None:
        known = self._story.history.loaded if self._story else [last]
        earlier, self.store.generation = self.store.generation, generation
        try:
            history = self._adopt(Story(self._from_the_start())).history
        except BaseException:
            self.store.generation = earlier
            raise
        numbers = {entry.uuid: entry.number for entry in history.loaded}
        moved = [entry for entry in known if numbers.get(entry.uuid) != entry.number]
        self._kept, self._headers = None, b""
        self.replacements.append(min(moved[0].number - 1, history.head) if moved else last.number)
        if any(entry.uuid not in numbers for entry in moved):
            self.unsaid.append(
                f"{self.store.name} was replaced by another copy, and has been read afresh. It had "
                f"{counted(last.number, 'entry', 'entries')} and has {history.head}; what was "
                "logged in the other copy alone is not in it. See: log --last 5"
            )
        elif moved:
            self.unsaid.append(
                f"{self.store.name} was joined with another copy, and some entries have new "
                f"numbers: #{moved[0].number} is now #{numbers[moved[0].uuid]}. See: log --last 5"
            )

    def _adopt(self, story: Story) -> Story:
        self._story = story
        self._last = story.history.loaded[-1] if story.history.loaded else None
        return story

    def forget(self) -> None:
        """Drop what is in memory, which may be half changed."""
        self._story, self.staged, self._headers = None, [], b""

    def rulebook(self) -> Rulebook:
        if self._rulebook is None:
            self._rulebook = Rulebook(self.store.folder / HOUSE_RULES)
        return self._rulebook

    def find(self, uuid: str) -> Entry | None:
        """The earlier entries are read only if one of their headers may have it."""
        history = self.story.history
        if not history.is_whole:
            self._headers = self._headers or self.store.starts_of_headers()
            if uuid.encode() in self._headers:
                history.entry(1)
        return history.find(uuid)

    def stage(self, entry: Entry) -> Changes:
        story = self.story
        self.staged.append(entry)
        changes = story.add(entry)
        if self._kept and story.earliest(changes) < self._kept.position:
            self._kept = None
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
        if (kept := self._kept) and kept.hidden:
            # What is revealed from before a checkpoint would cost every view a replay.
            self._kept = None if is_outdated(kept, self.story.secrets, self.story.history) else kept
        if self._last.number - (self._kept.settled if self._kept else 0) >= REFRESH_AFTER:
            with suppress(StorageError):  # the entries are stored, and this is only a cache
                self._keep_checkpoints()
        self._stamp = self.store.stamp()

    def read_whole(self, beside: Whole | None = None) -> Whole:
        """All that is now stored, each entry checked, for a caller that may `replace` it."""
        while True:
            self.catch_up()
            with suppress(RewrittenError):
                return Whole.of(self.store.read_beside(beside) if beside else self.store.read())

    def replace(self, old: Whole, new: Whole) -> None:
        """Store the new history, or raise ConflictError if the old one is no longer all there is.
        It is rewritten only if it does more than go on from the old."""
        store, last = self.store, old.entries[-1]
        self.require_entry(last)
        if not new.goes_on_from(old):
            store.rewrite(new.records, last, erasing=new.has_an_erasure)
            self._headers = b""
            self.replacements.append(new.numbers_kept(old))
        elif more := new.records[len(old.records) :]:
            store.append(more)
        else:
            return
        self._adopt(new.story)
        self._kept = None
        with suppress(StorageError):
            self._keep_checkpoints()
        self._stamp = store.stamp()

    def require_entry(self, entry: Entry) -> None:
        """Raise ConflictError unless it is still stored, under its number."""
        self.store.look_again()
        if not self.store.holds(entry):
            raise ConflictError

    def rebuild(self) -> Story:
        """Replay from the first event, and replace the checkpoints."""
        story, self._kept = self._adopt(Story(self._from_the_start())), None
        self._keep_checkpoints()
        return story

    def verify(self) -> int:
        """The number of entries, if all is well."""
        entries = [entry for _, entry in self.store.read_checked()]
        count = len(entries)
        for entry in entries:
            _ = entry.header  # reading it checks its form
        try:
            self.store.check_file()
        except UnreadableError:
            raise StorageError(
                f"All {count} entries can be read, but the file around them is damaged.",
                "Move them to a new one: shadows export jsonl --salvage --out saved.jsonl, "
                "then: shadows -j saved.shadows restore saved.jsonl",
            ) from None
        if not self._checkpoints_agree_with(entries):
            raise StorageError(
                f"All {count} entries are sound, but the checkpoint does not agree with them.",
                "It is only a cache. To renew it: shadows rebuild",
            )
        return count

    def _checkpoints_agree_with(self, entries: list[Entry]) -> bool:
        """Whether opening from either stored checkpoint gives what all the entries do."""
        stored = filter(None, (self._stored(), self._stored(earliest=True)))
        return all(
            history.head > len(entries)
            or _states(Story(history)) == _states(Story.of(entries[: history.head]))
            for history in filter(None, map(self._resumed, stored))
        )

    # Reading from a checkpoint, and further back

    def _from_the_start(self) -> History:
        history = Story.of(entry for _, entry in self.store.read()).history
        if not history.head and not self.store.is_new:
            raise DamagedError(1, "it is missing")
        return history

    def _from_checkpoint(self) -> History | None:
        stored = self._stored()
        history = self._resumed(stored) if stored else None
        is_sound = stored and history and history.origin is stored.origin  # or it read further back
        self._kept = history.origin if history and is_sound else None
        return history

    def _stored(self, *, earliest: bool = False) -> Checkpoint | None:
        if self.store.is_new:
            return None
        return Checkpoint.unpack(self.store.checkpoint(earliest=earliest)[1])

    def _resumed(self, stored: Checkpoint, later: History | None = None) -> History | None:
        """None if the checkpoint is of another history, or anything after it is amiss."""
        with suppress(JournalError):
            entries = self._entries(stored.row, stored.origin.first, later)
            if any(e.number == stored.origin.settled and e.uuid == stored.uuid for e in entries):
                history = History(stored.origin, self._longer)
                for entry in entries:
                    history.add(entry)
                return history
        return None

    def _longer(self, history: History, whole: bool) -> History:
        """The same history from the earlier checkpoint, or else from the start."""
        far = None if whole else self._stored(earliest=True)
        is_earlier = far and far.origin.first < history.origin.first
        longer = self._resumed(far, history) if far and is_earlier else None
        return longer or Story.of(self._entries(1, 1, history)).history

    def _entries(self, row: int, number: int, later: History | None) -> list[Entry]:
        """From this one on: to the end of the store, or as a `later` history goes on."""
        entries: list[Entry] = []
        for _, entry in self.store.read(row, number):
            if later and entry.number == later.origin.first:
                if later.loaded[0].uuid == entry.uuid:
                    return entries + later.loaded
                break
            entries.append(entry)
        if later:
            raise StorageError(
                f"{self.store.name} was replaced by another copy while it was being read.",
                "Nothing was logged. Try again.",
            )
        return entries

    def _keep_checkpoints(self) -> None:
        story, head = self.story, self.story.history.head
        first, packed = self.store.checkpoint(earliest=True) if self._kept else (0, b"")
        is_due = head > 2 * FAR_LAG and (not packed or head - first > 2 * FAR_LAG)
        if is_due and (far := Checkpoint.of(story, far=True)):
            first, packed = far.origin.first, far.pack()
        if near := Checkpoint.of(story):
            is_earlier = packed and first < near.origin.first and head > FAR_LAG
            earlier = {first: packed} if is_earlier else {}
            if self.store.keep_checkpoints(earlier | {near.origin.first: near.pack()}):
                self._kept = near.origin


def _states(story: Story) -> tuple[State, State]:
    return story.state, story.told.state
