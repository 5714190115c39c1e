"""What a string or a number on an event, on a command or in the state is.

Names, secrets, corrections, erasing and joining copies know no kind of event and no field of the
state. They go by these.
"""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from datetime import date
from enum import StrEnum
from functools import cache
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from pydantic import BaseModel


class Mark(StrEnum):
    PUBLIC = "public"  # our own word, or a number, which gives nothing away
    PERSON = "person"  # a character's id
    THING = "thing"  # the id of anything else, such as a Debt, a clock or a note
    WORDS = "words"  # a user's text, in which a secret name is masked
    NAME = "name"  # a name that a character is given
    ID = "id"  # any id that is only pointed at, so that its secret is not this record's
    ENTRY = "entry"  # an entry's number


class Wording(StrEnum):
    """What a user's words do, which decides how they are erased."""

    PROSE = "prose"  # they are only read
    LABEL = "label"  # the rules match them with the same words elsewhere, or they are a term
    NAMING = "naming"  # they are someone's name, or a file's
    WITH_IDS = "with ids"  # ours or a house rule's, with @ID for each name
    AS_TYPED = "as typed"  # a whole line, which may hold any of these


PUBLIC, PERSON, THING, WORDS, NAME, ID, ENTRY = Mark
PROSE, LABEL, NAMING, WITH_IDS, AS_TYPED = Wording
Public = Annotated[str, PUBLIC]
Person = Annotated[str, PERSON]
Thing = Annotated[str, THING]
Words = Annotated[str, WORDS]
Label = Annotated[str, WORDS, LABEL]
Naming = Annotated[str, WORDS, NAMING]
GivenName = Annotated[str, NAME, NAMING]
Author = Annotated[str, PUBLIC, NAMING]
Id = Annotated[str, ID]
EntryNumber = Annotated[int, ENTRY]
Quantity = Annotated[int, PUBLIC]  # any other number
SECRET = "(secret)"  # what stands in for words that the players may not see


_PLAIN = (str, Any, int, float, bool, date, NoneType, ...)


class UnreadableMarksError(TypeError):
    def __init__(self, field: str) -> None:
        super().__init__(
            f"The marks of {field} cannot be read, so its secrets could not be kept. Give it a "
            "type made of text, numbers and records: see docs/extending.md"
        )


class Contents(NamedTuple):
    """What a field's type can hold."""

    marks: frozenset[Mark]
    records: tuple[type, ...]  # which have marks of their own
    has_unmarked_text: bool


def is_record(kind: Any) -> bool:
    if not isinstance(kind, type):
        return False
    return is_dataclass(kind) or hasattr(kind, "_fields") or BaseModel in kind.__mro__


def annotations_of(record: type) -> dict[str, Any]:
    """The type of every field. A field with none would pass for public, so that is an error."""
    if issubclass(record, BaseModel):
        return {name: field.rebuild_annotation() for name, field in record.model_fields.items()}
    names = [f.name for f in fields(record)] if is_dataclass(record) else vars(record)["_fields"]
    hints = get_type_hints(record, include_extras=True)
    if missing := [name for name in names if name not in hints]:
        raise UnreadableMarksError(f"{record.__name__}.{missing[0]}")
    return {name: hints[name] for name in names}


@cache
def contents_of(record: type) -> dict[str, Contents]:
    found = {}
    for name, annotation in annotations_of(record).items():
        leaves = list(_leaves(annotation))
        if not all(_is_readable(leaf) for leaf, _ in leaves):
            raise UnreadableMarksError(f"{record.__name__}.{name}")
        found[name] = Contents(
            frozenset(mark for _, mark in leaves if mark),
            tuple(leaf for leaf, _ in leaves if is_record(leaf)),
            any(leaf in (str, Any) and not mark for leaf, mark in leaves),
        )
    return found


def _is_readable(leaf: Any) -> bool:
    """Any other type, such as an alias or a plain class, could hold text that we do not see."""
    return leaf in _PLAIN or get_origin(leaf) is Literal or is_record(leaf)


def _leaves(annotation: Any, mark: Mark | None = None) -> Iterator[tuple[Any, Mark | None]]:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from _leaves(parts[0], next((p for p in parts if isinstance(p, Mark)), mark))
    elif origin is None or origin is Literal:
        yield annotation, mark
    else:
        for part in parts:
            yield from _leaves(part, mark)


@cache
def marked(record: type, *marks: Mark) -> tuple[str, ...]:
    """The fields with one of these marks. To be safe, text with no mark counts as words."""
    return tuple(
        name
        for name, contents in contents_of(record).items()
        if not contents.marks.isdisjoint(marks) or (WORDS in marks and contents.has_unmarked_text)
    )


def people_in(record: Any) -> list[str]:
    """Each one whom a field of a record names. Anything that is no record names no one."""
    kind: type = type(record)
    fields = marked(kind, PERSON) if is_record(kind) else ()
    return [who for field in fields if isinstance(who := getattr(record, field), str)]
