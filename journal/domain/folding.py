"""The one fold, which applies an entry's events to the state, part by part."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from journal.domain.event import Event, NextPart
from journal.domain.ids import id_of
from journal.domain.marks import PERSON, THING
from journal.domain.state import State


def parts(events: Sequence[Event]) -> list[Sequence[Event]]:
    """An entry's events, by the thing that each is of. Most entries are of one thing."""
    if len(events) < 3 or NextPart not in map(type, events):
        return [events] if events else []
    runs = groupby(events, lambda event: type(event) is NextPart)
    return [tuple(run) for is_between, run in runs if not is_between]


def joined(some: Iterable[Sequence[Event]]) -> list[Event]:
    """Parts as the events of one entry."""
    events: list[Event] = []
    for part in filter(None, some):
        events += [NextPart(), *part] if events else part
    return events


def fold(state: State, entry: int, events: Sequence[Event]) -> None:
    state.entry = entry
    for part in parts(events):
        for event in part:
            event.apply(state)
        if state.secrets and _pass_secrets_on(state, part):
            continue
        for who in part[0].ids(PERSON):
            state.seen[state.merged.get(who, who)] = state.sessions


def subjects_of(part: Sequence[Event]) -> list[str]:
    """The ids that a part of an entry is about. If any is secret, so is all of the part."""
    keys = part[0].ids(PERSON, THING)
    if part[0].quiet:  # such as taking an offer, which is about what the offer does
        keys += next((e.ids(PERSON, THING) for e in part[1:] if not e.is_internal), [])
    for event in part:
        if key := event.rests_on():
            keys.append(key)
    return keys


def _pass_secrets_on(state: State, part: Sequence[Event]) -> bool:
    """Whatever comes of a secret waits on it. Gives whether the part is secret."""
    if behind := state.secrets_behind(subjects_of(part)):
        _hide(state, id_of(state.entry), behind)
    for event in part:
        if key := event.brings_in():
            owner = state.character(event.track_of() or "")
            own = state.secrets_behind(event.ids(PERSON, THING))
            if secrets := own if owner and owner.is_pc else own | behind:
                _hide(state, key, secrets)
    return bool(behind)


def _hide(state: State, key: str, secrets: set[str]) -> None:
    if secrets := secrets.union(state.hidden_by.get(key, ())) - {key}:
        state.hidden_by[key] = tuple(sorted(secrets))
