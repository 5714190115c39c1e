"""Lines of text, for a terminal or a chat. Whatever it is given is text, never markup."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TextIO

from journal.text.matching import UNPRINTABLE, printable, printable_lines

_STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
LABEL = 12  # the width of a section's heading
COLUMNS = "▁▂▃▄▅▆▇█"  # of a trend
BARS = ("█", "░")  # above zero, and below
_BLOCKS = COLUMNS + "".join(BARS)
_NEW_LINE = "\u2028"  # Unicode's own, which `printable` would make a space


class Styled(NamedTuple):
    text: str
    style: str = ""


Piece = str | Styled


class Writer:
    is_terminal = False
    is_unicode = True
    has_colour = False
    has_keys = False  # someone is there to press them

    def __init__(self, out: TextIO) -> None:
        self.out = out

    @property
    def width(self) -> int:
        return 80

    def line(self, *pieces: Piece) -> None:
        self.out.write(painted(pieces, self.has_colour))

    def json(self, value: Any, stream: TextIO | None = None) -> None:
        text = json.dumps(value, ensure_ascii=not self.is_unicode)
        escaped = UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
        print(escaped, file=stream or self.out)

    def key(self) -> str:
        """The next key pressed, or nothing if there will be no more."""
        return ""

    def lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.line(line)

    def hanging(self, label: Piece, text: str, style: str = "", *, always: bool = False) -> None:
        """A label, and text wrapped beside it: at a terminal, or `always`, within 80 columns."""
        if not (always or self.is_terminal) and text.isprintable():  # it is one line, as it is
            self.line(label, Styled(text, style))
            return
        indent = cells(label if isinstance(label, str) else label.text)
        room = max(20, (min(80, self.width) if always else self.width) - indent)
        lines = lines_of(text) if indent else [printable(text)]  # so none passes for one of ours
        if always or self.is_terminal:
            lines = [piece for line in lines for piece in wrap(line, room)]
        for number, piece in enumerate(lines):
            self.line(" " * indent if number else label, Styled(piece, style))


def in_paragraphs(note: str) -> str:
    """Any other text is drawn on one line, even if it was pasted from several."""
    return _NEW_LINE.join(printable_lines(note))


def lines_of(text: str) -> list[str]:
    return list(map(printable, text.split(_NEW_LINE)))


def painted(pieces: Iterable[Piece], colour: bool) -> str:
    line = ""
    for piece in pieces:
        text, style = (piece, "") if isinstance(piece, str) else piece
        text = printable(text)
        line += f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and style and text else text
    return line.rstrip(" ") + "\n"


def cells(text: str) -> int:
    """How many columns the text takes."""
    if text.strip(_BLOCKS).isascii():  # which spares most commands the library
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(printable(text)))


def padded(text: str, room: int, to_the_right: bool = False) -> str:
    space = " " * (room - cells(text))
    return space + text if to_the_right else text + space


def clipped(text: str, room: int) -> str:
    if cells(text := text[: 4 * room]) <= room:
        return text
    while cells(text) > room - 3:
        text = text[:-1]
    return f"{text}..."


def wrap(text: str, room: int) -> Iterator[str]:
    while cells(text[: 2 * room + 1]) > room:
        end = room
        while cells(text[:end]) > room:
            end -= 1
        space = text.rfind(" ", 1, end + 1)
        yield text[: space if space > 0 else end]
        text = text[space + 1 if space > 0 else end :]
    yield text


def section(out: Writer, label: str, lines: Iterable[str]) -> None:
    for number, line in enumerate(lines):
        out.hanging(Styled(("" if number else label).ljust(LABEL), "dim"), line, always=True)
