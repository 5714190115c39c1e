"""The story, entry by entry, with what each did to the sheets."""

from collections.abc import Callable, Iterator
from typing import Any

from journal import Campaign
from journal.domain.marks import PERSON
from journal.rules.story.sessions import SceneStarted, SessionStarted
from journal.text.values import EntryRef
from journal.viewing import Change, Moment, Totals, View, as_json, compare, tell, viewing


def replay(
    campaign: Campaign,
    *,
    session: int | None = None,
    first: EntryRef | None = None,
    last: EntryRef | None = None,
    who: str | None = None,
    mc: bool = False,
) -> list[dict[str, Any]]:
    """Each entry from the `first` to the `last`, with its changes to the sheets."""
    with viewing(campaign, mc=mc) as view:
        view.check_session(session)
        within, person = view.between(first, last), who and view.find(who).id
        sessions = {moment.session: event.title for moment, event in view.events(SessionStarted)}
        scenes = {moment.scene: event.title for moment, event in view.events(SceneStarted)}

        def wanted(moment: Moment) -> bool:
            is_within = moment.entry in within and session in (None, moment.session)
            return is_within and bool(moment.events)

        return [
            {
                "entry": moment.entry,
                "session": moment.session,
                "session_title": sessions.get(moment.session),
                "scene": scenes.get(moment.scene),
                "lines": tell(moment.events, view.say),
                "events": as_json(moment.events, view.say),
                "changes": [change._asdict() for change in changes],
            }
            for moment, changes in _steps(view, wanted)
            # A new scene can end someone's modifier without naming them.
            if not person
            or view.involves(moment.events, person)
            or view.say.name(person) in {c.who for c in changes}
        ]


def _steps(view: View, wanted: Callable[[Moment], bool]) -> Iterator[tuple[Moment, list[Change]]]:
    """Each wanted moment, with what it changed on the PCs' sheets and on those that it names."""
    pcs = [pc.id for pc in view.state.pcs()]
    merged = view.state.merged
    last: tuple[Moment, dict[str, Totals | None]] | None = None
    for moment, walk in view.walk():
        now = {who: walk.totals(who) for who in last[1]} if last else {}
        if last:
            yield last[0], [c for who, was in last[1].items() for c in compare(was, now[who])]
        last = None
        if moment and wanted(moment):
            named = [merged.get(who, who) for event in moment.events for who in event.ids(PERSON)]
            last = moment, {who: now.get(who) or walk.totals(who) for who in (*named, *pcs)}
