"""Which encoding a file's bytes are in, when nothing in the file says."""

import codecs
import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from journal.errors import UsageError
from journal.text.values import quoted

# UTF-32 first, as its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# What Excel and Notepad write, the likeliest first.
_LEGACY = {
    "cp1252": "Windows, Western",
    "macroman": "Mac, Western",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
}
_NOT_ASCII = re.compile(r"(?<![A-Za-z])[A-Za-z]*+[^\x00-\x7f][^\x00-@\[-`{-\x7f]*+")
_SAMPLE = 200_000
# The marks that stand before a letter, and after one, in ordinary writing.
_BEFORE, _AFTER = "‘’“„«¿¡–—…\xa0´", "’”“»–—…\xa0™®°²´"


class Decoded(NamedTuple):
    text: str
    guess: str = ""  # what to tell the user, if the encoding could be another


def read_encoding(word: str) -> str:
    try:
        b"a".decode(word, "replace")
    except (LookupError, ValueError):
        raise UsageError(
            f"{quoted(word)} is not an encoding.", f"Try utf-8, {', '.join(_LEGACY)} or shift-jis."
        ) from None
    return word


def evident(start: bytes) -> str | None:
    """The encoding that a file's first bytes give away."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if start.count(0) > len(start) // 4:  # in UTF-16, Latin letters leave every other byte zero
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    return None


def decode(data: bytes, encoding: str | None = None) -> Decoded | None:
    certain = evident(data) if data.startswith(tuple(dict(_MARKS))) else encoding or evident(data)
    with suppress(ValueError):
        return Decoded(data.decode(certain or "utf-8"))
    readings = {}
    for name in () if certain else _LEGACY:
        with suppress(UnicodeDecodeError):
            readings[name] = data.decode(name)
    if not readings:
        return None
    words = {name: _NOT_ASCII.findall(text[:_SAMPLE]) for name, text in readings.items()}
    best = min(words, key=lambda name: sum(map(_oddness, words[name])))
    return Decoded(readings[best], f"is not UTF-8, and was read as {best} ({_LEGACY[best]})")


def _oddness(word: str) -> int:
    """How many pairs of neighbours in it no one would write, such as the nŽ of RenŽe."""
    latin = [c for c in word if "À" <= c < "Ͱ" and c.isalpha()]
    odd = len(word) - 1 if len(latin) == len(word) > 1 else 0  # no plain letter at all
    for one, other in pairwise(word):
        if one.isalpha() and other.isalpha():
            odd += (one.islower() and other.isupper()) or (one < "Ͱ") != (other < "Ͱ")
        elif one.isalpha() or other.isalpha():
            odd += other not in _AFTER if one.isalpha() else one not in _BEFORE
    return odd
