"""Everyone in the campaign, and its places and factions."""

from collections import Counter, defaultdict
from typing import Any

from journal import Campaign, RefusedError
from journal.domain.state import Character, Fact, State
from journal.domain.terms import read_circle
from journal.text.matching import loose
from journal.viewing import link_row, viewing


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
        rows = subjects(view.state, None)
    if group and group.sort != "faction":
        raise RefusedError(f"{group.name} is not a faction.", "`factions` lists them.")
    return [
        row
        for row in rows
        if (not circle or row["circle"] == read_circle(circle))
        and (not group or group.name in (link["other"] for link in row["links"]))
        and (not search or loose(search) in loose(words_of(row)))
    ]


def places(campaign: Campaign, *, mc: bool = False) -> list[dict[str, Any]]:
    """The places, with what is known of each."""
    with viewing(campaign, mc=mc) as view:
        return subjects(view.state, "place")


def factions(campaign: Campaign, *, mc: bool = False) -> list[dict[str, Any]]:
    """The factions, with their numbers and assets."""
    with viewing(campaign, mc=mc) as view:
        return subjects(view.state, "faction")


def words_of(row: dict[str, Any]) -> str:
    links = (f"{link['other']} {link['text']}" for link in row["links"])
    return "\n".join([row["name"], *row["aliases"], *row["details"].values(), *row["gear"], *links])


def subjects(state: State, sort: str | None) -> list[dict[str, Any]]:
    owes = Counter(debt.debtor for debt in state.debts.values())
    owed = Counter(debt.creditor for debt in state.debts.values())
    facts: dict[str | None, list[Fact]] = defaultdict(list)
    for fact in state.facts.values():
        facts[fact.subject].append(fact)
        facts[fact.other].append(fact)
    return [
        _row(state, one, facts[one.id]) | {"owes": owes[one.id], "owed": owed[one.id]}
        for one in sorted(state.characters.values(), key=lambda one: not one.is_pc)
        if one.sort == sort
    ]


def _row(state: State, one: Character, facts: list[Fact]) -> dict[str, Any]:
    details = {fact.key: fact for fact in facts if fact.sort == "detail"}
    assets = [fact for fact in facts if fact.sort == "asset"]
    row = {
        "id": one.id,
        "name": one.name,
        "kind": one.kind,
        "aliases": list(one.aliases),
        "playbook": one.playbook,
        "player": one.player,
        "circle": one.circle,
        "state": one.state,
        "harm": one.harm,
        "status": one.status.get(one.circle) if one.circle else None,
        "secret": one.id in state.secrets,
        "details": {key: fact.text for key, fact in details.items()},
        "secrets": [
            f.key if f.sort == "detail" else f.text
            for f in facts
            if f.id in state.secrets and f.sort != "link" and details.get(f.key, f) is f
        ],
        "gear": [fact.text for fact in facts if fact.sort == "gear"],
        "links": [link_row(state, fact, one.id) for fact in facts if fact.sort == "link"],
        "assets": {
            key: [a.text for a in assets if a.key == key] for key in ("secure", "vulnerable")
        },
    }
    return row | one.power._asdict() if one.power else row
