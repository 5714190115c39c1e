"""Putting one person in another's place throughout the state, by the marks on its fields."""

from collections.abc import Collection
from functools import cache
from typing import Any

from journal.domain.marks import PERSON, contents_of, is_record
from journal.domain.records import changed
from journal.domain.state import State


def replace_person(state: State, old: str, new: str, *, but: Collection[str] = ()) -> None:
    """A list that had both has `new` once. A dictionary that had both keeps `new`'s value."""

    def replaced(value: Any, is_person: bool) -> Any:
        kind: Any = type(value)
        if kind is str:
            return new if is_person and value == old else value
        if kind is dict:
            entries = {key: replaced(item, is_person) for key, item in value.items()}
            if is_person and old in entries:
                entries.setdefault(new, entries.pop(old))
            return entries
        if kind in (tuple, list, set, frozenset):
            items = [replaced(item, is_person) for item in value]
            if is_person and old in value and new in value:
                return kind(list(dict.fromkeys(items)))
            return kind(items)
        changes = {}
        for name, is_marked in _naming_people(kind).items():
            if (was := getattr(value, name)) and (now := replaced(was, is_marked)) != was:
                changes[name] = now
        return changed(value, changes) if changes else value

    record: type = type(state)
    for name, is_marked in _naming_people(record).items():
        if name not in but:
            setattr(state, name, replaced(getattr(state, name), is_marked))


@cache
def _naming_people(kind: type) -> dict[str, bool]:
    """The fields that can name someone, each with whether it does so itself or in its records."""
    fields = contents_of(kind) if is_record(kind) else {}
    return {
        name: PERSON in contents.marks
        for name, contents in fields.items()
        if PERSON in contents.marks or any(map(_naming_people, contents.records))
    }
