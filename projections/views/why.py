"""The entries behind a value on a sheet."""

from typing import Any

from journal import Campaign
from journal.reading import SECRET, Moment, View, sheet_of, tell, value_at, viewing


def why(campaign: Campaign, who: str, field: str, *, mc: bool = False) -> list[dict[str, Any]]:
    """The entries that changed a field of a sheet, each with the value that it left."""
    with viewing(campaign, mc=mc) as view:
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

    for moment, look in view.walk():
        state = look([who], parties=lists)
        if who in state.characters:
            note(value_at(sheet_of(state, state.characters[who], totals_only=not lists), field))
        cause = moment
    note(final)
    return trail
