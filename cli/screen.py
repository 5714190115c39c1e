"""Writing to a terminal. Whatever it is given is text, never markup."""

import itertools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from shutil import get_terminal_size
from threading import Event, Thread
from typing import TextIO

from journal import JournalError
from journal.errors import ProblemsError
from journal.text.matching import printable
from projections.text.writer import Styled, Writer, painted, wrap


class Screen(Writer):
    def __init__(self, out: TextIO | None = None, err: TextIO | None = None) -> None:
        super().__init__(out or sys.stdout)
        self.err = err or sys.stderr
        for stream in (self.out, self.err):
            # Off a terminal we write UTF-8. Windows would use a code page that lacks most letters.
            if isinstance(stream, TextIOWrapper) and stream.errors != "backslashreplace":
                encoding = stream.encoding if stream.isatty() else "utf-8"
                stream.reconfigure(encoding=encoding, errors="backslashreplace")
        self.is_terminal = self.out.isatty()
        self.is_unicode = (self.out.encoding or "utf-8").lower().startswith("utf")
        self.has_colour = _has_colour(self.out)
        self.has_keys = self.is_terminal and sys.stdin.isatty()
        if sys.platform == "win32":  # whose classic console would print colour codes as they are
            import colorama

            colorama.just_fix_windows_console()

    @property
    def width(self) -> int:
        return max(30, get_terminal_size().columns) if self.is_terminal else 80

    def key(self) -> str:
        import typer

        self.out.flush()
        try:
            return typer.getchar()
        except (KeyboardInterrupt, EOFError):
            return ""

    def error(
        self, error: JournalError, *, as_json: bool = False, lists_lines: bool = True
    ) -> None:
        problems = error.problems if isinstance(error, ProblemsError) else []
        if as_json:
            message = "\n".join([*(f"{p.message} {p.hint}" for p in problems), error.message])
            data = {"error": message, "hint": error.hint, "suggestions": error.suggestions}
            self.json(data, self.err)
            return
        colour, wraps = _has_colour(self.err), self.is_terminal and self.err.isatty()
        for problem in (*problems, error):
            hints = (("  ", hint, "") for hint in problem.hint.split("\n"))
            for indent, text, style in (("", problem.message, "red"), *hints):
                for piece in wrap(printable(text), self.width - 2) if wraps else [text]:
                    self.err.write(painted([indent, Styled(piece, style)], colour))
        lines = [one["line"] for one in error.suggestions if one["line"] not in error.hint]
        # A line of a shell is easily typed again, so keeping it as a note needs no help.
        for line in lines[:-1] if lists_lines else ():
            self.err.write(painted([f"  Did you mean: {line}"], colour))

    def warn(self, text: str) -> None:
        self.err.write(painted([Styled(text, "yellow")], _has_colour(self.err)))

    @contextmanager
    def working(self, doing: str) -> Iterator[None]:
        """For work that cannot be counted: at a terminal, the seconds once it has taken one."""
        done, text = Event(), ""

        def count() -> None:
            nonlocal text
            seconds = itertools.count(1)
            while not done.wait(1):
                text = f"{doing}... {next(seconds)} s"
                print(text, end="\r", file=self.err, flush=True)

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
            print(" " * len(text) if done == total else text, end="\r", file=self.err, flush=True)


def _has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
