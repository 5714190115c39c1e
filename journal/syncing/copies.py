"""Opening the other copy, which is a journal or a backup."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from os import fspath
from pathlib import Path
from typing import NamedTuple

from journal.errors import DamagedError, RefusedError, StorageError
from journal.files.backup import read_backup
from journal.storage.location import Location, is_an_address, open_store
from journal.storage.repository import Repository
from journal.storage.sqlite import is_a_database
from journal.storage.whole import Whole
from journal.text.matching import quote
from journal.text.paths import user_path


class Copy(NamedTuple):
    name: str
    source: Repository | Whole  # the second is only read

    def read(self, beside: Whole | None = None) -> Whole:
        if isinstance(self.source, Whole):
            return self.source
        try:
            whole = self.source.read_whole(beside)
            _ = whole.story  # it checks that each correction makes sense
            self.source.store.check_file()
        except StorageError as error:
            if self.name not in error.message:
                error.message = f"{self.name}: {error.message}"
            if isinstance(error, DamagedError):
                verify = f"shadows -j {quote(self.name)} verify"
                error.hint = f"Nothing was changed. To learn more: {verify}"
            raise
        return whole


@contextmanager
def opened(location: Location, beside: str) -> Iterator[Copy]:
    """`beside` is the name of the journal that it is to be joined with."""
    if not is_an_address(fspath(location)):
        path = user_path(location)
        _require_another(path, beside)
        if not is_a_database(path):
            yield Copy(str(path), read_backup(path))
            return
    with closing(open_store(location)) as store:
        if store.name == beside:
            raise _itself(beside)
        yield Copy(store.name, Repository(store))


def _require_another(path: Path, beside: str) -> None:
    with suppress(OSError, ValueError):
        if not path.exists():
            raise StorageError(
                f"There is no {path}.",
                "Check the path. To make a second copy, copy the journal's file there.",
            )
        if path.samefile(beside):
            raise _itself(beside)


def _itself(name: str) -> RefusedError:
    return RefusedError(f"{name} is this very journal.", "Give another copy of it, or a backup.")
