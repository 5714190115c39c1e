"""Text as people type it, and as it is safe to show."""

import re
import unicodedata
from functools import lru_cache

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
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], _BREAK.sub(" ", text))


@lru_cache(maxsize=4096)
def loose(text: str) -> str:
    """The form in which names and terms are compared: no case, accents or fancy punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
