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
    pcs, present_id = [pc.id for pc in view.state.pcs()], view.state.present_id
    last: Moment | None = None
    before: dict[str, Totals | None] = {}
    for moment, walk in view.walk():
        now = dict(zip(before, map(walk.totals, before), strict=True))
        if last:
            changed = (who for who in before if now[who] is not before[who])
            yield last, [change for who in changed for change in compare(before[who], now[who])]
        last, before = None, {}
        if moment and wanted(moment):
            named = [present_id(who) for event in moment.events for who in event.ids(PERSON)]
            last, before = moment, {who: now.get(who) or walk.totals(who) for who in (*named, *pcs)}
