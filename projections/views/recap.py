"""A session told again, for those who were there and those who were not."""

import re
from collections.abc import Iterator
from typing import Any

from journal import Campaign
from journal.domain.event import Event
from journal.domain.state import State
from journal.domain.terms import OUTCOME_NAMES
from journal.language.text import printable
from journal.reading import Moment, View, by_character, changes_between, tell, viewing
from journal.rules.advances import AdvanceTaken
from journal.rules.cast import Joined
from journal.rules.circles import RatingsShifted
from journal.rules.identity import NpcsMerged
from journal.rules.rolling import Rolled
from journal.rules.sessions import (
    CampaignStarted,
    NoteTaken,
    SceneStarted,
    SessionEnded,
    SessionStarted,
)

# Logged just after a session's end, these still belong to it.
_WRAPPING_UP = (RatingsShifted, AdvanceTaken)
# Markdown's marks anywhere in a line, and those that count only at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~]|&(?=#?\w+;)|^[#+=-]|(?<=\d)[.)](?= )|#$|@(?=\w)")


def recap(campaign: Campaign, *, session: int | None = None, mc: bool = False) -> dict[str, Any]:
    """A session, the latest unless another is given, as data and in Markdown."""
    with viewing(campaign, mc=mc) as view:
        view.check_session(session)
        wanted = session or view.state.sessions or None
        told = next(retell(view, *s) for s in sessions(view) if s[0][0].session == wanted)
    return told | {"markdown": "\n".join(markdown(told))}


def sessions(view: View) -> Iterator[tuple[list[Moment], State, State]]:
    """Each session's moments, with the state before and after it. With no session, the whole
    story counts as one."""
    moments: list[Moment] = []
    before, current = State(), None
    for moment, look in view.walk():
        session = moment.session if view.state.sessions else 0
        if session is None and moment.events and type(moment.events[0]) in _WRAPPING_UP:
            session = current
        if session != current:
            state = look(None)
            if state.in_session:  # this start is what ends it
                SessionEnded().apply(state)
            if current is not None:
                yield moments, before, state
            moments, before, current = [], state, session
        if moment.events:
            moments.append(moment)
    if current is not None:
        yield moments, before, view.state


def retell(view: View, moments: list[Moment], before: State, after: State) -> dict[str, Any]:
    start = moments[0].events[-1]
    opening = start if isinstance(start, SessionStarted) else None
    scenes: list[dict[str, Any]] = [{"title": None, "beats": []}]
    before = before.copy()
    for moment in moments:
        first = moment.events[0]
        for event in moment.events:
            if (
                isinstance(event, Joined)
                and event.id in after.characters.keys() - before.characters.keys()
            ):
                event.apply(before)  # so that a newcomer's changes count from their arrival
        if isinstance(first, NpcsMerged) or vars(first).get("id") in view.state.merged:
            continue  # a slip of the MC's, and no part of the story
        if isinstance(first, SceneStarted):
            scenes.append({"title": first.title, "beats": []})
        elif not isinstance(first, CampaignStarted | SessionStarted | SessionEnded):
            scenes[-1]["beats"].append({"entry": moment.entry, **_beat(view, first, moment)})
    changes = [
        c for c in changes_between(before, after) if c.field != "state" or (c.before and c.after)
    ]
    return {
        "session": moments[0].session,
        "title": opening.title if opening else view.state.title,
        "date": opening.date.isoformat() if opening else None,
        "absent": [view.say.name(who) for who in opening.absent] if opening else [],
        "scenes": [scene for scene in scenes if scene["title"] or scene["beats"]],
        "changes": by_character(changes, after.edition),
    }


def _beat(view: View, first: Event, moment: Moment) -> dict[str, Any]:
    say = view.say
    if isinstance(first, NoteTaken):
        return {"kind": "note", "text": first.text, "outcome": None}
    if not isinstance(first, Rolled):
        return {"kind": "play", "text": "; ".join(tell(moment.events, say)), "outcome": None}
    move = first.move_name or say.word(first.stat or "the dice")
    on = f" ({say.name(first.on)})" if first.on else ""
    total = "" if first.total is None else f" on {first.total}"
    roll = f"{say.name(first.who)}, {move}{on}: {OUTCOME_NAMES[first.outcome]}{total}"
    text = "; ".join([roll, *tell(moment.events[1:], say)])
    return {"kind": "roll", "text": text, "outcome": first.outcome}


def heading(told: dict[str, Any]) -> str:
    number = f"Session {told['session']}" if told["session"] else ""
    return ": ".join(filter(None, (number, told["title"])))


def markdown(told: dict[str, Any]) -> list[str]:
    lines = [f"# {_text(heading(told))}"]
    if told["date"]:
        absent = f", without {_text(', '.join(told['absent']))}" if told["absent"] else ""
        lines += ["", f"Played on {told['date']}{absent}."]
    for scene in told["scenes"]:
        lines += ["", f"## {_text(scene['title'])}", ""] if scene["title"] else [""]
        lines += [
            f"- *{_text(beat['text'])}*" if beat["kind"] == "note" else f"- {_text(beat['text'])}"
            for beat in scene["beats"]
        ]
    if not told["scenes"]:
        lines += ["", "Nothing yet."]
    if told["changes"]:
        lines += ["", "## What changed", ""]
        lines += [
            f"- **{_text(who)}**: {_text(text.replace(' -> ', ' to '))}"
            for who, text in told["changes"].items()
        ]
    return lines


def _text(text: str) -> str:
    return _MARKUP.sub(lambda found: "\\" + found[0], printable(text.strip()))
