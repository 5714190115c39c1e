"""The standard streams, made to behave alike on every system."""

import sys
from collections.abc import Callable, Iterator
from io import BufferedReader, TextIOWrapper
from typing import TextIO

from journal.text.encodings import GUESSES, encoding_of


def prepare(stream: TextIO) -> None:
    """Off a terminal we write UTF-8, where Windows would use a code page that lacks most
    letters."""
    if isinstance(stream, TextIOWrapper) and stream.errors != "backslashreplace":
        encoding = stream.encoding if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="backslashreplace")


def piped_lines(warn: Callable[[str], None]) -> Iterator[str]:
    """Standard input as UTF-8, or as whatever else a file could be in."""
    raw = getattr(sys.stdin, "buffer", None)
    if not isinstance(raw, BufferedReader) or sys.stdin.isatty():
        yield from sys.stdin
    elif not (encoding := encoding_of(raw.peek(), guesses=())).startswith("utf-8"):
        yield from TextIOWrapper(raw, encoding, errors="replace")
    else:
        for line in raw:  # one at a time, as the next may wait for our answer
            encoding = encoding_of(line)
            if encoding in GUESSES and not line.isascii():
                warn(f"The next line is not UTF-8, and was read as {GUESSES[encoding]}.")
            yield line.decode(encoding, "replace")
