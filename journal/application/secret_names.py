"""Finding a secret character's name in a user's text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

from journal.language.text import loose

SECRET = "(secret)"


class SecretNames:
    """Finds a secret name, unless it is only part of a public one, or is public as well. Its last
    word counts too, but only with its capital: "The Hand" must not hide "lends a hand"."""

    def __init__(self, secret: frozenset[str], public: tuple[str, ...]) -> None:
        wider = [name for name in public if any(loose(s) in loose(name) for s in secret)]
        known = {word for name in public for word in name.split()}
        last = {w for name in secret if len(w := name.split()[-1]) > 2 and w.istitle()} - known
        self._pattern = re.compile(
            rf"(?<!\w)(?:{_any(wider)}|(?P<secret>{_any(secret)}|(?-i:{_any(last)})))(?!\w)",
            re.IGNORECASE,
        )

    def mask(self, text: str) -> str:
        for found in reversed(list(self._pattern.finditer(_bare(text)))):
            if found["secret"]:
                text = normalize("NFC", text)
                text = text[: found.start()] + SECRET + text[found.end() :]
        return text


secret_names = lru_cache(maxsize=64)(SecretNames)


def _any(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(map(_bare, names), key=len, reverse=True))) or "(?!)"


def _bare(text: str) -> str:
    """The text without its accents, letter for letter."""
    return (
        text if text.isascii() else "".join(normalize("NFD", c)[0] for c in normalize("NFC", text))
    )
