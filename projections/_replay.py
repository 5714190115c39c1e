"""The story, entry by entry, with what each did to the sheets."""

from typing import Any

from journal._errors import RefusedError
from journal._language.values import EntryRef
from journal._rules.story import SceneStarted, SessionStarted
from journal._telling import as_json, tell
from projections._changes import steps
from projections._view import Moment, View


def replay(
    view: View, session: int | None, first: EntryRef | None, last: EntryRef | None, name: str | None
) -> list[dict[str, Any]]:
    view.check_session(session)
    history = view.journal.whole().history
    start = 0 if first is None else history.span(history.number(first))[0]
    stop = len(history.order) if last is None else history.span(history.number(last))[1]
    if start > stop:
        raise RefusedError("--from comes after --to in the story.", "Swap them.")
    within, who = set(history.order[start:stop]), name and view.find(name).id
    sessions = {moment.session: event.title for moment, event in view.events(SessionStarted)}
    scenes = {moment.scene: event.title for moment, event in view.events(SceneStarted)}

    def wanted(moment: Moment) -> bool:
        return bool(moment.events) and moment.entry in within and session in (None, moment.session)

    return [
        {
            "entry": moment.entry,
            "session": moment.session,
            "session_title": sessions.get(moment.session),
            "scene": scenes.get(moment.scene),
            "lines": tell(moment.events, view.say),
            "events": [as_json(event, view.say) for event in moment.events],
            "changes": [change._asdict() for change in changes],
        }
        for moment, changes in steps(view, wanted)
        # A new scene can end someone's modifier without naming them.
        if not who
        or view.involves(moment.events, who)
        or view.say.name(who) in {c.who for c in changes}
    ]
