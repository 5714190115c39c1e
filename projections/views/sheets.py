"""The sheets at any point of the story, how they came to differ, and why."""

from typing import Any

from journal import Campaign
from journal.domain.marks import THING
from journal.domain.terms import field_path, shown
from journal.rules.cast.death import CharacterDied, CharacterRetired, CharacterRevived
from journal.text.values import EntryRef
from journal.viewing import (
    SECRET,
    Moment,
    Sheet,
    Sheets,
    View,
    changes_between,
    sheet_of,
    tell,
    value_at,
    viewing,
)


def sheet(
    campaign: Campaign,
    who: str,
    *,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> Sheet:
    """One character's sheet: now, after entry `at`, or at the end of a session."""
    with viewing(campaign, at, session, as_logged=as_logged, mc=mc) as view:
        return sheet_of(view.state, view.find(who), view.rulebook())


def sheets(
    campaign: Campaign,
    *,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> list[Sheet]:
    """Every PC's sheet, in the order in which they joined."""
    with viewing(campaign, at, session, as_logged=as_logged, mc=mc) as view:
        everyones = Sheets(view.state)
        return [everyones.sheet(pc, view.rulebook()) for pc in view.state.pcs()]


def diff(
    campaign: Campaign, first: EntryRef, second: EntryRef | None = None, *, mc: bool = False
) -> list[dict[str, Any]]:
    """What changed from just after one entry to just after another, or to now."""
    with viewing(campaign, mc=mc) as view:
        changes = changes_between(view.at(first).state, view.at(second).state)
        return [change._asdict() for change in changes]


def expect(
    campaign: Campaign, who: str, field: str, value: Any, *, mc: bool = False
) -> dict[str, Any]:
    """Raise a RefusedError unless this field of the sheet has this value."""
    with viewing(campaign, mc=mc) as view:
        return view.expect(who, field, shown(value))


def why(campaign: Campaign, who: str, field: str, *, mc: bool = False) -> list[dict[str, Any]]:
    """The entries that changed a field of a sheet, each with the value that it left."""
    with viewing(campaign, mc=mc) as view:
        return _trail(view, view.find(who).id, field)


def _trail(view: View, who: str, field: str) -> list[dict[str, Any]]:
    sheets, one = Sheets(view.state), view.state.characters[who]
    final = value_at(sheets.sheet(one, view.rulebook()), field)
    is_total = field_path(field).partition(".")[0] in sheets.totals(one)
    trail: list[dict[str, Any]] = []
    cause: Moment | None = None

    def note(value: Any) -> None:
        if cause and (not trail or value != trail[-1]["value"]):
            text = "; ".join(tell(cause.events, view.say)) or SECRET
            trail.append(
                {"entry": cause.entry, "session": cause.session, "value": value, "text": text}
            )

    totals = None
    for moment, walk in view.walk():
        before, totals = totals, walk.totals(who)
        may_differ = totals != before or (not is_total and cause and _may_touch(view, cause, who))
        if may_differ and (sheet := totals if is_total else walk.sheet(who, view.rulebook())):
            note(value_at(sheet, field))
        cause = moment or cause
    note(final)
    return trail


def _may_touch(view: View, moment: Moment, who: str) -> bool:
    """A list can change with anything in it, as when a debtor dies."""
    if not moment.events or view.involves(moment.events, who):
        return True
    fates = (CharacterDied, CharacterRetired, CharacterRevived)
    return any(isinstance(event, fates) or event.ids(THING) for event in moment.events)
