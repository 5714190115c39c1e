"""Writing a file for the user without ever replacing other work."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from journal.errors import RefusedError, StorageError

_KEPT_NAMES = (".shadows", ".shadows-journal", ".session", ".toml")

# Whether an existing file is an earlier one of the kind that is being written, and no other work.
IsOurs = Callable[[Path], bool]


def guard(path: Path, is_ours: IsOurs) -> None:
    """Refuse unless writing there loses nothing."""
    if path.name.casefold().endswith(_KEPT_NAMES):
        raise RefusedError(
            f"{path} would replace or pass for a journal, a session file or house rules.",
            "Give --out another name.",
        )
    if not os.path.lexists(path):
        return
    if not os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
        raise RefusedError(
            f"{path} is not a file that can be replaced.", "Give --out a file's name."
        )
    try:
        if path.stat().st_size == 0 or is_ours(path):
            return
    except OSError as error:
        raise cannot_write(path, error.strerror) from None
    raise RefusedError(
        f"{path} holds other work, such as a journal, a backup or a file of your own.",
        "Only an earlier export of the same kind is replaced. Give --out another name.",
    )


@contextmanager
def replacing(path: Path, is_ours: IsOurs) -> Iterator[Path]:
    """Gives a path to write to. The real one changes only once that file is whole."""
    guard(path, is_ours)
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
