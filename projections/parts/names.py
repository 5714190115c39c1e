"""Names as links, each of which opens a card."""

from collections.abc import Callable
from functools import cache

from markupsafe import Markup, escape

from journal.text.matching import printable, printable_lines
from journal.viewing import View


def name_link(who: str, name: str) -> Markup:
    return Markup(f'<a href="#" data-card="{escape(who)}">{escape(printable(name))}</a>')


def linker(view: View) -> Callable[[str], Markup]:
    """Gives a text in its paragraphs, with a link wherever it can mean only one subject."""

    def line_with_links(line: str) -> Markup:
        html, at = Markup(), 0
        for start, end, (who,) in view.names_in(line):
            html += escape(line[at:start]) + name_link(who, line[start:end])
            at = end
        return html + line[at:]

    return cache(lambda text: Markup("<br>").join(map(line_with_links, printable_lines(text))))
