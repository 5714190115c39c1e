"""`play`: hearing line after line, and showing what others log."""

import sys
from collections.abc import Callable, Iterator
from io import BufferedReader, TextIOWrapper
from typing import Any

from cli.app import App
from journal import JournalError
from journal.frontend.watching import Watch
from journal.language.words import trim
from journal.text.files import GUESSES, encoding_of
from journal.text.matching import loose
from projections.conversation.answers import Question, numbered, picking
from projections.text.receipts import draw_log

LEAVING = ("quit", "exit")
WHAT_IF = "(What if: a scratch copy. `quit` asks whether to keep it.)"


class Prompt:
    def __init__(self, app: App) -> None:
        self.app, self.watch = app, Watch(app.campaign, mc=app.mc)
        self.asked: Question | None = None
        app.place, app.can_ask = "prompt", True
        self._piped = piped_lines(app.screen.warn)

    def hear_piped(self) -> None:
        screen = self.app.screen
        for line in self._piped:
            if not self.hear(line):
                break
            if self.app.is_what_if:
                screen.line(WHAT_IF)
            if self.asked:
                screen.line(self.asked.text)
            screen.out.flush()

    def ask(self, question: str) -> str | None:
        """For a last word, after leaving. None if there is no one left to answer."""
        if not self.app.screen.has_keys:
            self.app.screen.line(question)
            self.app.screen.out.flush()
            return next(self._piped, None)
        try:
            return input(f"{question} ")
        except KeyboardInterrupt:
            self.app.screen.line()
            return ""
        except EOFError:
            return None

    def hear(self, line: str) -> bool:
        """Deal with one line. Gives False once it is time to leave."""
        line = trim(line)
        is_leaving = loose(line) in LEAVING
        is_walking = self.asked and self.asked.walk
        if is_walking and (is_leaving or line.startswith("#")):  # neither answers a step
            return not is_leaving
        line = "" if is_leaving or line.startswith("#") else line
        asked, self.asked = self.asked, None
        try:
            self.show(*self.news())
            self.asked = self.app.hear(line, asked).question
            self.watch.skip()
        except JournalError as error:
            self.app.screen.error(error, lists_lines=False)
            if error.suggestions:
                self.asked = picking(error)
                self.app.screen.lines(numbered(self.asked))
        except KeyboardInterrupt:
            self.app.screen.line("Stopped. Nothing is half logged.")
        return not is_leaving

    def news(self) -> tuple[list[str], list[dict[str, Any]]]:
        notices, entries = self.watch.news()
        while self.app.notices:
            notices.append(self.app.notices.pop(0))
        return notices, entries

    def show(self, notices: list[str], entries: list[dict[str, Any]]) -> None:
        for notice in notices:
            self.app.screen.hanging("", notice, "yellow")
        draw_log(self.app.screen, entries, signed=True)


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
