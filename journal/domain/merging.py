"""Putting one person in another's place throughout the state, by the marks on its fields."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from journal.domain.marks import PERSON, contents_of, is_record
from journal.domain.records import changed
from journal.domain.state import State


def replace_people(state: State, merges: Mapping[str, str], *, but: Collection[str] = ()) -> None:
    """Each key of `merges` gives way to its value. A list that had both then has one, and a
    dictionary keeps what the kept one had."""

    def replaced(value: Any, is_person: bool) -> Any:
        kind: Any = type(value)
        if kind is str:
            return merges.get(value, value) if is_person else value
        if kind is dict:
            entries = {key: replaced(item, is_person) for key, item in value.items()}
            for old, new in merges.items() if is_person else ():
                if old in entries:
                    entries.setdefault(new, entries.pop(old))
            return entries
        if kind in (tuple, list, set, frozenset):
            items = [replaced(item, is_person) for item in value]
            if is_person and any(old in value for old in merges):
                items = list(dict.fromkeys(items))
            return kind(items)
        changes = {}
        for name, is_marked in _naming_people(kind).items():
            was = getattr(value, name)
            if not was or (type(was) is str and was not in merges):
                continue  # nearly every field, and quickly
            if (now := replaced(was, is_marked)) != was:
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
