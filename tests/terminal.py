"""The program in a real pseudo-terminal."""

import time
from contextlib import suppress

import pexpect
import pyte

from tests.table import PROGRAM, environment


class Terminal:
    def __init__(self, *arguments, **variables):
        self.screen = pyte.Screen(100, 60)
        self.raw = ""
        self._stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            PROGRAM[0],
            [*PROGRAM[1:], *arguments],
            env=environment(TERM="xterm", **variables),
            dimensions=(60, 100),
            encoding="utf-8",
        )
        self.screen.write_process_input = self.child.send  # it is asked where the cursor is

    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.text()
            with suppress(pexpect.TIMEOUT, pexpect.EOF):
                self.raw += (output := self.child.read_nonblocking(65536, timeout=0.05))
                self._stream.feed(output)
        return self

    def sees(self, text):
        return self.until(lambda: text in self.text())

    def asks(self, text):
        """Waits until the cursor's line ends so."""
        return self.until(lambda: self.screen.display[self.screen.cursor.y].rstrip().endswith(text))

    def types(self, keys):
        self.child.send(keys)
        return self

    def enters(self, line, answer):
        return self.types(f"{line}\r").sees(answer).asks(">")

    def status(self):
        """Waits for the end of its output too, which can come after it has ended."""
        self.until(lambda: self.child.eof() and not self.child.isalive())
        return self.child.exitstatus
