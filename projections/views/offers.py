"""The offers that can still be taken."""

from typing import Any

from journal import Campaign
from journal.viewing import viewing


def offers(campaign: Campaign, *, mc: bool = False) -> list[dict[str, Any]]:
    """Every offer that can still be taken, oldest first."""
    with viewing(campaign, mc=mc) as view:
        return view.offers()
