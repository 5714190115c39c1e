"""How the sheets differ between two points of the story."""

from typing import Any

from journal import Campaign
from journal.text.values import EntryRef
from journal.viewing import changes_between, viewing


def diff(
    campaign: Campaign, first: EntryRef, second: EntryRef | None = None, *, mc: bool = False
) -> list[dict[str, Any]]:
    """What changed from just after one entry to just after another, or to now."""
    with viewing(campaign, mc=mc) as view:
        return [change._asdict() for change in changes_between(view.at(first), view.at(second))]
