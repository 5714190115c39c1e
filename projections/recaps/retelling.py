"""A chapter as data: what mattered, the scenes, and where each PC stands."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from journal.domain.folding import parts
from journal.domain.state import State
from journal.rules.cast.joining import Joined
from journal.rules.playbooks.advances import AdvanceTaken
from journal.rules.rolls.events import Rolled
from journal.rules.story import sessions
from journal.viewing import Chapter, Moment, Sheets, View, by_character, changes_between, tell
from projections.recaps.highlights import highlights
from projections.recaps.standing import standing

Told = dict[str, Any]


def stretches_of(chapter: Chapter) -> list[tuple[str, str | None, list[Moment]]]:
    """Each part of a chapter, with its heading."""
    lead_in = "Before the first session" if chapter.end.sessions == 1 else "Downtime"
    return [
        ("before", lead_in, chapter.before),
        ("play", None, chapter.play),
        ("wrap_up", "At the end of the night", chapter.wrap_up),
        ("after", "Downtime since", chapter.after),
    ]


def opening_of(
    view: View, chapter: Chapter, who: str | None, told: Callable[[Moment], list[Told]]
) -> Told:
    """What every recap starts with. `told` gives the beats of a moment that is starred."""
    events = (event for moment in chapter.play[:1] for event in moment.events)
    opening = next((event for event in events if isinstance(event, sessions.SessionStarted)), None)
    moments = chapter.moments
    stars = set(view.state.stars)

    def starred(moment: Moment) -> list[Told]:
        plain = (beat(view, moment, "play", line) for line in tell(moment.events, view.say)[:1])
        return told(moment) or beats(view, moment) or list(plain)

    return {
        "session": chapter.session,
        "title": opening.title if opening else view.state.title,
        "date": opening.date.isoformat() if opening else None,
        "absent": [view.say.name(pc) for pc in opening.absent] if opening else [],
        "who": who and view.say.name(who),
        "entries": [moment.entry for moment in moments],
        "starred": [one for moment in moments if moment.entry in stars for one in starred(moment)],
    }


def retell(view: View, chapter: Chapter, who: str | None = None) -> Told:
    stretches = stretches_of(chapter)
    theirs = [moment for moment in chapter.moments if concerns(view, moment, who)]
    end, sheets = chapter.end, Sheets(chapter.end)
    cast = end.pcs() if who is None else [c for c in end.characters.values() if c.id == who]
    return opening_of(view, chapter, who, partial(beats, view)) | {
        "highlights": highlights(view, theirs),
        "scenes": [
            s for part, title, some in stretches for s in _scenes(view, part, title, some, who)
        ],
        # Those who left the story in an earlier session stand nowhere.
        "standing": [
            standing(sheets, pc)
            for pc in cast
            if who
            or "active" in (pc.state, chapter.start.characters.get(pc.id, pc).state)
            or pc.id not in chapter.start.characters
        ],
    }


def heading(told: Told) -> str:
    number = "" if told["session"] is None else f"Session {told['session']}"
    return ": ".join(filter(None, (number, told["title"])))


def changes(chapter: Chapter) -> dict[str, str]:
    before, after = _with_newcomers(chapter), chapter.end
    found = changes_between(before, after)
    kept = [c for c in found if c.field != "state" or (c.before and c.after)]
    return by_character(kept, after.edition)


def _with_newcomers(chapter: Chapter) -> State:
    """So that their changes count from their arrival."""
    state = chapter.start.copy()
    new = chapter.end.characters.keys() - state.characters.keys()
    for moment in (*chapter.before, *chapter.play):
        for event in moment.events:
            if isinstance(event, Joined) and event.id in new:
                event.apply(state)
    return state


def concerns(view: View, moment: Moment, who: str | None) -> bool:
    is_everyones = isinstance(moment.events[0], sessions.TimePassed)
    if who is None or is_everyones or view.involves(moment.events, who):
        return True
    return any(who in view.mentions(vars(lead).get("text") or "") for lead in moment.leads)


def _scenes(
    view: View, part: str, title: str | None, moments: list[Moment], who: str | None
) -> Iterator[Told]:
    scenes: list[Told] = [{"title": title, "part": part, "secret": False, "beats": []}]
    for moment in moments:
        first = moment.events[0]
        if isinstance(first, sessions.SceneStarted):
            is_secret = view.is_secret(moment.entry)
            scenes.append({"title": first.title, "part": part, "secret": is_secret, "beats": []})
        if concerns(view, moment, who):
            scenes[-1]["beats"] += beats(view, moment)
    opener, *titled = scenes
    titled = [scene for scene in titled if scene["beats"] or not who]
    if opener["beats"] or (title and titled):
        yield opener
    yield from titled


def beats(view: View, moment: Moment) -> list[Told]:
    """One for each thing that an entry says: none for a slip of the MC's, many for an import."""
    if len(some := parts(moment.events)) > 1:
        return [beat for part in some for beat in beats(view, moment._replace(events=part))]
    frame = sessions.SessionStarted, sessions.SessionEnded, sessions.SceneStarted
    merged = view.state.merged
    events = [e for e in moment.events if type(e) not in frame and e.brings_in() not in merged]
    if events and isinstance(events[0], AdvanceTaken) and events[0].choice != "other":
        del events[1:2]  # its effect, which it has told
    if not (lines := tell(events, view.say, as_story=True)):
        return []
    first = events[0]
    if isinstance(first, sessions.NoteTaken):
        lines[0] = view.with_its_writer(first)
    roll = first if isinstance(first, Rolled) else None
    kind = "roll" if roll else "note" if isinstance(first, sessions.NoteTaken) else "play"
    return [
        beat(view, moment, kind, text) | {"outcome": roll and roll.outcome}
        for text in (lines if first.kind == "spreadsheet_imported" else ["; ".join(lines)])
    ]


def beat(view: View, moment: Moment, kind: str, text: str) -> Told:
    secret = view.is_secret(moment.entry)
    return {"entry": moment.entry, "kind": kind, "text": text, "outcome": None, "secret": secret}
