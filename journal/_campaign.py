"""The public way in."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Self

from journal._history.corrections import Redo, Undo
from journal._journal import Journal
from journal._language import values
from journal._language.parser import Typed, parse_line
from journal._language.words import quote
from journal._receipt import Receipt
from journal._rules.story import Init
from journal._storage.location import Location, open_store


class Campaign:
    """An open campaign. Threads may share one, and other processes may write beside it."""

    def __init__(self, journal: Journal) -> None:
        """Private: use `create` or `open`."""
        self._journal = journal
        self._lock = RLock()

    @classmethod
    def create(
        cls, location: Location, title: str = "", *, edition: int = 2, author: str | None = None
    ) -> Self:
        """Start a campaign in a new file, or at a PostgreSQL address. It overwrites nothing."""
        init = parse_line(f"init --edition {edition}").verb
        assert isinstance(init, Init)
        typed = Typed(
            init.but(title=values.text(title)), f"init {quote(title)} --edition {edition}"
        )
        campaign = cls(Journal(open_store(location, new=True), author))
        campaign._record(typed, None)
        return campaign

    @classmethod
    def open(cls, location: Location, *, author: str | None = None) -> Self:
        """Open a campaign. `author` signs the entries; by default it is as on the command line."""
        return cls(Journal(open_store(location), author))

    def record(self, command: str, *, dry_run: bool = False, author: str | None = None) -> Receipt:
        """Log one line, as typed at the prompt: a command of play, or a correction."""
        line = values.text(command) if len(command) <= values.MAX_TEXT else command
        with self._latest() as journal:
            typed = parse_line(line, names=journal.names)
        return self._record(typed._replace(dry_run=dry_run or typed.dry_run), author)

    def undo(self, count: int = 1, *, author: str | None = None, anyones: bool = False) -> Receipt:
        """Take back the latest entries. Another author's are refused, unless `anyones` is true."""
        undo = Undo(count=values.amount(str(count)), yes=anyones)
        return self._record(Typed(undo, f"undo {count}"), author)

    def redo(self, count: int = 1, *, author: str | None = None) -> Receipt:
        """Bring back what `undo` took."""
        return self._record(Typed(Redo(count=values.amount(str(count))), f"redo {count}"), author)

    def close(self) -> None:
        self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _record(self, typed: Typed, author: str | None) -> Receipt:
        with self._lock:
            usual = self._journal.author
            self._journal.author = values.name(author) if author else usual
            try:
                return self._journal.record(typed)
            finally:
                self._journal.author = usual

    @contextmanager
    def _latest(self) -> Iterator[Journal]:
        with self._lock:
            self._journal.refresh()
            yield self._journal
