"""How sheets differ between two points of the story, and the entries behind a value."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain
from typing import Any, NamedTuple

from journal._rules.event import PERSON
from journal._rules.overrides import shown
from journal._rules.state import State
from journal._rules.terms import Edition, spelt
from journal._telling import tell
from journal._veil import SECRET
from projections._sheets import Sheet, sheet_of, value_at
from projections._view import Moment, View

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


def changes_between(before: State, after: State) -> list[Change]:
    # Building the sheets of a whole cast would be most of the cost of an undo.
    debts = set(before.debts.values()) ^ set(after.debts.values())
    parties = {who for debt in debts for who in (debt.debtor, debt.creditor)}
    parties.update(c.owner for state in (before, after) for c in state.clocks.values() if c.owner)
    ids = [
        who
        for who, one in (before.characters | after.characters).items()
        if who in parties or one.bonds or before.characters.get(who) != after.characters.get(who)
    ]
    was, now = _sheets(before, ids), _sheets(after, ids)
    return [change for who in ids for change in _compare(was.get(who), now.get(who))]


def _sheets(state: State, ids: Collection[str]) -> dict[str, Sheet]:
    cast = state.characters
    return {who: sheet_of(state, cast[who], brief=True) for who in ids if who in cast}


def _compare(before: Sheet | None, after: Sheet | None) -> list[Change]:
    if before == after:
        return []
    if before and after:
        was, now = _flat(before), _flat(after)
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


def steps(view: View, wanted: Callable[[Moment], bool]) -> Iterator[tuple[Moment, list[Change]]]:
    """Each wanted moment, with what it changed on the PCs' sheets and on those that it names."""
    pcs = [pc.id for pc in view.state.pcs()]
    last: tuple[Moment, list[str], dict[str, Sheet]] | None = None
    look = None
    for step in chain(view.walk(), [None]):
        look = step[1] if step else look
        if last and look:
            moment, ids, was = last
            now = _sheets(look(ids), ids)
            yield moment, [change for who in ids for change in _compare(was.get(who), now.get(who))]
        last = None
        if step and look and wanted(step[0]):
            named = (who for event in step[0].events for who in event.ids(PERSON))
            ids = list(dict.fromkeys((*named, *pcs)))
            last = step[0], ids, _sheets(look(ids), ids)


def why(view: View, who: str, field: str) -> list[dict[str, Any]]:
    """The entries that changed a field of a sheet, each with the value that it left."""
    final = value_at(sheet_of(view.state, view.state.characters[who]), field)
    brief = not field.casefold().startswith(("debts", "modifiers"))
    trail: list[dict[str, Any]] = []
    cause: Moment | None = None

    def note(value: Any) -> None:
        if cause and (not trail or value != trail[-1]["value"]):
            text = "; ".join(tell(cause.events, view.say)) or SECRET
            trail.append(
                {"entry": cause.entry, "session": cause.session, "value": value, "text": text}
            )

    for moment, look in view.walk():
        state = look([who])
        if who in state.characters:
            note(value_at(sheet_of(state, state.characters[who], brief=brief), field))
        cause = moment
    note(final)
    return trail
