"""All that is known of a subject."""

from collections.abc import Callable
from typing import Any

from journal import Campaign
from journal.domain.marks import WORDS
from journal.domain.names import names_of
from journal.domain.state import Character
from journal.rules.cast.facts import FactNoted
from journal.rules.story.prep import PrepImported, PrepNoteFiled
from journal.text.matching import bare
from journal.text.values import EntryRef
from journal.viewing import Moment, View, sheet_of, tell, viewing
from projections.views.city import summary, thread_rows
from projections.views.prep import prep_of
from projections.views.search import excerpt
from projections.views.word_index import words_of


def about(
    campaign: Campaign,
    subject: str,
    *,
    last: int | None = None,
    at: EntryRef | None = None,
    session: int | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> dict[str, Any]:
    """Who or what it is, its ties, and the entries that name it (or the `last`), newest first."""
    with viewing(campaign, at, session, as_logged=as_logged, mc=mc) as view:
        one, state = view.find(subject), view.state
        sheet, naming = sheet_of(state, one, view.rulebook()), _naming(view, one.id)
        threads = thread_rows(state)

        def told(moment: Moment) -> dict[str, Any]:
            return {
                "entry": moment.entry,
                "session": moment.session,
                "kind": moment.events[0].kind,
                "text": "; ".join(tell(moment.events, view.say)),
                "secret": view.is_secret(moment.entry),
            }

        # A detail that stands is shown as one, and is no sighting.
        seen = [moment for moment in naming if not _is_own_fact(moment, one.id)]
        return summary(sheet) | {
            "debts": sheet["debts"],
            "clocks": sheet["clocks"],
            "modifiers": sheet["modifiers"],
            "threads": [thread for thread in threads if one.id in view.mentions(thread["text"])],
            "prep": _prep(view, one),
            "first_seen": told(seen[0]) if seen else None,
            "last_seen": told(seen[-1]) if seen else None,
            "entries": [told(moment) for moment in seen[::-1][:last]],
            "entry_count": len(seen),
        }


def _is_own_fact(moment: Moment, who: str) -> bool:
    events = (event for event in moment.events if not event.is_internal)
    return all(isinstance(event, FactNoted) and who in (event.who, event.other) for event in events)


def _prep(view: View, one: Character) -> list[dict[str, Any]]:
    """First the notes that have their name in the title."""
    is_named_in = _finder(view, one.id)
    naming = [p for p in prep_of(view) if is_named_in(p.note.title) or is_named_in(p.note.text)]

    def row(moment: Moment, note: PrepNoteFiled) -> dict[str, Any]:
        lines = [line.strip() for line in note.text.split("\n") if line.strip()]
        prose = [line for line in lines if not line.startswith("#")] or lines
        theirs = prose if is_named_in(note.title) else filter(is_named_in, prose)
        return {
            "entry": moment.entry,
            "title": note.title,
            "file": note.file,
            "text": note.text,
            "excerpt": excerpt(next(iter(theirs), prose[0]), words_of(one.name) or [one.name]),
            "secret": view.is_secret(moment.entry, note),
        }

    return [row(*prep) for prep in sorted(naming, key=lambda p: not is_named_in(p.note.title))]


def _finder(view: View, who: str) -> Callable[[object], bool]:
    words = {word for name in names_of(view.state.characters[who]) for word in bare(name).split()}

    def is_named_in(text: object) -> bool:
        if not isinstance(text, str) or (
            text.isascii() and not any(map(text.lower().__contains__, words))
        ):
            return False  # most texts, and quickly
        return who in view.mentions(text)

    return is_named_in


def _naming(view: View, who: str) -> list[Moment]:
    is_named_in = _finder(view, who)
    return [
        moment
        for moment in view.moments
        if type(moment.events[0]) is not PrepImported
        if view.involves(moment.events, who)
        or any(
            is_named_in(text)
            for event in moment.events
            if not hasattr(event, "does")
            for text in event.ids(WORDS)
        )
    ]
