"""Checking a sheet against what the table believes."""

from typing import Any

from journal import Campaign
from journal.domain.terms import shown
from journal.viewing import viewing


def expect(
    campaign: Campaign, who: str, field: str, value: Any, *, mc: bool = False
) -> dict[str, Any]:
    """Raise a RefusedError unless this field of the sheet has this value."""
    with viewing(campaign, mc=mc) as view:
        return view.expect(who, field, shown(value))
