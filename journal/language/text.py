"""Text as people type it and as their editors save it."""

import codecs
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from journal.errors import UsageError

MAX_FILE_BYTES = 50_000_000
MAX_FILE_LINES = 500_000

DASHES = "‐‑‒–—―−"
_PLAIN = str.maketrans(
    dict.fromkeys(DASHES, "-")
    | dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u200b\ufeff\u00ad", "")
    # Unicode does not count these letters' strokes as accents, but people do.
    | {"ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
# UTF-32 first, as its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Control characters, line breaks, and the marks that turn the direction of text.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with whatever could steer a terminal spelt out, as in \\x1b."""
    return UNPRINTABLE.sub(lambda found: " " if found[0] == "\t" else ascii(found[0])[1:-1], text)


@lru_cache(maxsize=4096)
def loose(text: str) -> str:
    """The form in which names and terms are compared: no case, accents or fancy punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def read_text(path: Path, *, limited: bool = True) -> str:
    """A user's file, whatever its encoding, with every line end made a newline."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1 if limited else -1)
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.", "Check the path.") from None
    if limited and len(data) > MAX_FILE_BYTES:
        raise UsageError(f"{path} is larger than 50 MB.", "Split it into smaller files.")
    text = _decode(data)
    if text is None or "\0" in text:
        raise UsageError(
            f"{path} is not a text file that can be read.",
            "Save it as plain text in UTF-8 (a spreadsheet as CSV), then try again.",
        )
    text = re.sub(r"\r+\n|\r", "\n", text).removesuffix("\x1a")
    if limited and text.count("\n", 0, len(text) - 1) >= MAX_FILE_LINES:
        raise UsageError(f"{path} has more than 500,000 lines.", "Split it into smaller files.")
    return text


def _decode(data: bytes) -> str | None:
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) // 4:
        # UTF-16 with no mark: Latin letters leave every other byte zero.
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
