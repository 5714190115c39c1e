"""Paths as people type them. On Windows, and at the prompt, no shell has expanded them."""

import os
from pathlib import Path

from journal.errors import UsageError


def user_path(typed: str | os.PathLike[str]) -> Path:
    text = os.fspath(typed)
    if "\0" in text:
        raise UsageError("A path cannot hold a null character.", "Check the path.")
    # Only a ~ of its own: ~$cast.xlsx is a file's name.
    return Path(os.path.expanduser(text) if Path(text).parts[:1] == ("~",) else text)  # noqa: PTH111


def user_paths(typed: str | os.PathLike[str]) -> list[Path]:
    """The files that a pattern such as *.session fits, by name; or else the one path."""
    from glob import escape, glob

    path = user_path(typed)
    if os.path.lexists(path):
        return [path]
    # Brackets are likelier to be part of a folder's name than of a pattern.
    pattern = escape(str(path)).replace("[*]", "*").replace("[?]", "?")
    return sorted(map(Path, glob(pattern))) or [path]  # noqa: PTH207


def relative_name(path: Path, folder: Path) -> str:
    """How the journal in that folder knows a file, on any system."""
    real = os.path.realpath(path)
    try:
        name = Path(os.path.relpath(real, folder)).as_posix()
    except ValueError:  # on another drive
        name = real
    return name.encode(errors="replace").decode()
