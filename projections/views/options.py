"""The table's options."""

from typing import Any

from journal import Campaign
from journal.rules.story.options import OPTIONS
from journal.viewing import viewing


def options(campaign: Campaign) -> list[dict[str, Any]]:
    """The table's options, each with its present value."""
    with viewing(campaign, mc=False) as view:
        chosen = view.state.options
    return [
        {
            "option": name,
            "value": chosen.get(name, known[0]),
            "values": list(known),
            "meaning": meaning,
        }
        for name, (known, meaning) in OPTIONS.items()
    ]
