"""How sheets differ between two points of the story."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from journal.domain.state import State
from journal.domain.terms import Edition, shown, spelt
from journal.reading.sheet import Sheet, sheet_of

# Detail that the fields beside it already sum up.
_PASSED_OVER = ("id", "aliases", "injuries", "modifiers", "debts", "last_roll")


class Change(NamedTuple):
    who: str
    field: str
    before: Any
    after: Any

    def __str__(self) -> str:
        if self.field == "state" and None in (self.before, self.after):
            return "joins the cast" if self.after else "is no longer in the cast"
        field = self.field.removeprefix("stats.").removeprefix("ratings.")
        field = field.removesuffix(".filled").replace("clocks.", "clock ", 1)
        return f"{field} {shown(self.before)} -> {shown(self.after)}"


def by_character(changes: Collection[Change], edition: Edition) -> dict[str, str]:
    names = dict.fromkeys(change.who for change in changes)
    return {
        who: spelt("; ".join(str(c) for c in changes if c.who == who), edition) for who in names
    }


def _may_differ(before: State, after: State) -> list[str]:
    """Building the sheets of a whole cast would be most of the cost of an undo."""
    debts = set(before.debts.values()) ^ set(after.debts.values())
    parties = {who for debt in debts for who in (debt.debtor, debt.creditor)}
    parties.update(c.owner for state in (before, after) for c in state.clocks.values() if c.owner)
    return [
        who
        for who, one in (before.characters | after.characters).items()
        if who in parties or one.bonds or before.characters.get(who) != after.characters.get(who)
    ]


def narrowed(before: State, after: State) -> Iterator[State]:
    """Both, with only what `changes_between` needs, so that there is less to filter."""
    ids = _may_differ(before, after)
    for state in (before, after):
        cast = state.characters
        near = {*ids, *(partner for who in ids if who in cast for partner in cast[who].bonds)}
        yield State(
            edition=state.edition,
            characters={who: one for who, one in cast.items() if who in near},
            merged=state.merged,
            debts={k: d for k, d in state.debts.items() if d.debtor in near or d.creditor in near},
            clocks=state.clocks,
        )


def changes_between(before: State, after: State) -> list[Change]:
    ids = _may_differ(before, after)
    was, now = _totals(before, ids), _totals(after, ids)
    return [change for who in ids for change in compare(was.get(who), now.get(who))]


def _totals(state: State, ids: Collection[str]) -> dict[str, Sheet]:
    cast, found = state.characters, {}
    owes = Counter(debt.debtor for debt in state.debts.values())
    owed = Counter(debt.creditor for debt in state.debts.values())
    debtless = replace(state, debts={})
    for who in filter(cast.__contains__, ids):
        sheet = found[who] = sheet_of(debtless, cast[who], totals_only=True)
        sheet["owes"], sheet["owed"] = owes[who], owed[who]
    return found


def compare(before: Sheet | None, after: Sheet | None) -> list[Change]:
    if before is after or before == after:
        return []
    if before and after:
        old: Mapping[str, Any] = before
        differing = {key: value for key, value in after.items() if value != old[key]}
        was, now = _flat({key: old[key] for key in differing}), _flat(differing)
        # A clock that comes or goes is one change, which its filled segments tell.
        either = [f for f in was | now if not f.endswith(".size") or (f in was and f in now)]
        fields = (field for field in either if was.get(field) != now.get(field))
        return [Change(after["name"], field, was.get(field), now.get(field)) for field in fields]
    states = before and before["state"], after and after["state"]
    return [Change(sheet["name"], "state", *states) for sheet in (before, after) if sheet]


def _flat(tree: Any, prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in tree.items():
        if not prefix and key in _PASSED_OVER:
            continue
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat
