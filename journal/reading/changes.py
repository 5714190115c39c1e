"""How sheets differ between two points of the story."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from journal.domain.state import State
from journal.domain.terms import Edition, shown, spelt, typed_field
from journal.reading.sheet import Sheets, Totals


class Change(NamedTuple):
    who: str
    field: str
    before: Any
    after: Any

    def __str__(self) -> str:
        if self.field == "state" and None in (self.before, self.after):
            return "joins the cast" if self.after else "is no longer in the cast"
        field = typed_field(self.field).removesuffix(".filled").replace("clocks.", "clock ", 1)
        return f"{field} {shown(self.before)} -> {shown(self.after)}"


def by_character(changes: Collection[Change], edition: Edition) -> dict[str, str]:
    told: dict[str, list[str]] = {}
    for change in changes:
        told.setdefault(change.who, []).append(str(change))
    return {who: spelt("; ".join(texts), edition) for who, texts in told.items()}


def changes_between(
    before: State, after: State, id_after: Callable[[str], str] = str
) -> list[Change]:
    was = {id_after(who): totals for who, totals in _everyones(before).items()}
    now = _everyones(after)
    return [change for who in was | now for change in compare(was.get(who), now.get(who))]


def _everyones(state: State) -> dict[str, Totals]:
    sheets = Sheets(state)
    return {who: sheets.totals(one) for who, one in state.characters.items()}


def compare(before: Totals | None, after: Totals | None) -> list[Change]:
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
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat
