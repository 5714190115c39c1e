"""The sheet, the ledger, the web, the city and the recap as HTML, for the report and the live page.

`parts.html` has a macro for each, `parts.css` their look and `parts.js` what they do.
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from journal.domain import terms
from journal.rules.city.factions import BOXES
from journal.text.digest import digest
from journal.text.matching import printable, printable_lines
from projections.parts.names import name_link
from projections.recaps.retelling import heading

_PROJECTIONS = Path(__file__).parent.parent
_OF_A_DICT = frozenset(dir(dict))
_SECRET = Markup(' <em class="tag secret">secret</em>')


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)


def macro(template: str, name: str, /, *values: Any) -> str:
    return str(getattr(_environment().get_template(template).module, name)(*values))


def asset(*names: str) -> str:
    """Style sheets or scripts, joined."""
    return "\n".join((_PROJECTIONS / name).read_text(encoding="utf-8") for name in names)


class _Environment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """The same answer as Jinja's, which reaches a dictionary's key only by way of an error."""
        if type(obj) is dict and attribute in obj and attribute not in _OF_A_DICT:
            return obj[attribute]
        return super().getattr(obj, attribute)


@cache
def _environment() -> Environment:
    environment = _Environment(
        loader=FileSystemLoader(_PROJECTIONS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.globals.update(terms=terms, heading=heading, name=name_link, faction_boxes=BOXES)
    environment.filters["remembered"] = lru_cache(maxsize=1024)  # for a macro of numbers alone
    environment.filters["secret"] = lambda is_secret: _SECRET if is_secret else ""
    environment.filters["digest"] = digest
    environment.filters["paragraphs"] = lambda text: Markup("<br>").join(printable_lines(text))
    # Jinja's `capitalize` would lower the rest, as in "Nypd badge".
    environment.filters["opening"] = lambda text: text[:1].upper() + text[1:]
    return environment
