"""Everyone in the campaign."""

from typing import Any

from journal import Campaign
from journal.domain.state import Character, State
from journal.reading import sheet_of, viewing

_FROM_THE_SHEET = "id name kind aliases playbook player circle state harm owes owed".split()  # noqa: SIM905


def cast(campaign: Campaign, *, mc: bool = False) -> list[dict[str, Any]]:
    """The PCs and then the NPCs, in the order in which they joined."""
    with viewing(campaign, mc=mc) as view:
        characters = sorted(view.state.characters.values(), key=lambda c: not c.is_pc)
        return [_row(view.state, character) for character in characters]


def _row(state: State, character: Character) -> dict[str, Any]:
    sheet: Any = sheet_of(state, character, totals_only=True)
    return {key: sheet[key] for key in _FROM_THE_SHEET} | {
        "status": character.status.get(character.circle) if character.circle else None,
        "secret": character.id in state.secrets,
    }
