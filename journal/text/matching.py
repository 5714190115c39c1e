"""Text as people type it, and as it is safe to show."""

import json
import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

# Never taken for the start of a name where a joiner or free text could stand.
SMALL_WORDS = frozenset(
    """
    a an and the to of on in at by for from with or as is it its he she her his him they them their
    your my me we us not no but so if be was has had who that this some about after into out up
    """.split()  # noqa: SIM905
)
QUOTES = '"“”„'
DASHES = "‐‑‒–—―−"
_PLAIN = str.maketrans(
    dict.fromkeys(DASHES, "-")
    | dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u200b\ufeff\u00ad", "")
    # Unicode does not count these letters' strokes as accents, but people do.
    | {"ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
# Control characters, line breaks, and the marks that turn the direction of text.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


_BREAK = re.compile("\r?\n|[\t\u2028\u2029]")


def printable(text: str) -> str:
    """The text on one line, with whatever could steer a terminal spelt out, as in \\x1b."""
    if text.isprintable():
        return text
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], _BREAK.sub(" ", text))


def printable_lines(text: str) -> list[str]:
    """The text with its paragraphs: each line printable, and one empty line at most between."""
    lines = re.split("\r\n|[\n\u2028\u2029]", text.strip("\r\n"))
    kept = (line for before, line in pairwise(["-", *lines]) if line.strip() or before.strip())
    return [printable(line) if line.strip() else "" for line in kept]


# The marks that may be left out: accents, and the vowels of Hebrew and Arabic. Others make another
# letter, as in kana and Thai, and so do those of the Cyrillic й and ї.
_ACCENTS = re.compile(
    "(?<![иі])[\u0306\u0308]|[\u0300-\u0305\u0307\u0309-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670]"
)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~・·]")


@lru_cache(maxsize=16384)
def loose(text: str) -> str:
    """The form in which names and terms are compared: no case, accents or fancy punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN)
    if not letters.isascii():
        letters = unicodedata.normalize("NFC", _ACCENTS.sub("", letters))
    return " ".join(letters.split())


@lru_cache(maxsize=16384)
def bare(text: str) -> str:
    """The loose form, with a space for each run of punctuation: Det. Okafor is det okafor."""
    return " ".join(_PUNCTUATION.sub(" ", loose(text)).split()) or loose(text)


def has_words(text: str, words: str) -> bool:
    """Whether these whole words stand in the text, one after another."""
    return f" {bare(words)} " in f" {bare(text)} "


def has_words_starting(text: str, words: str) -> bool:
    """The same, but the last of them need only be the start of a word."""
    return f" {bare(words)}" in f" {bare(text)}"


def exact(text: str) -> str:
    """The form that only case does not change."""
    return unicodedata.normalize("NFC", text.casefold())


def quote(word: str) -> str:
    """The word as it must be typed to stay one word, at the prompt or in a shell."""
    if re.fullmatch(r"[\w@+,.:/=-]+", word):
        return word
    return in_quotes(word) if any(mark in word for mark in QUOTES) else f'"{word}"'


def in_quotes(text: str) -> str:
    """As one word that is read back exactly."""
    is_plain = text.isprintable() and not any(mark in text for mark in QUOTES)
    return f'"{text}"' if is_plain else "@" + json.dumps(text).replace("\x7f", "\\u007f")
