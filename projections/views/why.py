"""The entries behind a value on a sheet."""

from typing import Any

from journal import Campaign
from journal.domain.marks import PERSON
from journal.viewing import SECRET, Moment, View, sheet_of, tell, value_at, viewing


def why(campaign: Campaign, who: str, field: str, *, mc: bool = False) -> list[dict[str, Any]]:
    """The entries that changed a field of a sheet, each with the value that it left."""
    with viewing(campaign, mc=mc) as view:
        view.read_all()
        return _trail(view, view.find(who).id, field)


def _trail(view: View, who: str, field: str) -> list[dict[str, Any]]:
    final = value_at(sheet_of(view.state, view.state.characters[who]), field)
    lists = field.casefold().startswith(
        ("debts", "modifiers", "details", "gear", "links", "assets", "starting")
    )
    trail: list[dict[str, Any]] = []
    cause: Moment | None = None

    def note(value: Any) -> None:
        if cause and (not trail or value != trail[-1]["value"]):
            text = "; ".join(tell(cause.events, view.say)) or SECRET
            trail.append(
                {"entry": cause.entry, "session": cause.session, "value": value, "text": text}
            )

    is_roll, totals = "last" in field.casefold(), None
    for moment, walk in view.walk():
        before, totals = totals, walk.totals(who)
        if lists or is_roll:
            may_differ = totals is not before or (cause and _may_touch(cause))
            if may_differ and (sheet := walk.sheet(who, lists=lists)):
                note(value_at(sheet, field))
        elif totals and totals is not before:
            note(value_at(totals, field))
        cause = moment or cause
    note(final)
    return trail


def _may_touch(moment: Moment) -> bool:
    """A list can change with anyone in it, as when a debtor dies."""
    return not moment.events or any(event.ids(PERSON) for event in moment.events)
