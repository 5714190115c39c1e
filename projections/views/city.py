"""The city as it stands: its people, places and factions, its Debts and its loose ends."""

from collections.abc import Sequence
from typing import Any

from journal import Campaign, RefusedError
from journal.domain.event import Teller
from journal.domain.ids import entry_of
from journal.domain.state import Clock, Debt, Power, State, Thread
from journal.domain.terms import read_circle
from journal.rules.city.clock_events import steps_of
from journal.text.matching import loose
from journal.text.values import EntryRef
from journal.viewing import Card, Sheets, debt_row, field_key, viewing

_LISTED = (
    *("id", "name", "kind", "aliases", "playbook", "player", "circle", "state", "harm", "secret"),
    *("details", "secrets", "untold", "gear", "links", "assets", "known", "owes", "owed"),
)


def cast(
    campaign: Campaign,
    *,
    circle: str | None = None,
    faction: str | None = None,
    search: str | None = None,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> list[dict[str, Any]]:
    """The PCs and then the NPCs, in the order in which they joined."""
    with viewing(campaign, at, session, as_logged=as_logged, mc=mc) as view:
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


def places(
    campaign: Campaign,
    *,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> list[dict[str, Any]]:
    """The places, with what is known of each."""
    with viewing(campaign, at, session, as_logged=as_logged, mc=mc) as view:
        return _subjects(view.state, "place")


def factions(
    campaign: Campaign,
    *,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> list[dict[str, Any]]:
    """The factions, with their numbers and assets."""
    with viewing(campaign, at, session, as_logged=as_logged, mc=mc) as view:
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


def debts(
    campaign: Campaign,
    who: str | None = None,
    *,
    all: bool = False,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> list[dict[str, Any]]:
    """The Debts that stand, or one character's. `all` adds those honored, forgiven or erased."""
    with viewing(campaign, at, session, as_logged=as_logged, mc=mc) as view:
        return ledger(view.state, view.find(who).id if who else None, view.spent() if all else ())


def ledger(
    state: State, who: str | None = None, spent: Sequence[Debt] = ()
) -> list[dict[str, Any]]:
    found = list(state.debts.values())
    if spent:
        found = sorted([*found, *spent], key=lambda debt: debt.entry)
    return [debt_row(state, debt) for debt in found if who in (None, debt.debtor, debt.creditor)]


def clocks(
    campaign: Campaign,
    *,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> list[dict[str, Any]]:
    """The clocks that are running, oldest first, each with its threat and its steps."""
    with viewing(campaign, at, session, as_logged=as_logged, mc=mc) as view:
        return clock_rows(view.state)


def clock_rows(state: State) -> list[dict[str, Any]]:
    def row(clock: Clock) -> dict[str, Any]:
        threat = state.threads.get(state.countdowns.get(clock.id, ""))
        return {
            "entry": entry_of(clock.id),
            "name": clock.name,
            "for": clock.owner and Teller(state).name(clock.owner),
            "filled": clock.filled,
            "size": clock.size,
            "threat": threat and _thread_row(state, threat),
            "steps": [
                {
                    "number": number,
                    "text": step.text,
                    "reached": number <= clock.filled,
                    "secret": step.id in state.secrets,
                }
                for number, step in steps_of(state, clock).items()
            ],
            "secret": clock.id in state.secrets,
        }

    return list(map(row, state.clocks.values()))


def threads(
    campaign: Campaign,
    *,
    all: bool = False,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> list[dict[str, Any]]:
    """The open threads, oldest first. `all` adds those that are resolved."""
    with viewing(campaign, at, session, as_logged=as_logged, mc=mc) as view:
        return thread_rows(view.state, resolved=all)


def _thread_row(state: State, thread: Thread) -> dict[str, Any]:
    return {
        "entry": thread.entry,
        "kind": thread.sort,
        "text": thread.text,
        "session": thread.session,
        "open": thread.outcome is None,
        "outcome": thread.outcome,
        "clocks": [
            {"name": c.name, "filled": c.filled, "size": c.size, "secret": c.id in state.secrets}
            for c in state.clocks_of(thread)
        ],
        "secret": thread.id in state.secrets,
    }


def thread_rows(state: State, *, resolved: bool = False) -> list[dict[str, Any]]:
    listed = state.threads.values() if resolved else open_threads(state)
    return [_thread_row(state, thread) for thread in listed]


def open_threads(state: State) -> list[Thread]:
    """To the MC, one that was resolved in secret is listed while the players have it open."""
    return [
        thread
        for thread in state.threads.values()
        if thread.outcome is None or _is_resolved_in_secret(state, thread)
    ]


def _is_resolved_in_secret(state: State, thread: Thread) -> bool:
    return field_key(thread.id, "outcome") in state.secrets
