"""A vault's folder as it is found, and the names that new notes can have in it."""

import os
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from pathvalidate import sanitize_filename

from journal import RefusedError, StorageError
from journal.text.matching import UNPRINTABLE
from journal.text.vault_note import VaultNote
from journal.viewing import cannot_write, replacing

_SIGN = ".shadows-vault"  # says whose vault it is, even to a folder inside it
_READERS = {"players": "the players' vault", "mc": "your own vault, with your secrets"}
_NOT_IN_A_LINK = re.compile(r"[#|^:\[\]/\\]|%{2,}")
_LONGEST_NAME = 120  # bytes


class Folder:
    def __init__(self, root: Path) -> None:
        if os.path.lexists(root) and not os.path.isdir(root):  # noqa: PTH112 (Path's can raise)
            raise RefusedError(
                f"{root} is a file, and a vault is a folder.", "Give --out a folder."
            )
        self.root = root
        self.notes: dict[str, VaultNote] = {}  # by their paths from the root
        self.others: list[str] = []  # files that we do not read, and folders
        self.canvases: list[str] = []  # Obsidian's boards, which link to notes too
        for folder, folders, files in os.walk(root, onerror=self._unreadable):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for path in (Path(folder, name) for name in sorted(files + folders)):
                name = path.relative_to(root).as_posix()
                if path.suffix.lower() == ".md" and path.is_file() and not path.is_symlink():
                    self.notes[name] = VaultNote(self._read(path))
                else:
                    self.others.append(name)
                if path.suffix == ".canvas" and path.is_file():
                    self.canvases.append(self._read(path))

    def _unreadable(self, error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise StorageError(
                f"Cannot read {error.filename}: {error.strerror}.",
                "Nothing was written. Check the path and its permissions.",
            )

    def _read(self, path: Path) -> str:
        """Any bytes at all come back as they were when this text is written."""
        try:
            return path.read_bytes().decode(errors="surrogateescape")
        except OSError as error:
            self._unreadable(error)
            return ""

    def require_readers(self, readers: str) -> None:
        """Neither kind may lie inside the other, as the players are given all of theirs."""
        found = {note.block.readers for note in self.notes.values() if note.block}
        found.update(map(self._sign, (self.root, *self.root.resolve().parents)))
        for other in found & (_READERS.keys() - {readers}):
            way = "leave out --mc" if other == "players" else "add --mc"
            raise RefusedError(
                f"{self.root} overlaps {_READERS[other]}, so nothing was written.",
                f"Give --out another folder, or {way}.",
            )

    def _sign(self, folder: Path) -> str:
        sign = folder / _SIGN
        return self._read(sign).strip() if os.path.isfile(sign) else ""  # noqa: PTH113

    def require_writable(self, names: Iterable[str]) -> None:
        for path in (self.root / name for name in names):
            if not path.parent.resolve().is_relative_to(self.root.resolve()):
                raise cannot_write(path, "a link leads from there out of the vault")
            nearest = next(one for one in path.absolute().parents if os.path.lexists(one))
            if not nearest.is_dir():
                raise cannot_write(path, f"{nearest.name} is a file, and not a folder")
            if not all(os.access(one, os.W_OK) for one in (path, nearest) if one.exists()):
                raise cannot_write(path, "it is read-only")

    def sign(self, readers: str) -> None:
        if self._sign(self.root) != readers:
            with replacing(self.root / _SIGN, lambda _: True) as draft:
                draft.write_text(readers)

    def change(self, old: str | None, new: str | None, text: str) -> bool:
        """Write, rename or delete a note. It gives False, and does nothing, if someone else has
        just changed it."""
        was, now = (name and self.root / name for name in (old, new))
        if old and was and self._read(was) != self.notes[old].text:
            return False
        if now and now != was and os.path.lexists(now) and not (was and now.samefile(was)):
            return False
        try:
            if was and now and was != now:
                now.parent.mkdir(exist_ok=True)
                was.rename(now)
            elif was and not now:
                was.unlink()
            if now:
                with replacing(now, lambda _: True) as draft:
                    draft.write_bytes(text.encode(errors="surrogateescape"))
                    if was:
                        shutil.copymode(now, draft)
        except OSError as error:
            raise cannot_write(now or was or self.root, error.strerror) from None
        return True


def same_name(path: str) -> str:
    """What Windows, a Mac or Obsidian would take for one name."""
    return unicodedata.normalize("NFKC", PurePosixPath(path).name.casefold()).removesuffix(".md")


def file_name(title: str) -> str:
    name = " ".join(_NOT_IN_A_LINK.sub(" ", UNPRINTABLE.sub(" ", title)).split())
    name = sanitize_filename(unicodedata.normalize("NFC", name), max_len=_LONGEST_NAME)
    return " ".join(str(name).split()).strip(". ") or "Unnamed"


def link_targets_of(paths: dict[str, str], everything: Iterable[str]) -> dict[str, str]:
    """A name alone finds a note wherever the vault's root is. If another has it too, its path."""
    counts = Counter(map(same_name, everything))
    return {
        page: (path if counts[same_name(path)] > 1 else PurePosixPath(path).name)[: -len(".md")]
        for page, path in paths.items()
    }
