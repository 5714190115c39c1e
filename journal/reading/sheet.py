"""The one model of a sheet. Every view draws it, and `expect` and receipts speak in its fields.

It has three sizes, each within the next: the totals, a subject's card, and the whole sheet.
"""

from collections import defaultdict
from dataclasses import fields
from functools import cached_property
from typing import Any, TypedDict

from journal.domain.event import Teller
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, Clock, Debt, Power, State
from journal.domain.terms import CIRCLES, CORRUPTION_BOXES, STATS, TIERS, field_path
from journal.errors import UsageError
from journal.reading.known import CardLine, lines_of
from journal.rules.sheet.modifiers import ARMOR, describe
from journal.secrecy.untold import field_key
from journal.text.values import quoted
from journal.text.wording import did_you_mean, either


class Totals(TypedDict):
    """What `diff`, a replay and a correction's receipt compare."""

    name: str
    kind: str
    player: str | None
    playbook: str | None
    circle: str | None
    state: str
    stats: dict[str, int] | None
    ratings: dict[str, int] | None
    status: dict[str, int] | None
    harm: int
    armor: int
    scars: list[str]
    corruption: int
    marks: list[str]
    advances: dict[str, int]
    corruption_advances: dict[str, int]
    moves: list[str]
    advanced: list[str]
    forward: int
    ongoing: int
    hold: int
    bonds: list[str]
    owes: int
    owed: int
    clocks: dict[str, dict[str, int]]
    size: int | None
    strength: int | None
    recruitment: int | None
    resources: int | None
    stance: str | None


class Card(Totals):
    """With what is known of the subject. `known` has all of that as lines to show."""

    id: str
    aliases: list[str]
    nicknames: list[str]
    secret: bool
    secrets: list[str]
    untold: list[str]  # for the MC: the fields that the players know otherwise
    details: dict[str, str]
    gear: list[str]
    links: list[dict[str, Any]]
    assets: dict[str, list[str]]
    known: list[dict[str, Any]]


class Sheet(Card):
    """A character's sheet. An NPC's has no stats or ratings, and a Status in one Circle at most."""

    injuries: dict[str, list[str]]
    corruption_trigger: str | None
    starting_moves: list[str]
    modifiers: list[dict[str, Any]]
    debts: list[dict[str, Any]]
    last_roll: dict[str, Any] | None


_MAY_BE_UNTOLD = [*(field.name for field in fields(Character)), *Power._fields, "debts", "clocks"]
_ROLL_KEYS = ("entry", "dice", "modifier", "total", "outcome", "advanced")
# The keys of the parts that can be null, so that a path into them is checked all the same.
_KEYS = {"stats": STATS, "ratings": CIRCLES, "status": CIRCLES, "last_roll": _ROLL_KEYS}


class Sheets:
    """Everyone's, in one state."""

    def __init__(self, state: State) -> None:
        self.state, self._say = state, Teller(state)
        self.owes: dict[str, list[Debt]] = defaultdict(list)
        self.owed: dict[str, list[Debt]] = defaultdict(list)
        for debt in state.debts.values():
            self.owes[debt.debtor].append(debt)
            self.owed[debt.creditor].append(debt)
        self._clocks: dict[str | None, list[Clock]] = defaultdict(list)
        for clock in state.clocks.values():
            self._clocks[clock.owner].append(clock)

    def is_secret(self, *ids: str | None) -> bool:
        return not self.state.secrets.keys().isdisjoint(ids)

    def totals(self, one: Character) -> Totals:
        power, amounts = one.power, defaultdict[str, int](int)
        for modifier in one.modifiers:
            if modifier.scope != ARMOR or modifier.kind == "hold":
                amounts[modifier.kind] += modifier.amount
        return {
            "name": one.name,
            "kind": one.kind,
            "player": one.player,
            "playbook": one.playbook,
            "circle": one.circle,
            "state": one.state,
            "stats": {stat: one.stat(stat) for stat in STATS} if one.is_pc else None,
            "ratings": {circle: one.ratings[circle] for circle in CIRCLES} if one.is_pc else None,
            "status": {c: one.status[c] for c in CIRCLES if c in one.status} or None,
            "harm": one.harm,
            "armor": one.armor,
            "scars": list(one.scars),
            "corruption": min(one.corruption, CORRUPTION_BOXES),
            "marks": [circle for circle in CIRCLES if circle in one.marks],
            "advances": {"taken": one.advances_taken, "pending": one.advances_pending},
            "corruption_advances": {
                "taken": one.corruption_advances_taken,
                "pending": one.corruption_advances_pending,
            },
            "moves": list(one.moves),
            "advanced": list(one.advanced),
            "forward": amounts["forward"],
            "ongoing": amounts["ongoing"],
            "hold": amounts["hold"],
            "bonds": [self._say.name(partner) for partner in one.bonds],
            "owes": len(self.owes[one.id]),
            "owed": len(self.owed[one.id]),
            "clocks": {c.name: {"filled": c.filled, "size": c.size} for c in self._clocks[one.id]},
            "size": power.size if power else None,
            "strength": power.strength if power else None,
            "recruitment": power.recruitment if power else None,
            "resources": power.resources if power else None,
            "stance": power.stance if power else None,
        }

    def card(self, one: Character) -> Card:
        lines = self._lines[one.id]
        details = {line.label.lower(): line for line in lines if line.heading == "Details"}
        gear = [line for line in lines if line.heading == "Gear"]
        assets = [line for line in lines if line.heading == "Assets"]
        return {
            "id": one.id,
            **self.totals(one),
            "aliases": list(one.aliases),
            "nicknames": list(one.nicknames),
            "secret": self.is_secret(one.id),
            "secrets": [
                *(key for key, line in details.items() if self.is_secret(*line.ids)),
                *(line.text for line in gear + assets if self.is_secret(*line.ids)),
                *(clock.name for clock in self._clocks[one.id] if self.is_secret(clock.id)),
            ],
            "untold": [f for f in _MAY_BE_UNTOLD if self.is_secret(field_key(one.id, f))],
            "details": {key: line.text for key, line in details.items()},
            "gear": [line.text for line in gear],
            "links": [self._link(line) for line in lines if line.heading == "Links"],
            "assets": {
                "secure": [line.text for line in assets if not line.aside],
                "vulnerable": [line.text for line in assets if line.aside],
            },
            "known": [
                {
                    "heading": line.heading,
                    "label": line.label,
                    "text": line.text,
                    "aside": line.aside,
                    "secret": self.is_secret(*line.ids),
                }
                for line in lines
            ],
        }

    def sheet(self, one: Character, rulebook: Rulebook) -> Sheet:
        state, last_roll = self.state, None
        starting_moves = rulebook.starting_moves(one, state.edition).values()
        book = rulebook.book_of(one, state.edition)
        if roll := one.last_roll:
            last_roll = {key: getattr(roll, key) for key in _ROLL_KEYS}
            last_roll["dice"] = roll.dice and list(roll.dice)
        return {
            **self.card(one),
            "injuries": self.injuries(one),
            "corruption_trigger": book.corruption if book and book.corruption else None,
            "starting_moves": [move.name for move in starting_moves],
            "modifiers": self.modifiers(one),
            "debts": [
                debt_row(state, debt)
                for debt in state.debts.values()
                if one.id in (debt.debtor, debt.creditor)
            ],
            "last_roll": last_roll,
        }

    def injuries(self, one: Character) -> dict[str, list[str]]:
        return {tier: [hurt.text for hurt in one.injuries if hurt.tier == tier] for tier in TIERS}

    def modifiers(self, one: Character) -> list[dict[str, Any]]:
        return [
            {
                "entry": modifier.id,
                "kind": modifier.kind,
                "amount": modifier.amount,
                "for": modifier.scope,
                "when": modifier.when,
                "until": modifier.until,
                "text": describe(modifier, self._say),
            }
            for modifier in one.modifiers
        ]

    def sources(self, one: Character) -> tuple[object, ...]:
        """All that a sheet in HTML is made from, but Debts: quicker to compare than to draw."""
        shown = vars(one) | dict.fromkeys(("last_roll", "aliases", "facts", "shifted", "lapsed"))
        return shown, self._lines[one.id], self._clocks[one.id]

    def known_of(self, one: Character) -> list[CardLine]:
        return self._lines[one.id]

    def _link(self, line: CardLine) -> dict[str, Any]:
        link = self.state.facts[line.ids[0]]
        way = "to" if link.subject == line.who else "from"
        other = self.state.character(line.ids[1])
        return {
            "other": self._say.name(line.ids[1]),
            "other_state": other.state if other else "active",
            "text": link.text,
            "direction": way,
            "secret": self.is_secret(*line.ids),
        }

    @cached_property
    def _lines(self) -> dict[str, list[CardLine]]:
        found: dict[str, list[CardLine]] = defaultdict(list)
        for line in lines_of(self.state):
            found[line.who].append(line)
        return found


def sheet_of(state: State, character: Character, rulebook: Rulebook) -> Sheet:
    return Sheets(state).sheet(character, rulebook)


def debt_row(state: State, debt: Debt) -> dict[str, Any]:
    debtor, creditor = state.characters[debt.debtor], state.characters[debt.creditor]
    return {
        "id": debt.id,
        "entry": debt.entry,
        "debtor": debtor.name,
        "creditor": creditor.name,
        "reason": debt.reason,
        "state": debt.state,
        "asked": debt.asked if debt.state == "called" else "",
        "debtor_state": debtor.state,
        "creditor_state": creditor.state,
        "secret": not state.secrets.keys().isdisjoint((debt.id, debt.debtor, debt.creditor)),
    }


def value_at(sheet: Totals, field: str) -> Any:
    """What a typed FIELD points to. A path through a null gives null."""
    value: Any = sheet
    parent = ""
    for key in field_path(field).split("."):
        known = _KEYS.get(parent) or (value if isinstance(value, dict) else ())
        keys = {field_path(k).rpartition(".")[2]: k for k in known}
        is_open = parent in ("clocks", "details") or (parent and value is None and not keys)
        if key not in keys and not is_open:
            has = f"{parent} has {either(keys, 'and')}." if parent else "`sheet --json` shows all."
            near = did_you_mean(key, [*keys, *STATS, *CIRCLES])
            raise UsageError(f"A sheet has no field {quoted(field)}.", near + has)
        value, parent = (value or {}).get(keys.get(key)), key
    return value
