"""Everyone in the campaign, and its places and factions."""

from typing import Any

from journal import Campaign, RefusedError
from journal.domain.state import Power, State
from journal.domain.terms import read_circle
from journal.text.matching import loose
from journal.viewing import Card, Sheets, viewing

_LISTED = (
    *("id", "name", "kind", "aliases", "playbook", "player", "circle", "state", "harm", "secret"),
    *("details", "secrets", "gear", "links", "assets", "known", "owes", "owed"),
)


def cast(
    campaign: Campaign,
    *,
    circle: str | None = None,
    faction: str | None = None,
    search: str | None = None,
    mc: bool = False,
) -> list[dict[str, Any]]:
    """The PCs and then the NPCs, in the order in which they joined."""
    with viewing(campaign, mc=mc) as view:
        group = view.find(faction) if faction else None
        rows = _subjects(view.state, None)
    if group and group.sort != "faction":
        raise RefusedError(f"{group.name} is not a faction.", "`factions` lists them.")
    return [
        row
        for row in rows
        if (not circle or row["circle"] == read_circle(circle))
        and (not group or group.name in (link["other"] for link in row["links"]))
        and (not search or loose(search) in loose(_words_of(row)))
    ]


def places(campaign: Campaign, *, mc: bool = False) -> list[dict[str, Any]]:
    """The places, with what is known of each."""
    with viewing(campaign, mc=mc) as view:
        return _subjects(view.state, "place")


def factions(campaign: Campaign, *, mc: bool = False) -> list[dict[str, Any]]:
    """The factions, with their numbers and assets."""
    with viewing(campaign, mc=mc) as view:
        return _subjects(view.state, "faction")


def summary(card: Card) -> dict[str, Any]:
    """A card without a PC's numbers. Its Status is that in its own Circle."""
    keys = _LISTED + Power._fields if card["kind"] == "faction" else _LISTED
    status = (card["status"] or {}).get(card["circle"] or "")
    return {key: value for key, value in card.items() if key in keys} | {"status": status}


def _subjects(state: State, sort: str | None) -> list[dict[str, Any]]:
    sheets, everyone = Sheets(state), sorted(state.characters.values(), key=lambda c: not c.is_pc)
    return [summary(sheets.card(one)) for one in everyone if one.sort == sort]


def _words_of(row: dict[str, Any]) -> str:
    known = [f"{line['text']} {line['aside']}" for line in row["known"]]
    links = [f"{link['other']} {link['text']}" for link in row["links"]]
    return "\n".join([row["name"], *row["aliases"], *known, *links])
