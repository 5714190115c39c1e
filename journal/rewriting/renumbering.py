"""Giving an entry other numbers: its own, and those of every entry and id that it points at."""

import re
from collections.abc import Mapping
from typing import Any

from journal.domain.ids import ID_IN_TEXT
from journal.domain.marks import ENTRY, ID, PERSON, THING, WITH_IDS
from journal.history.entry import Entry
from journal.rewriting.fields import Field, rewritten

# An id starts with the entry that gave it, as in 12.2 or f12.1. A Debt's has its parties' ids too,
# and then a count: 12-2-4-1.
_ENTRY_IN_ID = re.compile(r"^([a-z]*)(\d+)|(-)(\d+)(?=[.\d]*-)")


def renumbered(entry: Entry, numbers: Mapping[int, int]) -> Entry:
    """A number that is not among the `numbers` stays as it is."""

    def convert(field: Field) -> Any:
        if field.role is ENTRY:
            return numbers.get(field.value, field.value)
        if field.role in (PERSON, THING, ID):
            return renumbered_id(field.value, numbers)
        if field.role is WITH_IDS:
            return ID_IN_TEXT.sub(lambda at: f"@{renumbered_id(at[0][1:], numbers)}", field.value)
        return field.value

    return rewritten(entry, convert)


def renumbered_id(key: str, numbers: Mapping[int, int]) -> str:
    def convert(found: re.Match[str]) -> str:
        before, number = filter(lambda group: group is not None, found.groups())
        return f"{before}{numbers.get(int(number), number)}"

    return _ENTRY_IN_ID.sub(convert, key)
