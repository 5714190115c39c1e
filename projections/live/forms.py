"""A form is a command with fields still to tap in. `forms.js` shows it, and posts the command.

Nothing here is a rule: the journal judges the command, whatever a form offered.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import urlencode

from journal.domain.follow_up import Proposal
from journal.domain.state import Debt

Form = dict[str, Any]
Field = dict[str, Any]
Option = tuple[str, dict[str, Any]]  # as it is shown, and the command's fields that it fills


def form(title: str, command: Proposal, *fields: Field | None, **more: Any) -> Form:
    """`more` may have an `about`, the words of the `submit` button, `dice`, other forms to offer
    `instead`, or why it is `idle`. One that is `at_once` logs without asking, and one with a
    `review` shows what it would do first. With `parts`, their commands go inside its own."""
    stored = {"topic": command.topic, "data": command.data}
    return {"title": title, "command": stored, "fields": [f for f in fields if f], **more}


def together(title: str, parts: Sequence[Form], **more: Any) -> Form:
    """Several commands, as one entry."""
    return {"title": title, "fields": [], "parts": list(parts), **more}


def menu(title: str, forms: Iterable[Form], **more: Any) -> Form:
    return {"title": title, "menu": list(forms), **more}


def address(route: str, **query: Any) -> str:
    given = {name: value for name, value in query.items() if value is not None}
    return f"{route}?{urlencode(given)}"


def fetched(title: str, route: str, **query: Any) -> Form:
    """A form that the page asks for when it is tapped, and so is always up to date."""
    return {"title": title, "fetch": address(route, **query)}


def of_verb(title: str, verb: str | None, **given: Any) -> Form:
    """For the MC: the form that is made from a command's own fields, with some of them given."""
    return fetched(title, "form", verb=verb, given=json.dumps(given) if given else None)


def panel(title: str, route: str, **query: Any) -> Form:
    """Something to read, in a form's place."""
    return {"title": title, "panel": address(route, **query)}


def one_of(label: str, options: Iterable[Option], **more: Any) -> Field:
    """With `first`, the first starts out chosen. Of those that look alike, the first is kept."""
    distinct: dict[str, dict[str, Any]] = {}
    for text, fields in options:
        distinct.setdefault(text, fields)
    return {"kind": "one", "label": label, "options": list(distinct.items()), **more}


def any_of(label: str, options: Iterable[Option]) -> Field | None:
    """Where two fill one field, their lists are joined, and their texts with a comma."""
    field = one_of(label, options) | {"kind": "any"}
    return field if field["options"] else None


def each_of(label: str, options: Iterable[Option], most: int) -> Field:
    """Each that is ticked makes a command of its own."""
    return one_of(label, options, most=most) | {"kind": "each"}


def someone(label: str, name: str, *, optional: bool = False, **more: Any) -> Field:
    """`more` may have the `kinds` of subject to list, and what to call `nobody`."""
    return {"kind": "person", "label": label, "name": name, "optional": optional, **more}


def words(label: str, name: str = "text", *, optional: bool = True, **more: Any) -> Field:
    return {"kind": "text", "label": label, "name": name, "optional": optional, **more}


def numbers(label: str, values: Iterable[int], spelt: str = "{}", name: str = "amount") -> Field:
    return one_of(label, ((spelt.format(n), {name: n}) for n in values), first=True)


def moment(label: str) -> Field:
    """One of the latest entries on the page."""
    return {"kind": "moment", "label": label}


def only_if(field: Field, *cases: dict[str, Any]) -> Field:
    """It is asked only while the other fields have the values of one of these cases."""
    return field | {"only_if": list(cases)}


def naming(debt: Debt) -> dict[str, Any]:
    """The fields that name this very Debt, as it now is."""
    return {
        "debt": debt.id,
        "debtor": debt.debtor,
        "creditor": debt.creditor,
        "as_of": debt.changed,
    }
