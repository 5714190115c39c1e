"""The one way in: for the program, and for other people's code."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from threading import RLock
from typing import TYPE_CHECKING, Any, Self, TypeVar

from journal.domain.catalog import validated
from journal.domain.terms import Edition, read_edition
from journal.errors import JournalError, UsageError
from journal.history.undoing import Redo, Undo
from journal.language.syntax import ParsedLine, Said
from journal.rules.story.sessions import Init
from journal.storage.location import Location, open_store
from journal.storage.repository import Repository
from journal.text import values
from journal.text.matching import quote
from journal.text.paths import user_path
from journal.text.values import EntryRef
from journal.writing.handler import handle
from journal.writing.receipt import Receipt
from journal.writing.transaction import Transaction, transact

# What handles files or reads the past is imported when first used, so that a roll loads none of it.
if TYPE_CHECKING:
    from journal.files.importing import Imported
    from journal.files.running import Audience, Transcript
    from journal.files.session_files import SessionFile

T = TypeVar("T")

_POLL_SECONDS = 0.2


class Campaign:
    """An open campaign. Threads may share one, and other processes may write beside it."""

    def __init__(self, journal: Repository, author: str | None = None) -> None:
        """Private: use `create` or `open`."""
        self._journal = journal
        self._author = author or _login()
        self._lock = RLock()

    # Opening

    @classmethod
    def create(
        cls, location: Location, title: str = "", *, edition: int = 2, author: str | None = None
    ) -> Self:
        """Start a campaign in a new file, or at a PostgreSQL address. It overwrites nothing."""
        init = validated(Init, {"title": values.text(title), "edition": read_edition(str(edition))})
        parsed = ParsedLine(init, f"init {quote(title)} --edition {edition}")
        campaign = cls.blank(location, author=author)
        with campaign._closing_on_failure():
            campaign.record(parsed)
        return campaign

    @classmethod
    def blank(cls, location: Location, *, author: str | None = None) -> Self:
        """A new campaign that is stored with its first line, which must be an `init`."""
        return cls(Repository(open_store(location, new=True)), author)

    @classmethod
    def open(cls, location: Location, *, author: str | None = None) -> Self:
        """Open a campaign. `author` signs the entries; by default it is as on the command line."""
        return cls(Repository(open_store(location)), author)

    @classmethod
    def restore(cls, backup: Location, location: Location, *, author: str | None = None) -> Self:
        """Make a new journal from a backup, and open it."""
        from journal.files.backup import read_backup

        records = read_backup(user_path(backup)).records
        campaign = cls.blank(location, author=author)
        with campaign._closing_on_failure():
            campaign._journal.store.append(records)
        return campaign

    def close(self) -> None:
        with self._lock:
            self._journal.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def location(self) -> str:
        """Where it is kept, without any password."""
        return self._journal.store.name

    @property
    def head(self) -> int:
        """The number of the latest entry."""
        with self._latest() as repository:
            return repository.story.history.head

    @property
    def edition(self) -> Edition:
        with self._latest() as repository:
            return repository.story.state.edition

    # Logging

    def record(
        self,
        command: str | ParsedLine,
        *,
        dry_run: bool = False,
        author: str | None = None,
        player: str | None = None,
        request: str | None = None,
    ) -> Receipt:
        """Log one line, as typed at the prompt: a command of play, or a correction.

        With `player`, the name of a PC, it is that player's line: the PC signs it, it knows no
        secret, and anything but their own play raises NotAllowedError. A `request` is any text
        that names this attempt: the same one again logs nothing, and gives the first's entry.
        """
        work = partial(_handle, line=command, player=player, request=request)
        return self._transact(work, dry_run, author)

    def record_all(
        self,
        commands: Sequence[str | ParsedLine],
        *,
        dry_run: bool = False,
        author: str | None = None,
        player: str | None = None,
        request: str | None = None,
    ) -> list[Receipt]:
        """Log several lines, all or none. A `request` names the last, as it does in `record`."""
        requests = [*(request and f"{request}/{n}" for n in range(len(commands) - 1)), request]

        def work(transaction: Transaction) -> list[Receipt]:
            lines = zip(commands, requests, strict=False)
            receipts = [_handle(transaction, one, player=player, request=key) for one, key in lines]
            # Any line's --dry-run makes one of all of them.
            return [replace(receipt, is_dry_run=transaction.dry_run) for receipt in receipts]

        return self._transact(work, dry_run, author)

    def undo(self, count: int = 1, *, author: str | None = None, anyones: bool = False) -> Receipt:
        """Take back the latest entries. Another author's are refused, unless `anyones` is true."""
        undo = Undo(count=values.amount(str(count)), yes=anyones)
        return self.record(ParsedLine(undo, f"undo {count}"), author=author)

    def redo(self, count: int = 1, *, author: str | None = None) -> Receipt:
        """Bring back what `undo` took."""
        redo = Redo(count=values.amount(str(count)))
        return self.record(ParsedLine(redo, f"redo {count}"), author=author)

    def run(
        self,
        *paths: "Location | SessionFile",
        again: bool = False,
        start: int | None = None,
        dry_run: bool = False,
        author: str | None = None,
        mc: bool = False,
        encoding: str | None = None,
        audience: "Audience | None" = None,
    ) -> "Transcript":
        """Log session files, all or nothing. Of a file run before, only its new lines."""
        from journal.files.running import Audience, Run
        from journal.files.session_files import SessionFile

        files: list[SessionFile] = []
        for path in paths:
            files += [path] if isinstance(path, SessionFile) else SessionFile.read(path, encoding)
        run = Run(files, audience or Audience(), again, start, mc)
        return self._transact(run.play, dry_run, author)

    def import_cast(
        self,
        path: Location,
        *,
        details: bool = False,
        secret: bool = False,
        sheet: str | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
        author: str | None = None,
        mc: bool = False,
    ) -> "Imported":
        """Bring in the characters of a spreadsheet, as one entry. `details` keeps its other
        columns, in `secret` if you like."""
        from journal.files.importing import Import

        if secret and not details:
            raise UsageError(
                "--secret goes with --details.", "For secret NPCs, add a secret column."
            )
        keep = "secret" if secret else "public" if details else ""
        return self._transact(
            Import("cast", user_path(path), sheet, encoding, mc, keep).log, dry_run, author
        )

    def import_debts(
        self,
        path: Location,
        *,
        sheet: str | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
        author: str | None = None,
        mc: bool = False,
    ) -> "Imported":
        """Bring in the Debts of a spreadsheet, as one entry."""
        from journal.files.importing import Import

        return self._transact(
            Import("debts", user_path(path), sheet, encoding, mc).log, dry_run, author
        )

    def import_notes(
        self,
        path: Location,
        *,
        public: bool = False,
        prune: bool = False,
        again: bool = False,
        encoding: str | None = None,
        dry_run: bool = False,
        author: str | None = None,
        mc: bool = False,
    ) -> "Imported":
        """Bring in a Markdown or text file, or a folder of them, as one entry. They are prep, and
        so secret unless `public`. Of files that came in before, it takes only what has changed."""
        from journal.files.importing_notes import NotesImport
        from journal.files.note_files import NoteFiles

        files = NoteFiles(user_path(path), encoding, public=public)
        return self._transact(NotesImport(files, prune, again, mc).log, dry_run, author)

    # Changing the history itself

    def erase(
        self,
        first: EntryRef | None = None,
        last: EntryRef | None = None,
        *,
        words: str | None = None,
        dry_run: bool = False,
        author: str | None = None,
    ) -> dict[str, Any]:
        """Erase for good the free text of an entry or a range; or some `words`, wherever they
        stand. It does not ask: a `dry_run` tells how many entries it would touch."""
        from journal.rewriting.erasing import erase

        if (first is None) == (words is None) or (words is not None and last is not None):
            raise UsageError(
                "`erase` takes entries or words, and not both.",
                "Try: erase 12, or: erase 12-15, or: erase --words TEXT",
            )
        what = (
            values.text(words or "") if first is None else (first, first if last is None else last)
        )
        with self._alone() as repository:
            return erase(repository, what, self._signed(author), dry_run=dry_run)

    def sync(
        self,
        other: "Location | Campaign",
        *,
        shared: bool = False,
        dry_run: bool = False,
        author: str | None = None,
        mc: bool = False,
    ) -> dict[str, Any]:
        """Join this journal with another copy of it, and make that the same. A backup or an open
        campaign is only read. This one keeps its numbers, unless the other is `shared`."""
        from journal.syncing.copies import Copy, opened
        from journal.syncing.sync import sync

        work = partial(sync, author=self._signed(author), shared=shared, dry_run=dry_run, mc=mc)
        if isinstance(other, Campaign):
            with other._alone() as theirs:
                copy = Copy(other.location, theirs.read_whole())
            with self._alone() as repository:
                return work(repository, copy)
        with opened(other, self.location) as copy, self._alone() as repository:
            return work(repository, copy)

    def what_if(self) -> Self:
        """A scratch copy, in memory. To keep what is logged in it, `sync` this campaign with it."""
        from journal.storage.scratch import ScratchStore

        with self._alone() as repository:
            store = ScratchStore(repository.store, repository.read_whole().records)
        return type(self)(Repository(store), self._author)

    # Reading. The views are in `projections`.

    def follow(
        self,
        after: int | None = None,
        *,
        seconds: float | None = None,
        mc: bool = False,
        notify: Callable[[str], object] | None = None,
    ) -> Iterator[dict[str, Any]]:
        """Each entry after this one, or from now, as it comes: for some seconds, or for ever.
        `notify` is told if the journal's file is replaced."""
        from journal.reading.following import Tail

        with self._latest() as repository:
            tail = Tail(repository, after, mc=mc)

        def entries() -> Iterator[dict[str, Any]]:
            end = time.monotonic() + (float("inf") if seconds is None else seconds)
            while True:
                with self._latest():
                    new = tail.news()
                    while notify and repository.unsaid:
                        notify(repository.unsaid.pop(0))
                yield from new
                if time.monotonic() >= end:
                    return
                time.sleep(_POLL_SECONDS)

        return entries()

    # Keeping it safe

    def backup(self, path: Location) -> dict[str, Any]:
        """Write every entry to a text file, secrets and corrections too."""
        from journal.files.backup import back_up

        with self._latest() as repository:
            repository.store.require_real()
            return back_up(repository.store, user_path(path))

    @classmethod
    def salvage(cls, location: Location, path: Location) -> dict[str, Any]:
        """Back up a journal that may be too damaged to open, less the entries that are lost."""
        from journal.files.backup import back_up

        with closing(open_store(location, salvage=True)) as store:
            return back_up(store, user_path(path), salvage=True)

    def verify(self) -> dict[str, Any]:
        """Check the file, the numbering and every entry. Damage raises a StorageError."""
        with self._latest() as repository:
            return {"journal": self.location, "entries": repository.verify(), "ok": True}

    def rebuild(self) -> dict[str, Any]:
        """Replay every event from the first, and renew the cache that makes opening quick."""
        with self._latest() as repository:
            return {"entries": repository.rebuild().history.head}

    def _transact(self, work: Callable[[Transaction], T], dry_run: bool, author: str | None) -> T:
        with self._alone() as repository:
            return transact(repository, self._signed(author), work, dry_run=dry_run)

    def _signed(self, author: str | None) -> str:
        return values.name(author) if author else self._author

    @contextmanager
    def _latest(self) -> Iterator[Repository]:
        with self._alone() as repository:
            repository.catch_up()
            yield repository

    @contextmanager
    def _alone(self) -> Iterator[Repository]:
        with self._lock:
            try:
                yield self._journal
            except BaseException as error:
                if not isinstance(error, JournalError):  # a Ctrl-C can come in the middle of a fold
                    self._journal.forget()
                raise

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise


def _handle(
    transaction: Transaction, line: str | ParsedLine, player: str | None, request: str | None
) -> Receipt:
    try:
        return handle(transaction, line, player=player, request=request)
    except JournalError as error:
        from journal.writing.suggesting import Suggester

        if isinstance(line, str) or isinstance(line.what, Said):
            typed, mc = (line, False) if isinstance(line, str) else (line.line, line.mc)
            Suggester(transaction.repository, transaction.author, player, mc).add_to(error, typed)
        raise


def _login() -> str:
    import getpass

    try:
        name = os.environ.get("SHADOWS_AUTHOR", "").strip() or getpass.getuser()
    except (KeyError, OSError):  # an account with no name
        name = "unknown"
    return name.encode(errors="replace").decode()
