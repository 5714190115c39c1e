"""Which encoding a file's bytes are in."""

from collections.abc import Iterable

from journal.errors import UsageError
from journal.text.values import quoted

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel and Notepad write. Any of these is a guess, which the user is told of.
GUESSES = {
    "cp1252": "cp1252 (Windows, Western)",
    "mac-roman": "macroman (Mac, Western)",
    "cp1250": "cp1250 (Windows, Central European)",
    "cp1251": "cp1251 (Windows, Cyrillic)",
}


def read_encoding(word: str) -> str:
    try:
        b"a".decode(word, "replace")
    except (LookupError, ValueError):
        raise UsageError(
            f"{quoted(word)} is not an encoding.",
            "Try utf-8, cp1252, macroman, cp1250, cp1251 or shift-jis.",
        ) from None
    return word


def encoding_of(data: bytes, guesses: Iterable[str] = GUESSES) -> str:
    import chardet  # slow to start, and most commands read no file

    name = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=["ascii", *_UNICODE, *guesses],
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    # It names none for a text that starts as a binary format does, as with OTTO or BMW.
    return "utf-8" if name is None or name == "ascii" else name
