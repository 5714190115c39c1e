"""The only code that writes to the terminal. Whatever it is given is text, never markup."""

import itertools
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from shutil import get_terminal_size
from threading import Event, Thread
from typing import Any, NamedTuple, TextIO

from cli.streams import prepare, takes_colour
from journal import JournalError
from journal.errors import ProblemsError
from journal.language.text import UNPRINTABLE, printable

_STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}


class Styled(NamedTuple):
    text: str
    style: str = ""


Span = str | Styled


class Screen:
    def __init__(self, out: TextIO | None = None, err: TextIO | None = None) -> None:
        self.out, self.err = out or sys.stdout, err or sys.stderr
        for stream in (self.out, self.err):
            prepare(stream)
        self.is_terminal = self.out.isatty()
        self.is_unicode = (self.out.encoding or "utf-8").lower().startswith("utf")
        self.has_colour = _has_colour(self.out)

    @property
    def width(self) -> int:
        return max(30, get_terminal_size().columns) if self.is_terminal else 80

    def line(self, *spans: Span) -> None:
        self.out.write(_painted(spans, self.has_colour))

    def lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.line(line)

    def hanging(self, label: Span, text: str, style: str = "", *, always: bool = False) -> None:
        """A label, and text wrapped beside it: at a terminal, or `always`, within 80 columns."""
        indent = cells(label if isinstance(label, str) else label.text)
        room = max(20, (min(80, self.width) if always else self.width) - indent)
        text = printable(text)
        for number, piece in enumerate(_wrap(text, room) if always or self.is_terminal else [text]):
            self.line(" " * indent if number else label, Styled(piece, style))

    def json(self, value: Any, stream: TextIO | None = None) -> None:
        text = json.dumps(value, ensure_ascii=not self.is_unicode)
        print(
            UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text), file=stream or self.out
        )

    def error(self, error: JournalError, *, as_json: bool = False) -> None:
        problems = error.problems if isinstance(error, ProblemsError) else []
        if as_json:
            message = "\n".join([*(f"{p.message} {p.hint}" for p in problems), error.message])
            self.json({"error": message, "hint": error.hint}, self.err)
            return
        colour, wraps = _has_colour(self.err), self.is_terminal and self.err.isatty()
        for problem in (*problems, error):
            for indent, text, style in (("", problem.message, "red"), ("  ", problem.hint, "")):
                for piece in _wrap(printable(text), self.width - 2) if wraps else [text]:
                    self.err.write(_painted([indent, Styled(piece, style)], colour))

    def warn(self, text: str) -> None:
        self.err.write(_painted([Styled(text, "yellow")], _has_colour(self.err)))

    @contextmanager
    def working(self, doing: str) -> Iterator[None]:
        """For work that cannot be counted: at a terminal, the seconds once it has taken one."""
        done, text = Event(), ""

        def count() -> None:
            nonlocal text
            for seconds in itertools.takewhile(lambda _: not done.wait(1), itertools.count(1)):
                self.err.write(f"{(text := f'{doing}... {seconds} s')}\r")
                self.err.flush()

        thread = Thread(target=count if self.err.isatty() else None, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
            self.err.write(f"{' ' * len(text)}\r" if text else "")

    def progress(self, done: int, total: int) -> None:
        if total >= 1000 and self.err.isatty() and (done % 250 == 0 or done == total):
            text = f"Line {done:,} of {total:,}"
            self.err.write(f"{' ' * len(text) if done == total else text}\r")
            self.err.flush()


def _has_colour(stream: TextIO) -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and stream.isatty() and takes_colour(stream)


def _painted(spans: Iterable[Span], colour: bool) -> str:
    line = ""
    for span in spans:
        text, style = (span, "") if isinstance(span, str) else span
        text = printable(text)
        line += f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and style and text else text
    return line.rstrip(" ") + "\n"


def cells(text: str) -> int:
    """How many columns the text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(printable(text)))


def clipped(text: str, room: int) -> str:
    if cells(text := text[: 4 * room]) <= room:
        return text
    while cells(text) > room - 3:
        text = text[:-1]
    return f"{text}..."


def _wrap(text: str, room: int) -> Iterator[str]:
    while cells(text[: 2 * room + 1]) > room:
        end = room
        while cells(text[:end]) > room:
            end -= 1
        space = text.rfind(" ", 1, end + 1)
        yield text[: space if space > 0 else end]
        text = text[space + 1 if space > 0 else end :]
    yield text
