"""Where the whole story and the players' differ, so that the MC sees it marked."""

from collections.abc import Iterator
from typing import Any

from journal.domain.marks import contents_of, people_in
from journal.domain.state import Character, Power, State

# Bookkeeping, which no view of a record shows.
_NO_NEWS = {
    "changed",
    "entry",
    "session",
    "facts",
    "shifted",
    "lapsed",
    "nicknames",
    "picked",
    "pc_since",
}


def untold(whole: State, known: State) -> Iterator[str]:
    """The id of each record that the players lack or have otherwise, and a `field_key` for each
    field that differs. A character is marked only by its fields."""
    for name, records in vars(whole).items():
        if name in ("spent", "offers") or not isinstance(records, dict):
            continue
        theirs = getattr(known, name)
        for key, record in records.items():
            if hasattr(record, "id") and record != theirs.get(key):
                fields = _differing(record, theirs[key]) if key in theirs else None
                yield from (field_key(key, field) for field in fields or ())
                yield from [key] if fields is None or (fields and name != "characters") else ()
        for ended in (theirs[key] for key in theirs.keys() - records.keys()):
            yield from (field_key(who, name) for who in people_in(ended))


def field_key(who: str, field: str) -> str:
    return f"{who}:{field}"


def _differing(ours: Any, theirs: Any) -> list[str]:
    ours, theirs = _fields(ours), _fields(theirs)
    return [name for name in ours if ours[name] != theirs.get(name) and name not in _NO_NEWS]


def _fields(record: Any) -> dict[str, Any]:
    if isinstance(record, Character):
        return vars(record) | {"power": None} | (record.power or Power())._asdict()
    kind: type = type(record)
    return {name: getattr(record, name) for name in contents_of(kind)}
