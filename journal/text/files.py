"""A user's text file, however their editor saved it."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from journal.errors import UsageError
from journal.text.encodings import Decoded, decode, evident, read_encoding

MAX_FILE_BYTES = 10_000_000
MAX_FILE_LINES = 50_000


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
    decoded = decode(data, encoding and read_encoding(encoding))
    if decoded is None or "\0" in decoded.text:
        raise _not_text(path, encoding)
    text = re.sub(r"(?<!\r)\r++\n|\r", "\n", decoded.text).removesuffix("\x1a")
    if text.count("\n", 0, len(text) - 1) >= MAX_FILE_LINES:
        raise UsageError(f"{path} has more than 50,000 lines.", "Split it into smaller files.")
    way_out = "If its accents look wrong, take it back and add --encoding NAME."
    return Decoded(text, decoded.guess and f"{path.name} {decoded.guess}. {way_out}")


def read_text(path: Path, encoding: str | None = None) -> Decoded:
    return as_text(path, read_bytes(path), encoding)


def read_lines(path: Path, longest: int) -> Iterator[str]:
    """A file of any length, line by line. A line longer than this comes in pieces."""
    try:
        with (
            path.open("rb") as raw,
            io.TextIOWrapper(raw, evident(raw.peek(4096)[:4096]) or "utf-8") as file,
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
