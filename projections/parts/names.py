"""Names as links, each of which opens a card."""

from functools import cached_property

from markupsafe import Markup, escape

from journal.domain.names import names_of
from journal.domain.state import State
from journal.text.matching import printable, printable_lines
from journal.text.mentions import NameFinder, name_finder


def name_link(who: str, name: str) -> Markup:
    return Markup(f'<a href="#" data-card="{escape(who)}">{escape(printable(name))}</a>')


class Names:
    def __init__(self, state: State) -> None:
        self._state = state

    @cached_property
    def _finder(self) -> NameFinder:
        cast = self._state.characters.values()
        return name_finder(tuple((one.id, name) for one in cast for name in names_of(one)))

    def linked(self, text: str) -> Markup:
        """A text in its paragraphs, with a link wherever it can mean only one subject."""
        return Markup("<br>").join(map(self._line, printable_lines(text)))

    def _line(self, line: str) -> Markup:
        html, at = Markup(), 0
        for start, end, (who, *others) in self._finder.find(line):
            if not others:
                html += escape(line[at:start]) + name_link(who, line[start:end])
                at = end
        return html + line[at:]
