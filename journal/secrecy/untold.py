"""Where the whole story and the players' differ, so that the MC sees it marked."""

from collections.abc import Iterator
from typing import Any

from journal.domain.marks import contents_of
from journal.domain.state import Character, Power, State

# Bookkeeping, which no view of a record shows.
_NO_NEWS = {"changed", "entry", "session", "facts", "shifted", "lapsed", "nicknames"}


def untold(whole: State, known: State) -> Iterator[str]:
    """The id of each record that the players lack or have otherwise, and a `field_key` for each
    such field of a character."""
    for name, records in vars(whole).items():
        if name not in ("spent", "offers") and isinstance(records, dict):
            theirs = getattr(known, name)
            for key, record in records.items():
                if isinstance(record, Character) and key in theirs:
                    yield from (field_key(key, f) for f in _differing(record, theirs[key]))
                elif hasattr(record, "id") and (
                    key not in theirs or _differing(record, theirs[key])
                ):
                    yield key


def field_key(who: str, field: str) -> str:
    return f"{who}:{field}"


def _differing(ours: Any, theirs: Any) -> list[str]:
    if ours == theirs:
        return []
    ours, theirs = _fields(ours), _fields(theirs)
    return [name for name in ours if ours[name] != theirs.get(name) and name not in _NO_NEWS]


def _fields(record: Any) -> dict[str, Any]:
    if isinstance(record, Character):
        return vars(record) | {"power": None} | (record.power or Power())._asdict()
    kind: type = type(record)
    return {name: getattr(record, name) for name in contents_of(kind)}
