"""Writing a file for the user without ever harming a campaign."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from journal.errors import RefusedError, StorageError

_KEPT_NAMES = (".shadows", ".shadows-journal", ".session", ".toml")
_JOURNAL_START = b"SQLite format 3\0"
_BACKUP_START = b'{"format":"urban-shadows-journal"'


def guard(path: Path, *, is_backup: bool = False) -> None:
    try:
        with path.open("rb") as file:
            start = file.read(64) if path.is_file() else b""
    except OSError:
        start = b""
    if (
        path.name.casefold().endswith(_KEPT_NAMES)
        or start.startswith(_JOURNAL_START)
        or (start.startswith(_BACKUP_START) and not is_backup)
    ):
        raise RefusedError(
            f"{path} would replace or pass for a journal, a backup, a session file or house rules.",
            "Give --out another name.",
        )


@contextmanager
def replacing(path: Path, *, is_backup: bool = False) -> Iterator[Path]:
    """Gives a path to write to. The real one changes only once that file is whole."""
    if os.path.lexists(path) and not os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
        raise RefusedError(
            f"{path} is not a file that can be replaced.", "Give --out a file's name."
        )
    guard(path, is_backup=is_backup)
    draft = path.with_name(f"draft{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise cannot_write(path, error.strerror) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def cannot_write(path: Path, cause: str | None) -> StorageError:
    return StorageError(
        f"Cannot write {path}: {cause}.", "Check the path, its permissions and the free space."
    )
