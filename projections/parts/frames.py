"""What the parts show, frame by frame."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Any

from journal.domain.ids import entry_of
from journal.domain.state import Debt, State
from journal.text.matching import loose
from journal.viewing import Sheet, Sheets, View, debt_row
from projections.parts.names import linker
from projections.parts.showing import Shown, across, gaps
from projections.parts.web import Web
from projections.views.city import open_threads


class Frames:
    def __init__(self, view: View, states: Sequence[State]) -> None:
        self._view = view
        self.each = [Sheets(state) for state in states]
        self.now = len(states) - 1
        self.word = cache(view.say.word)
        self.linked = linker(view)

    def also_called(self, who: str) -> str:
        """For the search: the names that a card does not show, such as one that was merged away."""
        one = self.each[self.now].state.characters.get(who)
        return loose(" ".join(n for n in one.aliases if n not in one.nicknames)) if one else ""

    def gaps(self, some: Iterable[Shown]) -> list[Shown]:
        return gaps(some, len(self.each))

    @cached_property
    def pcs(self) -> dict[str, dict[str, Any]]:
        """For each, the frames in which they are there, their sheets, and their Debts."""
        rulebook = self._view.rulebook()

        def sources(frame: Sheets) -> dict[str, object]:
            return {pc.id: frame.sources(pc) for pc in frame.state.pcs()}

        def sheet(frame: Sheets, who: str) -> Sheet:
            found = frame.sheet(frame.state.characters[who], rulebook)
            found["advanced"] = rulebook.names(found["advanced"], frame.state.edition)
            return found

        sheets: dict[str, list[Shown]] = {}
        for shown in across(self.each, sources, sheet):
            sheets.setdefault(shown.item["id"], []).append(shown)
        return {
            who: {
                "there": Shown(None, own[0].first, own[-1].last),
                "sheets": own,
                **self.dues(who),
            }
            for who, own in sheets.items()
        }

    def dues(self, who: str) -> dict[str, list[Shown]]:
        return {
            "owes": [debt for debt in self.debts if debt.item["debtor_id"] == who],
            "owed": [debt for debt in self.debts if debt.item["creditor_id"] == who],
        }

    @cached_property
    def debts(self) -> list[Shown]:
        """Those that read alike are one row, with their count."""
        alike = {frame: _alike(frame) for frame in self.each}

        def sources(frame: Sheets) -> dict[object, object]:
            cast = frame.state.characters
            return {
                key: (some, cast[some[0].debtor].state, cast[some[0].creditor].state)
                for key, some in alike[frame].items()
            }

        def row(frame: Sheets, key: object) -> dict[str, Any]:
            debt = alike[frame][key][0]
            return debt_row(frame.state, debt) | {
                "debtor_id": debt.debtor,
                "creditor_id": debt.creditor,
                "count": len(alike[frame][key]),
            }

        return sorted(across(self.each, sources, row), key=lambda shown: shown.item["entry"])

    @cached_property
    def web(self) -> Web:
        return Web(self.each)

    @cached_property
    def cards(self) -> list[Shown]:
        """Of the NPCs, factions and places."""
        found = across(self.each, card_sources, _card)
        return sorted(found, key=lambda shown: shown.item["name"].casefold())

    @cached_property
    def pc_cards(self) -> list[Shown]:
        """For the search, which has no use for their numbers."""
        return across(
            self.each,
            pc_card_sources,
            lambda *at: _card(*at) | {"harm": 0, "armor": 0, "clocks": {}},
        )

    @cached_property
    def clocks(self) -> list[Shown]:
        def row(frame: Sheets, key: str) -> dict[str, Any]:
            clock = frame.state.clocks[key]
            owner = frame.state.character(clock.owner or "")
            secret = frame.is_secret(clock.id, clock.owner)
            return clock._asdict() | {"owner": owner and owner.name, "secret": secret}

        found = across(self.each, lambda frame: frame.state.clocks, row)
        return sorted(found, key=lambda shown: entry_of(shown.item["id"]))

    @cached_property
    def threads(self) -> list[Shown]:
        return across(
            self.each,
            lambda frame: {thread.id: thread for thread in open_threads(frame.state)},
            lambda frame, key: (
                frame.state.threads[key]._asdict() | {"secret": frame.is_secret(key)}
            ),
        )


def _card(frame: Sheets, who: str) -> dict[str, Any]:
    return dict(frame.card(frame.state.characters[who]))


def _alike(frame: Sheets) -> dict[object, list[Debt]]:
    found: dict[object, list[Debt]] = {}
    for debt in frame.state.debts.values():
        asked = debt.state == "called" and debt.asked
        key = debt.debtor, debt.creditor, debt.reason, debt.state, asked, frame.is_secret(debt.id)
        found.setdefault(key, []).append(debt)
    return found


def card_sources(frame: Sheets) -> dict[str, object]:
    return {who: frame.sources(one) for who, one in frame.state.characters.items() if not one.is_pc}


def pc_card_sources(frame: Sheets) -> dict[str, object]:
    return {
        pc.id: (pc.state, pc.circle, pc.playbook, pc.player, frame.known_of(pc))
        for pc in frame.state.pcs()
    }
