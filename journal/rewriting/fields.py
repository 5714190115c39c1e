"""Visiting every marked value inside an entry, however deep it lies.

It goes by the types of the fields, and so knows no kind of event and no command.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_json

from journal.catalog import CATALOG
from journal.domain.command import Command
from journal.domain.event import Event
from journal.domain.follow_up import HOUSE_LINE, Proposal
from journal.domain.marks import (
    ENTRY,
    PROSE,
    PUBLIC,
    WITH_IDS,
    WORDS,
    Mark,
    Wording,
    annotations_of,
    is_record,
)
from journal.domain.versions import topic_for
from journal.errors import UsageError
from journal.history.entry import Entry, Header


class Field(NamedTuple):
    """A text, an id or an entry's number, and where it stands."""

    value: Any
    role: Mark | Wording
    event: Event | None  # none, if it is in the header or its command
    name: str  # of the event's or the header's field that holds it
    is_typed: bool  # it was given to the entry's command, and not looked up or offered


Convert = Callable[[Field], Any]
_Walker = Callable[[Any, Field, Convert], Any]  # takes JSON, and gives it converted


def rewritten(entry: Entry, convert: Convert) -> Entry:
    """With each field as `convert` gives it. If none differs, it is the very same entry."""
    events = tuple(rewritten_event(event, convert) for event in entry.events)
    header, command = entry.header, entry.header.command
    if command:
        command = _proposal(command, Field(None, PUBLIC, None, "command", True), convert)
    was = header.model_dump(mode="json", exclude={"command"})
    now = _fields_of(Header, was, None, convert)
    if (events, command, now) == (entry.events, header.command, was):
        return entry
    header = Header.model_validate_json(to_json(now | {"command": command}))
    return Entry(header.number, header, events, entry.row)


def rewritten_event(event: Event, convert: Convert) -> Event:
    was = event.model_dump(mode="json")
    now = _fields_of(type(event), was, event, convert)
    return event if now == was else event.model_validate_json(to_json(now))


def texts_in(subject: Entry | BaseModel) -> list[Field]:
    """Of an entry, an event or any other model, always in the same order."""
    found: list[Field] = []

    def note(field: Field) -> Any:
        if isinstance(field.role, Wording) and field.value:
            found.append(field)
        return field.value

    if isinstance(subject, Entry):
        rewritten(subject, note)
    else:
        event = subject if isinstance(subject, Event) else None
        _fields_of(type(subject), subject.model_dump(mode="json"), event, note)
    return found


def _fields_of(
    model: type, data: dict[str, Any], event: Event | None, convert: Convert
) -> dict[str, Any]:
    return data | {
        name: walk(data[name], Field(None, PUBLIC, event, name, False), convert)
        for name, walk in _walkers(model).items()
        if data.get(name)
    }


@cache
def _walkers(model: type) -> dict[str, _Walker]:
    return {name: _walker(annotation) for name, annotation in annotations_of(model).items()}


def _walker(annotation: Any, role: Mark | Wording | None = None) -> _Walker:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        wordings = [part for part in parts if isinstance(part, Wording)]
        marks = [part for part in parts if isinstance(part, Mark)]
        return _walker(parts[0], [role, *marks, *wordings][-1])
    if origin in (Union, UnionType):
        return _in_turn([_walker(part, role) for part in parts])
    if origin is dict:
        return _mapping(*(_walker(part, role) for part in parts))
    if origin in (tuple, list, set, frozenset):
        return _sequence([_walker(part, role) for part in parts if part is not ...])
    if annotation is Proposal:
        return _proposal
    if is_record(annotation):
        return _record(annotation)
    if annotation is Any:
        return _anything
    if annotation is str and role is not PUBLIC:  # to be safe, text with no mark counts as prose
        return _leaf(str, PROSE if role is None or role is WORDS else role)
    return _leaf(int, ENTRY) if annotation is int and role is ENTRY else _unchanged


def _unchanged(value: Any, place: Field, convert: Convert) -> Any:
    return value


def _leaf(kind: type, role: Mark | Wording) -> _Walker:
    def walk(value: Any, place: Field, convert: Convert) -> Any:
        return convert(Field(value, role, *place[2:])) if type(value) is kind else value

    return walk


def _in_turn(walkers: list[_Walker]) -> _Walker:
    """For a union. Each walker passes over a value that is not of its type."""

    def walk(value: Any, place: Field, convert: Convert) -> Any:
        for walker in walkers:
            value = walker(value, place, convert)
        return value

    return walk


def _mapping(keys: _Walker, items: _Walker) -> _Walker:
    def walk(value: Any, place: Field, convert: Convert) -> Any:
        if type(value) is not dict:
            return value
        return {keys(k, place, convert): items(v, place, convert) for k, v in value.items()}

    return walk


def _sequence(walkers: list[_Walker]) -> _Walker:
    def walk(value: Any, place: Field, convert: Convert) -> Any:
        if type(value) not in (list, tuple):
            return value
        return [walkers[n % len(walkers)](item, place, convert) for n, item in enumerate(value)]

    return walk


def _record(model: type) -> _Walker:
    def walk(value: Any, place: Field, convert: Convert) -> Any:
        walkers = _walkers(model)  # only now, as a record may hold its own kind
        if place.is_typed and not issubclass(model, Command):
            place = place._replace(is_typed=False)
        if type(value) is not dict:
            is_a_tuple = issubclass(model, tuple)
            return _sequence([*walkers.values()])(value, place, convert) if is_a_tuple else value
        return {k: walkers.get(k, _anything)(v, place, convert) for k, v in value.items()}

    return walk


def _proposal(value: Any, place: Field, convert: Convert) -> Any:
    """A command's fields have their marks on the command."""
    if type(value) is not dict:
        return value
    topic, was = str(value.get("topic")), value.get("data", {})
    walk: _Walker = _anything
    if topic.startswith(HOUSE_LINE):
        walk = _mapping(_unchanged, _with_ids)
    with suppress(UsageError):
        model, was = CATALOG.current(Proposal.model_construct(topic=topic, data=was))
        topic, walk = topic_for(model.verb, model.upcasters), _record(model)
    if text := value.get("text"):  # it is an offer
        place = place._replace(is_typed=False)
        value = value | {"text": _with_ids(text, place, convert)}
    now = walk(was, place, convert)
    return value if now == was else value | {"topic": topic, "data": now}


def _anything(value: Any, place: Field, convert: Convert) -> Any:
    walk = _mapping(_unchanged, _anything) if type(value) is dict else _sequence([_anything])
    return walk(_prose(value, place, convert), place, convert)


_prose, _with_ids = _leaf(str, PROSE), _leaf(str, WITH_IDS)
