"""Ids, each of which is made from the number of the entry that gave it."""

import re
from string import ascii_lowercase

ID_IN_TEXT = re.compile(r"(@\d+(?:\.\d+)?)")


def id_of(entry: int) -> str:
    """The id under which an entry itself is kept secret."""
    return f"e{entry}"


def entry_of(key: str) -> int:
    """The entry that gave something this id."""
    return int(re.split(r"\D+", key.lstrip(ascii_lowercase))[0])
