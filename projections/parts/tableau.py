"""What the parts show, frame by frame."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from journal.domain.event import aside, entry_of
from journal.domain.state import Character, Debt, Fact, State
from journal.viewing import View, debt_row, link_row, sheet_of
from projections.parts.spans import Span, gaps, spans
from projections.parts.web import Web


class Tableau:
    def __init__(self, view: View, states: Sequence[State]) -> None:
        self._view, self._states = view, states
        self.now = len(states) - 1
        self.word = view.say.word

    def gaps(self, some: Iterable[Span]) -> list[Span]:
        return gaps(some, len(self._states))

    def _is_secret(self, *ids: str | None) -> bool:
        return self._view.mc and any(key and self._view.is_secret_id(key) for key in ids)

    @cached_property
    def sheets(self) -> list[dict[str, Any]]:
        """For each PC, the frames in which they are there, their sheet, and their Debts."""
        rulebook = self._view.rulebook()
        sheets: dict[str, list[Span]] = defaultdict(list)
        debts: dict[tuple[str, str], list[Span]] = defaultdict(list)

        def sheet(state: State, pc: Character) -> dict[str, Any]:
            facts = [f for f in state.facts.values() if f.subject == pc.id or f.other == pc.id]
            found = sheet_of(replace(state, debts={}, facts={}), pc, rulebook=rulebook)
            return {
                **found,
                "last_roll": None,
                "advanced": rulebook.names(pc.advanced, state.edition),
                "facts": self._facts(state, pc.id, facts),
                "clocks": [
                    self._clock(state, c) for c in state.clocks.values() if c.owner == pc.id
                ],
            }

        for frame, state in enumerate(self._states):
            for pc in state.pcs():
                own, item = sheets[pc.id], sheet(state, pc)
                if own and own[-1].item == item:
                    own[-1].last = frame
                else:
                    own.append(Span(item, frame, frame))
        for span in self.debts:
            debts[span.item["debtor_id"], "owes"].append(span)
            debts[span.item["creditor_id"], "owed"].append(span)
        return [
            {
                "id": who,
                "there": Span(None, own[0].first, own[-1].last),
                "sheets": own,
                "owes": debts[who, "owes"],
                "owed": debts[who, "owed"],
            }
            for who, own in sheets.items()
        ]

    @cached_property
    def debts(self) -> list[Span]:
        def keys(state: State) -> Iterable[tuple[Debt, str, str]]:
            cast = state.characters
            return ((d, cast[d.debtor].state, cast[d.creditor].state) for d in state.debts.values())

        def row(state: State, key: tuple[Debt, str, str]) -> dict[str, Any]:
            debt = key[0]
            return debt_row(state, debt) | {
                "debtor_id": debt.debtor,
                "creditor_id": debt.creditor,
                "secret": self._is_secret(debt.id, debt.debtor, debt.creditor),
            }

        return sorted(spans(self._states, keys, row), key=lambda span: span.item["entry"])

    @cached_property
    def web(self) -> Web:
        return Web(self._states, self._is_secret)

    @cached_property
    def subjects(self) -> dict[str, list[Span]]:
        """The NPCs, factions and places, each with what is known of it."""

        def keys(state: State) -> Iterable[tuple[Any, ...]]:
            facts: dict[str | None, list[Fact]] = defaultdict(list)
            for fact in state.facts.values():
                facts[fact.subject].append(fact)
                facts[fact.other].append(fact)
            return (
                (
                    c.id,
                    tuple(facts[c.id]),
                    c.state,
                    c.circle,
                    c.harm,
                    c.power,
                    c.nicknames,
                    *c.status.values(),
                )
                for c in state.characters.values()
                if not c.is_pc
            )

        def row(state: State, key: tuple[Any, ...]) -> dict[str, Any]:
            one = state.characters[key[0]]
            secret = self._is_secret(one.id)
            return {"one": one, "secret": secret, "facts": self._facts(state, one.id, key[1])}

        found: dict[str, list[Span]] = {"npc": [], "faction": [], "place": []}
        for span in sorted(
            spans(self._states, keys, row), key=lambda s: s.item["one"].name.casefold()
        ):
            found[span.item["one"].kind].append(span)
        return found

    def _facts(self, state: State, who: str, facts: Iterable[Fact]) -> list[dict[str, Any]]:
        rows = []
        for fact in facts:
            label, text = fact.key.capitalize() or "Gear", fact.text
            if fact.sort == "link":
                link = link_row(state, fact, who)
                label, text = f"Tie {link['direction']}", link["other"] + aside(text)
            elif fact.sort == "asset":
                label += " asset"
            others = (key for key in (fact.subject, fact.other) if key != who)
            rows.append({"label": label, "text": text, "secret": self._is_secret(fact.id, *others)})
        return rows

    def _clock(self, state: State, clock: Any) -> dict[str, Any]:
        owner = state.character(clock.owner or "")
        secret = self._is_secret(clock.id, clock.owner)
        return {**clock._asdict(), "owner": owner and owner.name, "secret": secret}

    @cached_property
    def clocks(self) -> list[Span]:
        found = spans(self._states, lambda state: state.clocks.values(), self._clock)
        return sorted(found, key=lambda span: entry_of(span.item["id"]))

    @cached_property
    def threads(self) -> list[Span]:
        public = self._view.public_state.threads
        return spans(
            self._states,
            lambda state: (thread for thread in state.threads.values() if thread.outcome is None),
            lambda _, thread: {**thread._asdict(), "secret": thread.id not in public},
        )
