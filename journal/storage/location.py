"""From what a user calls a journal to the store that holds it."""

import re
from os import PathLike, fspath

from journal.errors import StorageError, UsageError
from journal.storage.store import Store
from journal.text.paths import user_path

Location = str | PathLike[str]

_MEANT_AS_ADDRESS = re.compile(r"://|^postgres(ql)?:|\bpassword=", re.IGNORECASE)


def is_an_address(location: str) -> bool:
    return _MEANT_AS_ADDRESS.search(location) is not None


def open_store(location: Location, *, new: bool = False, salvage: bool = False) -> Store:
    text = fspath(location)
    if not is_an_address(text):
        from journal.storage.sqlite import SqliteStore

        return SqliteStore(user_path(text), new=new, salvage=salvage)
    if not text.lower().startswith(("postgresql://", "postgres://")):
        raise UsageError(
            "A journal is a file's path or a PostgreSQL address.",
            "For a shared one: postgresql://USER@HOST/DATABASE?campaign=NAME",
        )
    try:
        from journal.storage.postgres import PostgresStore
    except ImportError:
        raise StorageError(
            "A PostgreSQL journal needs the `postgres` extra.",
            'Install again from the project\'s folder: uv tool install --force ".[postgres]"',
        ) from None
    return PostgresStore(text, new=new)
