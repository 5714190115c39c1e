"""A character's sheet, as `--json` gives it. `expect` and receipts speak in its fields."""

from typing import Any, TypedDict

from journal.domain.event import Teller
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, Debt, Fact, State
from journal.domain.terms import CIRCLES, CORRUPTION_BOXES, STATS, TIERS
from journal.errors import UsageError, did_you_mean, either
from journal.rules.sheet.fields import field_path
from journal.rules.sheet.modifiers import ARMOR, describe
from journal.text.values import quoted


class Sheet(TypedDict):
    """A character's sheet. An NPC's has no stats or ratings, and a Status in one Circle at most."""

    id: str
    name: str
    kind: str
    aliases: list[str]
    player: str | None
    playbook: str | None
    circle: str | None
    state: str
    stats: dict[str, int] | None
    ratings: dict[str, int] | None
    status: dict[str, int] | None
    harm: int
    injuries: dict[str, list[str]]
    armor: int
    scars: list[str]
    corruption: int
    marks: list[str]
    advances: dict[str, int]
    corruption_advances: dict[str, int]
    moves: list[str]
    starting_moves: list[str]
    advanced: list[str]
    forward: int
    ongoing: int
    hold: int
    modifiers: list[dict[str, Any]]
    bonds: list[str]
    owes: int
    owed: int
    debts: list[dict[str, Any]]
    clocks: dict[str, dict[str, int]]
    last_roll: dict[str, Any] | None
    details: dict[str, str]
    gear: list[str]
    links: list[dict[str, Any]]
    assets: dict[str, list[str]]
    size: int | None
    strength: int | None
    recruitment: int | None
    resources: int | None
    stance: str | None


_ROLL_KEYS = ("entry", "dice", "modifier", "total", "outcome", "advanced")
# The keys of the parts that can be null, so that a path into them is checked all the same.
_KEYS = {"stats": STATS, "ratings": CIRCLES, "status": CIRCLES, "last_roll": _ROLL_KEYS}


_OURS = Rulebook()


def sheet_of(
    state: State, character: Character, *, totals_only: bool = False, rulebook: Rulebook = _OURS
) -> Sheet:
    """With `totals_only`, the lists of Debts, modifiers and facts stay empty, which is much
    quicker."""
    who, is_pc, roll = character.id, character.is_pc, character.last_roll
    debts = [debt for debt in state.debts.values() if debt.debtor == who or debt.creditor == who]
    say, power = Teller(state), character.power
    facts = [] if totals_only else [f for f in state.facts.values() if who in (f.subject, f.other)]
    own = [fact for fact in facts if fact.subject == who]

    def total(kind: str) -> int:
        return sum(
            [
                m.amount
                for m in character.modifiers
                if m.kind == kind and (m.scope != ARMOR or kind == "hold")
            ]
        )

    return {
        "id": who,
        "name": character.name,
        "kind": character.kind,
        "aliases": list(character.aliases),
        "player": character.player,
        "playbook": character.playbook,
        "circle": character.circle,
        "state": character.state,
        "stats": {stat: character.stat(stat) for stat in STATS} if is_pc else None,
        "ratings": {circle: character.ratings[circle] for circle in CIRCLES} if is_pc else None,
        "status": {c: character.status[c] for c in CIRCLES if c in character.status} or None,
        "harm": character.harm,
        "injuries": {
            tier: [hurt.text for hurt in character.injuries if hurt.tier == tier] for tier in TIERS
        },
        "armor": character.armor,
        "scars": list(character.scars),
        "corruption": min(character.corruption, CORRUPTION_BOXES),
        "marks": [circle for circle in CIRCLES if circle in character.marks],
        "advances": {"taken": character.advances_taken, "pending": character.advances_pending},
        "corruption_advances": {
            "taken": character.corruption_advances_taken,
            "pending": character.corruption_advances_pending,
        },
        "moves": list(character.moves),
        "starting_moves": []
        if totals_only
        else [move.name for move in rulebook.starting_moves(character, state.edition).values()],
        "advanced": list(character.advanced),
        "forward": total("forward"),
        "ongoing": total("ongoing"),
        "hold": total("hold"),
        "modifiers": [
            {
                "entry": m.id,
                "kind": m.kind,
                "amount": m.amount,
                "for": m.scope,
                "when": m.when,
                "until": m.until,
                "text": describe(m, say),
            }
            for m in (() if totals_only else character.modifiers)
        ],
        "bonds": [say.name(partner) for partner in character.bonds],
        "owes": sum([debt.debtor == who for debt in debts]),
        "owed": sum([debt.creditor == who for debt in debts]),
        "debts": [] if totals_only else [debt_row(state, debt) for debt in debts],
        "clocks": {
            clock.name: {"filled": clock.filled, "size": clock.size}
            for clock in state.clocks.values()
            if clock.owner == who
        },
        "last_roll": None
        if roll is None
        else {key: getattr(roll, key) for key in _ROLL_KEYS}
        | {"dice": roll.dice and list(roll.dice)},
        "details": {fact.key: fact.text for fact in own if fact.sort == "detail"},
        "gear": [fact.text for fact in own if fact.sort == "gear"],
        "links": [link_row(state, fact, who) for fact in facts if fact.sort == "link"],
        "assets": {
            key: [fact.text for fact in own if fact.sort == "asset" and fact.key == key]
            for key in ("secure", "vulnerable")
        },
        "size": power.size if power else None,
        "strength": power.strength if power else None,
        "recruitment": power.recruitment if power else None,
        "resources": power.resources if power else None,
        "stance": power.stance if power else None,
    }


def link_row(state: State, link: Fact, who: str) -> dict[str, Any]:
    """As the sheet of one of its ends has it."""
    is_own, say = link.subject == who, Teller(state)
    return {
        "other": say.name((link.other or "") if is_own else link.subject),
        "text": link.text,
        "direction": "to" if is_own else "from",
        "secret": link.id in state.secrets,
    }


def debt_row(state: State, debt: Debt) -> dict[str, Any]:
    debtor, creditor = state.characters[debt.debtor], state.characters[debt.creditor]
    return {
        "id": debt.id,
        "entry": debt.entry,
        "debtor": debtor.name,
        "creditor": creditor.name,
        "reason": debt.reason,
        "state": debt.state,
        "debtor_state": debtor.state,
        "creditor_state": creditor.state,
    }


def value_at(sheet: Sheet, field: str) -> Any:
    """What a typed FIELD points to. A path through a null gives null."""
    value: Any = sheet
    parent = ""
    for key in field_path(field).split("."):
        keys = {field_path(k).rpartition(".")[2]: k for k in _KEYS.get(parent) or _keys(value)}
        if (
            key not in keys
            and parent not in ("clocks", "details")
            and not (parent and value is None and not keys)
        ):
            raise UsageError(
                f"A sheet has no field {quoted(field)}.",
                f"{did_you_mean(key, [*keys, *STATS, *CIRCLES])}"
                + (
                    f"{parent} has {either(keys, 'and')}."
                    if parent
                    else "`sheet --json` shows all."
                ),
            )
        value, parent = (value or {}).get(keys.get(key)), key
    return value


def _keys(value: Any) -> list[str]:
    return list(value) if isinstance(value, dict) else []
