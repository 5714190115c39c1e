"""Appending some entries, all or none, beside other writers."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar
from uuid import NAMESPACE_OID, uuid5

from journal.domain.dice import Dice
from journal.errors import DamagedError, StorageError, UsageError
from journal.history.decider import Draft
from journal.history.entry import Entry, Source, new_entry
from journal.history.history import Changes
from journal.storage.repository import Repository
from journal.storage.store import ConflictError, RewrittenError

T = TypeVar("T")

_RETRY_SECONDS = 60
MOST_EVENTS = 200_000  # in memory until the commit


def uuid_of(request: str) -> str:
    """That of the entry which it logs."""
    return str(uuid5(NAMESPACE_OID, request))


class Transaction:
    """One attempt."""

    def __init__(self, repository: Repository, author: str, seed: int, *, dry_run: bool) -> None:
        self.repository = repository
        self.author = author
        self.dry_run = dry_run
        self._events = 0
        self._uuid = ""
        self._dice = random.Random(seed)
        self._notices = list(repository.unsaid)

    def take_notices(self) -> list[str]:
        """What happened to the journal itself, for the first receipt to say."""
        notices, self._notices = self._notices, []
        return notices

    def throw(self) -> Dice:
        return self._dice.randint(1, 6), self._dice.randint(1, 6)

    def already(self, request: str) -> Entry | None:
        """The entry that this request logged before. If there is none, the next one will be it."""
        self._uuid = uuid_of(request)
        return self.repository.find(self._uuid)

    def append(self, draft: Draft, line: str, source: Source | None) -> tuple[Entry, Changes]:
        history, events = self.repository.story.history, draft.events()
        self._events += len(events)
        if self._events > MOST_EVENTS:
            raise UsageError(
                f"That is more than {MOST_EVENTS:,} events at once.", "Split it into smaller files."
            )
        entry = new_entry(
            history.head + 1,
            history.next_row,
            events,
            author=draft.author or self.author,
            line=line,
            uuid=self._uuid,
            command=draft.command.stored() if draft.command else None,
            source=source,
        )
        self._uuid = ""
        return entry, self.repository.stage(entry)


def transact(
    repository: Repository, author: str, work: Callable[[Transaction], T], *, dry_run: bool = False
) -> T:
    """Do the work on the latest story, and store what it appends.

    It is done again, with the same dice, if another writer comes first.
    """
    seed, beaten_at = random.getrandbits(64), None

    def attempt() -> T:
        nonlocal beaten_at
        repository.catch_up()
        if beaten_at and beaten_at == (repository.story.history.head, len(repository.replacements)):
            raise DamagedError(beaten_at[0] + 1, "its place is taken by rows that cannot be read")
        transaction = Transaction(repository, author, seed, dry_run=dry_run)
        try:
            result = work(transaction)
            if repository.staged and not transaction.dry_run:
                repository.commit()
                repository.unsaid = transaction.take_notices()
            return result
        except ConflictError:
            beaten_at = repository.staged[0].number - 1, len(repository.replacements)
            raise
        finally:
            if repository.staged:
                repository.forget()

    return retrying(attempt)


def retrying(attempt: Callable[[], T]) -> T:
    """Try again whenever another writer comes first."""
    deadline = time.monotonic() + _RETRY_SECONDS
    while time.monotonic() < deadline:
        with suppress(ConflictError, RewrittenError):
            return attempt()
        time.sleep(random.uniform(0, 0.02))
    raise StorageError("Other writers kept the journal busy.", "Nothing was logged. Try again.")
