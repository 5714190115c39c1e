"""A user's text file, however their editor saved it."""

import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from journal.errors import UsageError
from journal.text.values import quoted

MAX_FILE_BYTES = 10_000_000
MAX_FILE_LINES = 50_000
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel and Notepad write. Any of these is a guess, which the user is told of.
GUESSES = {
    "cp1252": "cp1252 (Windows, Western)",
    "mac-roman": "macroman (Mac, Western)",
    "cp1250": "cp1250 (Windows, Central European)",
    "cp1251": "cp1251 (Windows, Cyrillic)",
}


def read_encoding(word: str) -> str:
    try:
        b"a".decode(word, "replace")
    except (LookupError, ValueError):
        raise UsageError(
            f"{quoted(word)} is not an encoding.",
            "Try utf-8, cp1252, macroman, cp1250, cp1251 or shift-jis.",
        ) from None
    return word


def encoding_of(data: bytes, guesses: Iterable[str] = GUESSES) -> str:
    import chardet  # slow to start, and most commands read no file

    name = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=["ascii", *_UNICODE, *guesses],
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    # It names none for a text that starts as a binary format does, as with OTTO or BMW.
    return "utf-8" if name is None or name == "ascii" else name


class Decoded(NamedTuple):
    text: str
    guess: str = ""  # what to tell the user, if the encoding could be another


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _unreadable(path, error) from None
    if len(data) > MAX_FILE_BYTES:
        raise UsageError(f"{path} is larger than 10 MB.", "Split it into smaller files.")
    return data


def as_text(path: Path, data: bytes, encoding: str | None = None) -> Decoded:
    """With every line end made a newline."""
    name = read_encoding(encoding) if encoding else encoding_of(data)
    try:
        text = data.decode(name).removeprefix("\ufeff").removesuffix("\x1a")
    except ValueError:
        raise _not_text(path, encoding) from None
    if "\0" in text:
        raise _not_text(path, encoding)
    text = re.sub(r"(?<!\r)\r++\n|\r", "\n", text)
    if text.count("\n", 0, len(text) - 1) >= MAX_FILE_LINES:
        raise UsageError(f"{path} has more than 50,000 lines.", "Split it into smaller files.")
    if encoding or name not in GUESSES or text.isascii():
        return Decoded(text)
    way_out = "If its accents look wrong, take it back and add --encoding NAME."
    return Decoded(text, f"{path.name} is not UTF-8, and was read as {GUESSES[name]}. {way_out}")


def read_text(path: Path, encoding: str | None = None) -> Decoded:
    return as_text(path, read_bytes(path), encoding)


def read_lines(path: Path, longest: int) -> Iterator[str]:
    """A Unicode file of any length, line by line. A line longer than this comes in pieces."""
    try:
        with (
            path.open("rb") as raw,
            io.TextIOWrapper(raw, encoding_of(raw.peek(), guesses=())) as file,
        ):
            while line := file.readline(longest):
                yield line.rstrip("\n\x1a")
    except OSError as error:
        raise _unreadable(path, error) from None
    except UnicodeError:
        raise _not_text(path, None) from None


def _unreadable(path: Path, error: OSError) -> UsageError:
    return UsageError(f"Cannot read {path}: {error.strerror}.", "Check the path.")


def _not_text(path: Path, encoding: str | None) -> UsageError:
    return UsageError(
        f"{path} is not a text file that can be read{f' as {encoding}' if encoding else ''}.",
        "Save it as plain text in UTF-8, then try again.",
    )
