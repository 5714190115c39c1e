"""An open journal: reads its story from a store, and appends to it safely beside other writers."""

import os
import random
import time
from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime
from typing import Any, TypeVar
from uuid import uuid4

from journal._errors import DamagedError, JournalError, StorageError, UsageError
from journal._history.checkpoint import REFRESH_AFTER, Checkpoint
from journal._history.corrections import Correction
from journal._history.desk import Desk, Draft
from journal._history.entry import Entry, Header, Source
from journal._history.history import BeyondWindowError, Changes
from journal._history.story import Story
from journal._language.parser import Typed
from journal._language.text import loose
from journal._receipt import Receipt, write_receipt
from journal._rules.command import Command
from journal._rules.names import names_of
from journal._rules.rulebook import HOUSE_RULES, Rulebook
from journal._storage.codec import encode
from journal._storage.store import ConflictError, Store
from journal._veil import Veil

T = TypeVar("T")

_RETRY_SECONDS = 60


class Journal:
    def __init__(self, store: Store, author: str | None = None) -> None:
        self.store = store
        self.author = author or _login()
        self._story: Story | None = None
        self._staged: list[Entry] = []
        self._dice = random.Random()
        self._rulebook: Rulebook | None = None
        self._checkpoint: Checkpoint | None = None  # the stored one, while it is known to be sound

    # Reading

    @property
    def story(self) -> Story:
        """The story as last read. It may hold only the entries since the checkpoint."""
        if self._story is None:
            self._story = self._from_checkpoint() or self._from_the_start()
        return self._story

    def whole(self) -> Story:
        """The story with all of its entries."""
        if self._story is None or not self._story.history.is_whole:
            self._story = self._from_the_start()
        return self._story

    def reading(self, question: Callable[[Story], T]) -> T:
        """Ask the story something, loading all of it only if the answer needs that."""
        try:
            return question(self.story)
        except BeyondWindowError:
            return question(self.whole())

    def refresh(self) -> None:
        """Catch up with other writers."""
        if self._story is None or not self._story.history.entries:
            return
        last = self._story.history.entries[-1]
        new = [entry for _, entry in self.store.read(last.next_row, last.number + 1)]
        try:
            for entry in new:
                self._story.add(entry)
        except BaseException as error:
            self._story = None
            if not isinstance(error, BeyondWindowError):
                raise

    def forget(self) -> None:
        """Drop what is in memory, which an interruption may have left half changed."""
        self._story = None

    def rulebook(self) -> Rulebook:
        if self._rulebook is None:
            self._rulebook = Rulebook(self.store.folder / HOUSE_RULES)
        return self._rulebook

    def names(self, label: str) -> Collection[str]:
        """What an argument with this label could be called, for the parser."""
        if label.endswith("MOVE"):
            return self.rulebook().move_names()
        if label == "CLOCK":
            return {loose(clock.name) for clock in self.story.state.clocks.values()}
        return {loose(n) for c in self.story.state.characters.values() for n in names_of(c)}

    def _from_the_start(self) -> Story:
        story = Story()
        stored = self._staged[0].number - 1 if self._staged else None
        for _, entry in self.store.read():
            if stored is not None and entry.number > stored:
                break  # another writer's: our own append will meet it, and start over
            story.history.add(entry)
        for entry in self._staged:
            story.history.add(entry)
        if not story.history.entries and not self.store.is_new:
            raise DamagedError(1, "it is missing")
        return story

    def _from_checkpoint(self) -> Story | None:
        self._checkpoint = None
        checkpoint = None if self.store.is_new else Checkpoint.unpack(self.store.checkpoint())
        if checkpoint is None:
            return None
        story = checkpoint.story()
        try:
            for _, entry in self.store.read(checkpoint.row, checkpoint.first):
                story.history.add(entry)
            if story.history.entry(checkpoint.settled).header.uuid != checkpoint.uuid:
                return None
        except (BeyondWindowError, JournalError):
            return None
        self._checkpoint = checkpoint
        return story

    def rebuild(self) -> Story:
        """Replay from the first event, and replace the checkpoint."""
        self._story = self._from_the_start()
        self._keep_checkpoint()
        return self._story

    def _keep_checkpoint(self) -> None:
        checkpoint = Checkpoint.of(self.story)
        if checkpoint and self.store.keep_checkpoint(checkpoint.settled, checkpoint.pack()):
            self._checkpoint = checkpoint

    # Writing

    def record(self, typed: Typed, answers: Mapping[str, Any] | None = None) -> Receipt:
        return self.transact(lambda: self.stage(typed, answers=answers), dry_run=typed.dry_run)

    def transact(self, work: Callable[[], T], *, dry_run: bool = False) -> T:
        """Append all that `work` stages, or none. If another writer is first, it is run again."""
        seed, deadline = random.getrandbits(64), time.monotonic() + _RETRY_SECONDS
        self._rulebook = None
        while True:
            self.refresh()
            self._dice.seed(seed)  # deciding again must not roll again
            try:
                result = work()
                if self._staged and not dry_run:
                    self._commit()
                return result
            except ConflictError:
                if time.monotonic() > deadline:
                    raise StorageError(
                        "Other writers kept the journal busy.", "Nothing was logged. Try again."
                    ) from None
                time.sleep(random.uniform(0, 0.02))
            finally:
                if self._staged:  # the story in memory holds entries that were not stored
                    self._staged, self._story = [], None

    def _commit(self) -> None:
        staged = self._staged
        try:
            self.store.append([encode(entry) for entry in staged])
        except ConflictError:
            # If only the reply was lost, the library has tried again and met our own rows.
            stored = next(self.store.read(staged[0].row, staged[0].number), None)
            if stored is None or stored[1].header.uuid != staged[0].header.uuid:
                raise
        self._staged = []
        settled = self._checkpoint.settled if self._checkpoint else 0
        if self.story.history.head - settled >= REFRESH_AFTER:
            self._keep_checkpoint()

    def stage(
        self, typed: Typed, source: Source | None = None, answers: Mapping[str, Any] | None = None
    ) -> Receipt:
        """Decide one command, inside `transact`."""
        return self.stage_draft(self._draft(typed, answers or {}), typed.line, source, mc=typed.mc)

    def stage_untold(self, typed: Typed, source: Source | None) -> None:
        """The same with no receipt, which is most of the work, for a file too long to show."""
        self._add(self._draft(typed, {}), typed.line, source)

    def stage_draft(self, draft: Draft, line: str, source: Source | None, *, mc: bool) -> Receipt:
        before = self.story.state
        entry, changes = self._add(draft, line, source)
        return self.reading(
            lambda story: write_receipt(story, entry, changes, before, draft.notices, mc=mc)
        )

    def _draft(self, typed: Typed, answers: Mapping[str, Any]) -> Draft:
        verb = typed.verb

        def plan(story: Story) -> Draft:
            desk = Desk(story, self.rulebook, self._throw, self.author, typed.mc, answers)
            if isinstance(verb, Command):
                return desk.with_aid(desk.play(verb))
            if isinstance(verb, Correction):
                return verb.draft(desk)
            raise UsageError(f"`{verb.verb}` logs nothing.", "Give a command of play.")

        try:
            return self.reading(plan)
        except JournalError as error:
            self.mask(error, mc=typed.mc)
            raise

    def _add(self, draft: Draft, line: str, source: Source | None) -> tuple[Entry, Changes]:
        history, events = self.story.history, draft.events()
        header = Header(
            number=history.head + 1,
            uuid=str(uuid4()),
            time=datetime.now(UTC),
            author=self.author,
            line=line,
            command=draft.command.stored() if draft.command else None,
            source=source,
            events=len(events),
        )
        entry = Entry(header, events, history.entries[-1].next_row if history.entries else 1)
        self._staged.append(entry)
        try:
            changes = self.story.add(entry)
        except BeyondWindowError:  # an undo or redo of something from before the checkpoint
            self._story = Story.of(self._from_the_start().history.entries[:-1])
            changes = self._story.add(entry)
        if self._checkpoint and self._checkpoint.is_spoilt_by(changes, self.story):
            self._checkpoint = None
        return entry, changes

    def mask(self, error: JournalError, *, mc: bool) -> None:
        """Take secret names out of an error."""
        if self._story is not None:
            veil = Veil(self._story, mc=mc)
            error.message, error.hint = veil.text(error.message), veil.text(error.hint)
            error.args = (error.message,)

    def _throw(self) -> tuple[int, int]:
        return self._dice.randint(1, 6), self._dice.randint(1, 6)

    def close(self) -> None:
        self.store.close()


def _login() -> str:
    import getpass

    try:
        name = os.environ.get("SHADOWS_AUTHOR", "").strip() or getpass.getuser()
    except (KeyError, OSError):  # an account with no name
        name = "unknown"
    return name.encode(errors="replace").decode()
