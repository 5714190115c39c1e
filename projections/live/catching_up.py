"""What anyone may look up: a card, a search, a recap, and the steps of setting a PC up."""

from functools import partial

import projections
from journal import NotAllowedError
from journal.rules.story.sessions import SessionStarted
from journal.text.matching import loose
from journal.viewing import Moment, View, tell_tonight
from projections.live import setting_up, subject_forms
from projections.live.asking import Asked
from projections.parts import macro
from projections.parts.frames import Frames
from projections.parts.names import linker
from projections.recaps.retelling import retell
from projections.views.word_index import words_of

_LATELY, _MOST_ON_A_CARD = 8, 500  # entries
_MOST_HITS = 30
_panel = partial(macro, "live/panels.html")


def card(asked: Asked) -> str:
    """All that `about` knows."""
    with asked.viewing() as view:
        one = asked.subject(view)
        last = _MOST_ON_A_CARD if asked.text("all") else _LATELY
        known = projections.about(asked.campaign, f"@{one.id}", last=last, mc=asked.mc)
        frames, is_the_mc = Frames(view, [view.state]), asked.viewer.role == "mc"
        sheet = frames.pcs[one.id]["sheets"][0].item if one.is_pc else frames.each[0].card(one)
        dues = frames.dues(one.id)
        settling = {
            debt.id: subject_forms.for_a_debt(view, debt)
            for debt in view.state.debts.values()
            if is_the_mc and one.id in (debt.debtor, debt.creditor)
        }
        forms = list(subject_forms.for_a_subject(view, one)) if is_the_mc else []
        return _panel("card", frames, sheet, known, dues, forms, settling, last == _LATELY)


def search(asked: Asked) -> str:
    """The table's own words first; and if none has them all, whatever a recap tells."""
    if not words_of(words := asked.text("words")):
        return ""
    hits = projections.search(asked.campaign, words, limit=_MOST_HITS, mc=asked.mc)
    with asked.viewing() as view:
        exact = [hit for hit in hits if not hit["lacks"]]
        seen = {hit["entry"] for hit in exact}
        told = [moment for moment in telling(view, view.moments, words) if moment.entry not in seen]
        exact += [
            {
                "session": moment.session,
                "scene": None,
                "title": None,
                "excerpt": "; ".join(tell_tonight(moment.events, view.say)),
                "secret": view.is_secret(moment.entry),
            }
            for moment in told[::-1][: _MOST_HITS - len(exact)]
        ]
        return _panel("hits", exact or hits, bool(exact), linker(view))


def telling(view: View, moments: list[Moment], words: str) -> list[Moment]:
    """Those that are told with every one of these words, or were logged by someone of that name."""

    def fits(moment: Moment) -> bool:
        lines = tell_tonight(moment.events, view.say)
        return has_words(words, *lines, view.signature(moment).author)

    return list(filter(fits, moments)) if words else moments


def has_words(words: str, *texts: str) -> bool:
    """In any order. "Debts" finds a Debt."""
    text = loose(" ".join(texts))
    return all(word.removesuffix("s") in text for word in loose(words).split())


def recaps(asked: Asked) -> str:
    """One session's recap; or with none, the list of them."""
    with asked.viewing() as view:
        if (session := asked.number("session")) is None:
            return _panel("recaps", list(view.events(SessionStarted)))
        view.check_session(session)
        told, linked = retell(view, view.chapter(session)), linker(view)
        return _panel("recap", told, linked)


def setup(asked: Asked) -> str:
    with asked.viewing() as view:
        pc = asked.subject(view)
        if asked.viewer.pc not in (None, pc.id):
            raise NotAllowedError("That is another player's PC.", "Use your own link.")
        [own] = projections.setup(asked.campaign, f"@{pc.id}", mc=asked.mc)["pcs"]
        steps = list(setting_up.with_forms(view, pc, own["steps"]))
        return _panel("setup", pc, steps, own["ready"], asked.viewer.role == "player")
