"""Events as lines to read and as JSON. Both take events that have passed the secret filter."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from journal.domain.event import Event, Teller
from journal.domain.folding import joined, parts
from journal.domain.marks import PERSON, SECRET, marked
from journal.domain.remarks import ReasonGiven
from journal.domain.state import State
from journal.history.history import History
from journal.history.markers import EntryStruck, Marker, RollRevised, UndoOrRedo, sections
from journal.rules.cast.joining import Joined
from journal.rules.offers.taking import OffersTaken
from journal.rules.rolls.events import roll_in
from journal.rules.story.sessions import SessionEnded
from journal.secrecy.filter import SecretFilter
from journal.text.wording import aside

_MOST_SECTIONS = 12


def as_json(events: Sequence[Event], say: Teller) -> list[dict[str, Any]]:
    return [_as_json(event, say) for event in events if not event.is_internal]


def _as_json(event: Event, say: Teller) -> dict[str, Any]:
    """An event with its kind, and with each character's present name beside their id."""
    data = {"kind": event.kind, **event.model_dump(mode="json")}
    for field in marked(type(event), PERSON):
        if field != "id" and field in data:
            ids = data[f"{field}_id"] = data[field]
            data[field] = (
                list(map(say.name, ids)) if isinstance(ids, list) else ids and say.name(ids)
            )
    return data


def tell(events: Sequence[Event], say: Teller, *, as_story: bool = False) -> list[str]:
    if len(some := parts(events)) > 1:
        return [line for part in some for line in tell(part, say, as_story=as_story)]
    if len(events) > 1 and type(events[0]) is SessionEnded:
        events = events[1:]  # the entry is about the start that ended it
    spoken = [event for event in events[1:] if not event.goes_without_saying()]
    if events and type(events[0]) is not OffersTaken:
        spoken.insert(0, events[0])
    lines = [event.recount(say) if as_story else event.tell(say) for event in spoken or events[-1:]]
    told = list(filter(None, lines))
    if len(told) > 1:
        counts = [(line, len(list(repeats))) for line, repeats in groupby(told)]
        times = "{}, {} times over" if as_story else "{} x{}"
        told = [line if count == 1 else times.format(line, count) for line, count in counts]
    reasons = "".join([aside(event.text) for event in events if type(event) is ReasonGiven])
    return [told[0] + reasons, *told[1:]] if told and reasons else told


def tell_tonight(events: Sequence[Event], say: Teller) -> list[str]:
    """As a story, but with its dice, which the table wants to see."""
    told = []
    for part in parts(events):
        lines = tell(part, say, as_story=True) or tell(part, say)
        told += [roll.tell(say), *lines[1:]] if (roll := roll_in(part)) else lines
    return told


def teller(state: State, *gone: Sequence[Event]) -> Teller:
    """A teller that also knows those who joined in entries that are no longer live."""
    joined = (event for events in gone for event in events if isinstance(event, Joined))
    return Teller(state, {e.id: e.name for e in joined if not state.character(e.id)})


def tell_entry(
    events: Sequence[Event],
    history: History,
    secrets: SecretFilter,
    say: Teller,
    before: dict[int, tuple[Event, ...]],
) -> list[str]:
    """Any entry, corrections included. `before` has what stood in the slots that it changed."""
    lines: list[str] = []
    found = sections(secrets.reasons(events))
    for marker, own in found[:_MOST_SECTIONS]:
        if marker is None:
            lines += _played(own, None, secrets, say)
            continue
        if isinstance(marker, UndoOrRedo):
            told = tell_entry(history.entry(marker.entry).events, history, secrets, say, {})[:1]
        elif isinstance(marker, EntryStruck):
            told = _played(before.get(marker.entry, ()), marker, secrets, say)[:1]
        else:
            told = _played(news_in(marker, own, before), marker, secrets, say)
        heading = secrets.remains([marker])[0].tell(say)
        lines += [f"{heading}: {told[0]}", *told[1:]] if told else [heading]
    if len(found) > _MOST_SECTIONS:
        lines.append(f"and {len(found) - _MOST_SECTIONS} more")
    return lines


def news_in(
    marker: Marker | None, events: Sequence[Event], before: dict[int, tuple[Event, ...]]
) -> Sequence[Event]:
    """Help tells a roll again, but not what had followed from it already."""
    if not isinstance(marker, RollRevised):
        return events
    old = before.get(marker.entry, ())
    return joined(_new_in(part, old) for part in parts(events))


def _new_in(part: Sequence[Event], old: Sequence[Event]) -> list[Event]:
    return [part[0], *(event for event in part[1:] if event.is_internal or event not in old)]


def _played(
    events: Sequence[Event], marker: Marker | None, secrets: SecretFilter, say: Teller
) -> list[str]:
    lines = tell(_shown_play(events, marker, secrets), say)
    return [SECRET, *lines] if events and secrets.hides_part(parts(events)[0]) else lines


def _shown_play(
    events: Sequence[Event], marker: Marker | None, secrets: SecretFilter
) -> Sequence[Event]:
    """Of what is secret, only what the PCs' sheets show anyway."""
    return joined(
        [secrets.events(events), secrets.overheard(events, marker.entry if marker else None)]
    )


def shown_of(events: Sequence[Event], secrets: SecretFilter) -> list[Event]:
    """The events of any entry that may be shown, markers included."""
    shown: list[Event] = []
    for marker, own in sections(secrets.reasons(events)):
        markers: list[Marker] = [marker] if marker else []
        shown += secrets.remains(markers)
        shown += _shown_play(own, marker, secrets)
    return shown
