"""Small pieces of plain text that sheets, receipts, briefs and cards share."""

from collections import Counter
from collections.abc import Iterable


def boxes(filled: int, size: int) -> str:
    return "[x]" * filled + "[ ]" * (size - filled)


def track(filled: int, size: int) -> str:
    return f"{boxes(filled, size)} {filled} of {size}" if size <= 12 else f"{filled} of {size}"


def marked(text: str, is_secret: bool) -> str:
    return f"{text} [secret]" if is_secret else text


def tally(lines: Iterable[str]) -> list[str]:
    return [line if count == 1 else f"{line} x{count}" for line, count in Counter(lines).items()]
