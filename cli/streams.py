"""The standard streams, made to behave alike on every system."""

import sys
from collections.abc import Callable, Iterator
from io import BufferedReader, TextIOWrapper
from typing import Any, TextIO

_VIRTUAL_TERMINAL = 0x4


def prepare(stream: TextIO) -> None:
    """Off a terminal we write UTF-8, where Windows would use a code page that lacks most
    letters."""
    if isinstance(stream, TextIOWrapper) and stream.errors != "backslashreplace":
        encoding = stream.encoding if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="backslashreplace")


def takes_colour(stream: TextIO) -> bool:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return turn_on_colour(ctypes.windll.kernel32, handle)
    return True


def turn_on_colour(kernel: Any, handle: object) -> bool:
    """The classic Windows console prints colour codes as they are, until it is told otherwise."""
    import ctypes

    mode = ctypes.c_ulong()
    return bool(
        kernel.GetConsoleMode(handle, ctypes.pointer(mode))
        and kernel.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL)
    )


def piped_lines(warn: Callable[[str], None]) -> Iterator[str]:
    """Standard input as UTF-8, or as whatever else a file could be in."""
    from journal.text.encodings import decode, evident

    raw = getattr(sys.stdin, "buffer", None)
    if not isinstance(raw, BufferedReader) or sys.stdin.isatty():
        yield from sys.stdin
    elif encoding := evident(raw.peek(4)):
        yield from TextIOWrapper(raw, encoding, errors="replace")
    else:
        for line in raw:
            text, guess = decode(line) or (line.decode(errors="replace"), "")
            if guess:
                warn(f"The next line {guess}.")
            yield text
