"""A form is a line with some pieces left to tap in. `forms.js` shows it and joins the pieces.

Nothing here is a rule: the journal judges the line, whatever a form offered.
"""

import re
from collections.abc import Iterable
from typing import Any

from journal.language.words import QUOTES
from journal.text.matching import quote

Form = dict[str, Any]
Field = dict[str, Any]
Option = tuple[str, str]  # as it is shown, and as its piece of the line


def form(title: str, line: str, *fields: Field | None, **more: Any) -> Form:
    """`more` may have an `about`, the words of the `submit` button, or `dice`."""
    return {"title": title, "line": line, "fields": [f for f in fields if f], **more}


def menu(title: str, forms: Iterable[Form], **more: Any) -> Form:
    return {"title": title, "menu": list(forms), **more}


def one_of(label: str, options: Iterable[Option], **more: Any) -> Field:
    """With `first`, the first is chosen until another is."""
    return {"kind": "one", "label": label, "options": list(dict.fromkeys(options)), **more}


def any_of(label: str, options: Iterable[Option], joiner: str = " ") -> Field | None:
    options = list(dict.fromkeys(options))
    return (
        {"kind": "any", "label": label, "options": options, "joiner": joiner} if options else None
    )


def someone(label: str, lead: str = "", *, optional: bool = False) -> Field:
    return {"kind": "person", "label": label, "lead": lead, "optional": optional}


def words(label: str, *, optional: bool = True) -> Field:
    """It goes last, after `--`, so that it is only ever text."""
    return {"kind": "text", "label": label, "optional": optional}


def numbers(label: str, values: Iterable[int], spelt: str = "{}", lead: str = "") -> Field:
    return one_of(label, ((spelt.format(n), lead + spelt.format(n)) for n in values), first=True)


def fragment(flag: str, text: str | None) -> str:
    """An option that finds something by its words. No quoting holds a quotation mark."""
    piece = max(re.split(f"[{QUOTES}]", text or ""), key=len).strip()
    return f"{flag}={quote(piece)}" if piece else ""
