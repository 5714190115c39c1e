"""The SQL tables of the story: its entries, sessions and scenes, and who was in them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from journal.domain.marks import PERSON
from journal.rules.story.sessions import NoteTaken, SceneStarted, SessionStarted
from journal.viewing import View, as_json, tell, what_it_does
from projections.analytics.declaring import WHEN, WHO, Rows, about, person, table
from projections.views.appearances import BECOMING_A_PC, parties_to
from projections.views.prep import prep_of


@table(
    *WHEN,
    "position INTEGER its place in the story, where an inserted entry has a late number",
    "scene INTEGER the entry that began its scene, if any",
    "kind VARCHAR its first event's",
    "time TIMESTAMPTZ when it was logged",
    "author VARCHAR who logged it",
    "text VARCHAR as the log tells it",
    "secret BOOLEAN the players lack some or all of it; never true without --mc",
    "starred BOOLEAN it has a star",
    costly={
        "kind": lambda view: (moment.events[0].kind for moment in view.moments),
        "time": lambda view: (view.signature(moment)[0] for moment in view.moments),
        "author": lambda view: (view.signature(moment)[1] for moment in view.moments),
        "text": lambda view: ("; ".join(tell(moment.events, view.say)) for moment in view.moments),
        "secret": lambda view: (view.is_secret(moment.entry) for moment in view.moments),
        "starred": lambda view: (moment.entry in view.state.stars for moment in view.moments),
    },
)
def entries(view: View) -> Rows:
    """One row an entry of the story."""
    for position, (entry, session, scene, _) in enumerate(view.moments, 1):
        yield entry, session, position, scene


@table(
    *WHO,
    "number INTEGER its place in the entry, from 1",
    "kind VARCHAR as the reference lists them",
    "data JSON the event, as --json gives it",
)
def events(view: View) -> Rows:
    """One row a domain event. `who` is the first character that it names."""
    for moment in view.moments:
        listed = [event for event in moment.events if not event.is_internal]
        for number, event in enumerate(listed, 1):
            who = next(iter(event.ids(PERSON)), None)
            data = to_json(as_json([event], view.say)[0]).decode()
            yield *about(view, moment, who), number, event.kind, data


@table(
    "session INTEGER its number, where 0 is session zero",
    "entry INTEGER the entry that started it",
    "title VARCHAR empty if it has none",
    "date DATE the day of play",
    "absent VARCHAR[] the PCs who were away",
)
def sessions(view: View) -> Rows:
    """One row a session."""
    for moment, start in view.events(SessionStarted):
        absent = list(map(view.say.name, start.absent))
        yield moment.session, moment.entry, start.title, start.date, absent


@table(*WHEN, "title VARCHAR as typed", "entries INTEGER how many it holds, its own among them")
def scenes(view: View) -> Rows:
    """One row a scene."""
    lengths = Counter(moment.scene for moment in view.moments)
    for moment, scene in view.events(SceneStarted):
        yield moment.entry, moment.session, scene.title, lengths[moment.entry]


@table(*WHEN, "kind VARCHAR note or prep", "title VARCHAR of prep", "text VARCHAR as written")
def notes(view: View) -> Rows:
    """One row a note, and then one for each note of prep that stands."""
    for moment, note in view.events(NoteTaken):
        yield moment.entry, moment.session, "note", None, note.text
    for moment, prep in prep_of(view):
        yield moment.entry, moment.session, "prep", prep.title, prep.text


@table(
    *WHEN,
    "who VARCHAR the PC whose choice it is; null for the MC's",
    "who_id VARCHAR their lasting id",
    "number INTEGER as `take` knows it",
    "text VARCHAR what it does",
    "sure BOOLEAN a bare `take` logs it",
    "state VARCHAR taken, open or passed",
    "taken_entry INTEGER the entry that first took it",
)
def offers(view: View) -> Rows:
    """One row an offer that an entry made. One that lapsed, or lost to another, was passed."""
    for moment, number, offer, taken_by, is_open in view.offers_made():
        state = "taken" if taken_by else "open" if is_open else "passed"
        text = what_it_does(offer, view.say.name)
        yield *about(view, moment, offer.who), number, text, offer.is_sure, state, taken_by


@table(*WHO, "scene INTEGER the entry that began the scene, if any")
def appearances(view: View) -> Rows:
    """One row for each party to an entry of play. Joining, renaming and `set` do not count."""
    for moment in view.moments:
        for who in parties_to(moment):
            if (one := view.state.character(who)) and not one.sort:
                yield *about(view, moment, who), moment.scene


@table("session INTEGER its number", *WHO[2:])
def attendance(view: View) -> Iterable[tuple[Any, ...]]:
    """One row for each PC who was active at some point of a session, and not absent."""
    active: dict[str, None] = {}
    absent: tuple[str, ...] = ()
    rows: dict[tuple[Any, ...], None] = {}
    pcs: set[str] = set()
    for moment in view.moments:
        for event in moment.events:
            if event.kind in ("character_died", "character_retired"):
                active.pop(event.ids(PERSON)[0], None)
            elif event.kind in (*BECOMING_A_PC, "character_revived", "session_started"):
                pcs.update(event.ids(PERSON) if event.kind in BECOMING_A_PC else ())
                if type(event) is SessionStarted:
                    absent = event.absent
                else:
                    active[event.ids(PERSON)[0]] = None
                if moment.session is not None:
                    here = (who for who in active if who in pcs and who not in absent)
                    rows |= dict.fromkeys((moment.session, *person(view, who)) for who in here)
    return rows
