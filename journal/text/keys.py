"""Files of keys, such as the players' links. They are no part of a journal or of its backups."""

import os
from hashlib import sha256
from pathlib import Path
from tempfile import mkstemp

from journal.errors import StorageError


def beside(location: str, kind: str) -> Path:
    """Beside a journal's file if that can be, and else in the user's own folder."""
    if os.path.isfile(location):  # noqa: PTH113 - an address may be too long for a Path
        location = os.path.realpath(location)
        path = Path(f"{location}.{kind}")
        if path.exists() or os.access(path.parent, os.W_OK):
            return path
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(home) if home else Path.home() / ".local" / "state"
    return folder / "shadows" / f"{sha256(os.fsencode(location)).hexdigest()[:16]}.{kind}"


def write_privately(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, draft = mkstemp(dir=path.parent, prefix=".")  # only ours to read
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    except OSError as error:
        raise cannot_keep(path, error) from None


def cannot_keep(path: Path, error: OSError) -> StorageError:
    return StorageError(
        f"Cannot keep the {path.suffix[1:]} in {path}: {error.strerror}.",
        "Make that folder writable, and try again.",
    )
