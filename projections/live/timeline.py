"""For the MC: all of history, one entry, and how things stood after it."""

from functools import partial

import projections
from journal import RefusedError
from journal.rules.story.sessions import SessionStarted
from journal.viewing import Moment, View
from projections.live import entry_forms
from projections.live.asking import Asked
from projections.live.catching_up import has_words, telling
from projections.live.forms import address
from projections.live.rows import Row, row_of, signed
from projections.parts import macro
from projections.parts.frames import Frames
from projections.parts.names import linker

_A_PAGE = 100  # entries
_mc = partial(macro, "live/mc.html")


def timeline(asked: Asked) -> str:
    """The latest first, a page at a time."""
    session, page, words = asked.number("session"), asked.number("page") or 0, asked.text("words")
    window = slice(page * _A_PAGE, (page + 1) * _A_PAGE)
    with asked.viewing() as view:
        view.check_session(session)
        if asked.text("all"):
            found = _as_typed(asked, view, session, words)
            count, rows = len(found), found[window]
        else:
            moments = view.moments if session is None else view.chapter(session).moments
            moments = telling(view, moments, words)[::-1]
            count = len(moments)
            rows = [signed(view, moment, row_of(view, moment)) for moment in moments[window]]
        pages = {"Later": page - 1, "Earlier": page + 1}
        turns = {
            way: address("timeline", page=to)
            for way, to in pages.items()
            if 0 <= to * _A_PAGE < count
        }
        return _mc("timeline", rows, window.start, count, turns, linker(view))


def _as_typed(asked: Asked, view: View, session: int | None, words: str) -> list[Row]:
    """With the corrections, and what they took back."""
    entries = projections.log(asked.campaign, all=True, session=session, mc=asked.mc)
    rows = (
        Row(
            entry["entry"],
            "play" if entry["status"] == "live" else entry["status"],
            False,
            tuple(entry["lines"] or [""]),
            secret=view.is_secret(entry["entry"]),
            author=entry["author"],
            remark=f"{entry['status']} by #{entry['by']}" if entry["by"] else "",
        )
        for entry in reversed(entries)
    )
    return [row for row in rows if has_words(words, *row.lines, row.author)]


def sessions(asked: Asked) -> str:
    with asked.viewing() as view:
        return _mc("sessions", list(view.events(SessionStarted)))


def entry(asked: Asked) -> str:
    with asked.viewing() as view:
        moment = standing(view, asked.entry)
        row = signed(view, moment, row_of(view, moment))
        forms = list(entry_forms.for_an_entry(view, row.entry, is_a_moment=row.is_a_moment))
        if hidden := [one for one in view.hidden() if one.moment.entry == row.entry]:
            forms.append(entry_forms.revealing_whole(hidden))
        time = view.signature(moment).time.astimezone()
        return _mc("entry", row, moment.session, time, forms, linker(view))


def standing(view: View, entry: int) -> Moment:
    if moment := next((one for one in reversed(view.moments) if one.entry == entry), None):
        return moment
    why = "It is a correction, or has been taken back" + ("." if view.mc else ", or is secret.")
    raise RefusedError(f"#{entry} is not in the story. {why}", "Undo takes a correction back.")


def then(asked: Asked) -> str:
    with asked.viewing() as view:
        moment, entries = standing(view, asked.entry), [one.entry for one in view.moments]
        place = entries.index(moment.entry)
        steps = {"Just before it": place - 1, "After the next": place + 1}
        turns = {
            way: address("then", entry=entries[to])
            for way, to in steps.items()
            if 0 <= to < len(entries)
        }
        past = view.at(moment.entry)
        return _mc("then", row_of(view, moment), Frames(past, [past.state]), turns)
