"""A form is a command with fields still to tap in. `forms.js` shows it, and posts the command.

Nothing here is a rule: the journal judges the command, whatever a form offered.
"""

from collections.abc import Iterable
from typing import Any

from journal.domain.follow_up import Proposal

Form = dict[str, Any]
Field = dict[str, Any]
Option = tuple[str, dict[str, Any]]  # as it is shown, and the command's fields that it fills


def form(title: str, command: Proposal, *fields: Field | None, **more: Any) -> Form:
    """`more` may have an `about`, the words of the `submit` button, `dice`, or why it is `idle`."""
    stored = {"topic": command.topic, "data": command.data}
    return {"title": title, "command": stored, "fields": [f for f in fields if f], **more}


def menu(title: str, forms: Iterable[Form], **more: Any) -> Form:
    return {"title": title, "menu": list(forms), **more}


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


def someone(label: str, name: str, *, optional: bool = False) -> Field:
    return {"kind": "person", "label": label, "name": name, "optional": optional}


def words(label: str, name: str = "text", *, optional: bool = True) -> Field:
    return {"kind": "text", "label": label, "name": name, "optional": optional}


def numbers(label: str, values: Iterable[int], spelt: str = "{}", name: str = "amount") -> Field:
    return one_of(label, ((spelt.format(n), {name: n}) for n in values), first=True)


def moment(label: str) -> Field:
    """One of the latest entries on the page."""
    return {"kind": "moment", "label": label}
