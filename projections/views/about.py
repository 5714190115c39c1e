"""All that is known of a subject."""

from typing import Any

from journal import Campaign
from journal.domain.marks import WORDS
from journal.domain.names import names_of
from journal.rules.cast.facts import FactNoted
from journal.text.matching import bare
from journal.text.values import EntryRef
from journal.viewing import Moment, View, sheet_of, tell, viewing
from projections.views.city import summary, thread_rows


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
        sheet, naming = sheet_of(state, one), _naming(view, one.id)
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
            "first_seen": told(seen[0]) if seen else None,
            "last_seen": told(seen[-1]) if seen else None,
            "entries": [told(moment) for moment in seen[::-1][:last]],
            "entry_count": len(seen),
        }


def _is_own_fact(moment: Moment, who: str) -> bool:
    first, *rest = moment.events
    return isinstance(first, FactNoted) and who in (first.who, first.other) and not rest


def _naming(view: View, who: str) -> list[Moment]:
    words = {word for name in names_of(view.state.characters[who]) for word in bare(name).split()}

    def is_named_in(text: object) -> bool:
        if not isinstance(text, str) or (
            text.isascii() and not any(map(text.lower().__contains__, words))
        ):
            return False  # most texts, and quickly
        return who in view.mentions(text)

    return [
        moment
        for moment in view.moments
        if view.involves(moment.events, who)
        or any(
            is_named_in(text)
            for event in moment.events
            if not hasattr(event, "does")
            for text in event.ids(WORDS)
        )
    ]
