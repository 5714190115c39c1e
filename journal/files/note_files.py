"""Reading notes from a Markdown or text file, or a folder of them."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from journal.errors import WEBHOOK, UsageError
from journal.text.files import MAX_FILE_BYTES, as_text, read_bytes
from journal.text.front_matter import FrontMatter, front_matter_of
from journal.text.matching import loose
from journal.text.sections import sections_of
from journal.text.values import MAX_NAME
from journal.text.vault_note import VaultNote
from journal.text.wording import some_of

MOST_FILES = 5000
_TEXT = (".md", ".markdown", ".mdown", ".mkd", ".txt", ".text")
_LITTER = re.compile(r"(?i)\..*|~\$.*|thumbs\.db|desktop\.ini|__macosx")  # which no one wrote
_ANOTHER_FORMAT = re.compile(r"(?i)\s*(\{\\rtf|%PDF-|<!doctype html|<html|<\?xml)")
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")

_NOT_TEXT = "Left out, as only Markdown and text files are read"
_EMPTY = "Left out, as there are no words in them"
_NOT_PUBLIC = "Kept from the players, as"
_BROKEN = "Their front matter has comments or cannot be read, so it is kept as plain text"
_COMMENTS = "Their hidden comments are left out of a public import"
_EDITED = "What was typed inside our block is left out. Move it outside the block in"
_KEY = "A webhook's address is a key, and is left out of"
_SPLIT = "Too long for one note, and so split into several"


class NoteFile(NamedTuple):
    path: Path
    sections: list[tuple[str, str]]  # each with its title. With none, any earlier note of it goes


class NoteFiles:
    """Whatever is not taken just as it stands is named in `notices`."""

    def __init__(self, source: Path, encoding: str | None, *, public: bool) -> None:
        self.source, self._encoding, self.public = source, encoding, public
        self._named: dict[str, list[str]] = defaultdict(list)
        self._problems: list[str] = []
        self._size = 0
        self.is_a_folder = os.path.isdir(source)  # noqa: PTH112 (Path's can raise)
        if self.is_a_folder:
            self.files = list(self._in_the_folder())
        else:
            self.files = list(self._read(source))

    @property
    def notices(self) -> list[str]:
        return [
            *(f"{why}: {some_of(names)}." for why, names in self._named.items()),
            *self._problems,
        ]

    def _note(self, why: str, path: Path) -> None:
        name = path.relative_to(self.source).as_posix() if self.is_a_folder else path.name
        self._named[why].append(readable(name))

    def _in_the_folder(self) -> Iterator[NoteFile]:
        for path in self._paths():
            if path.suffix.lower() not in _TEXT or not path.is_file():
                self._note(_NOT_TEXT, path)
                continue
            try:
                yield from self._read(path)
            except UsageError as error:
                self._problems.append(readable(f"Left out: {error.message} {error.hint}"))
            if self._size > MAX_FILE_BYTES:
                raise self._too_much("more than 10 MB of notes")

    def _paths(self) -> list[Path]:
        def unreadable(error: OSError) -> None:
            self._problems.append(readable(f"Left out: {error.filename}: {error.strerror}."))

        paths: list[Path] = []
        for folder, folders, files in os.walk(self.source, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not _LITTER.fullmatch(name))
            links = [name for name in folders if Path(folder, name).is_symlink()]
            paths += (Path(folder, n) for n in sorted(files + links) if not _LITTER.fullmatch(n))
            if len(paths) > MOST_FILES:
                raise self._too_much(f"more than {MOST_FILES:,} files")
        return paths

    def _too_much(self, what: str) -> UsageError:
        return UsageError(f"{self.source} has {what}.", "Import its folders one at a time.")

    def _read(self, path: Path) -> Iterator[NoteFile]:
        text, guess = as_text(path, read_bytes(path), self._encoding)
        exported = VaultNote(text)
        if _ANOTHER_FORMAT.match(text) or exported.front.get("excalidraw-plugin"):
            raise UsageError(
                f"{path} is a formatted document or a drawing, and no plain text.",
                "Save it as Markdown or as plain text, then try again.",
            )
        if guess:
            self._problems.append(readable(guess))
        if WEBHOOK.search(text):
            self._note(_KEY, path)
            text = WEBHOOK.sub("***", text)
            exported = VaultNote(text)
        if exported.id:
            text = exported.theirs()
            if exported.is_edited:
                self._note(_EDITED, path)
        front = front_matter_of(text) if exported.id else exported.front
        if self.public and text.strip() and (why := _why_it_is_private(exported, front)):
            self._note(why, path)
            yield NoteFile(path, [])
            return
        title, words = self._title_and_words(path, text, front)
        if not (words or exported.id):
            self._note(_EMPTY, path)
        self._size += len(words)
        sections = sections_of(words) if words else []
        if sections[1:]:
            self._note(_SPLIT, path)
        titled = [(f"{title}: {_short(h)}" if h and h != title else title, t) for h, t in sections]
        yield NoteFile(path, titled)

    def _title_and_words(self, path: Path, text: str, front: FrontMatter) -> tuple[str, str]:
        """Its other properties stay with its words, where they can be searched."""
        if front.is_broken or front.remarks:  # what looks like YAML's comment may be a heading
            self._note(_BROKEN, path)
            front = FrontMatter([])
        others = (one for one in front.properties if one.items and one.key.casefold() != "title")
        pieces = [
            " ".join(front.texts("title")),
            text[front.end :],
            "\n".join(f"{one.key}: {', '.join(one.texts)}" for one in others),
        ]
        if self.public and (shown := [_COMMENT.sub("", piece) for piece in pieces]) != pieces:
            self._note(_COMMENTS, path)
            pieces = shown
        title, *words = (re.sub(r"\A\s*\n", "", piece).rstrip() for piece in pieces)
        return _short(title) or readable(path.stem), "\n\n".join(filter(None, words))


def _why_it_is_private(exported: VaultNote, front: FrontMatter) -> str | None:
    said = {one.key.casefold(): loose(" ".join(one.texts)) for one in front.properties}
    is_marked = any(said.get(key) in _YES for key in ("secret", "private", "draft"))
    if is_marked or any(said.get(key) in _NO for key in ("publish", "public")):
        return f"{_NOT_PUBLIC} their properties call them secret"
    if front.is_broken or front.remarks:
        return f"{_NOT_PUBLIC} their front matter has comments or cannot be read"
    if exported.block and exported.block.readers == "mc":
        return f"{_NOT_PUBLIC} they are from your own vault, with your secrets"
    return None


def readable(name: str) -> str:
    """A file's name, the same whichever system spelt it."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _short(title: str) -> str:
    return " ".join(title.split())[:MAX_NAME]
