"""All that a page may ask for, and whose link it takes. Each gives HTML, or a form."""

import json
from collections.abc import Callable
from typing import NamedTuple

from journal import UsageError
from journal.domain.command import active_pc
from projections.live import between, catching_up, entry_forms, mc_forms, subject_forms, timeline
from projections.live.advances import advance_menu
from projections.live.asking import Asked
from projections.live.forms import Form
from projections.live.viewer import Role


class LookUp(NamedTuple):
    answer: Callable[[Asked], str | Form]
    roles: tuple[Role, ...] = ("mc",)


def _form(asked: Asked) -> Form:
    try:
        given = dict(json.loads(asked.text("given") or "{}"))
        with asked.viewing() as view:
            if verb := asked.text("verb"):
                return mc_forms.new_entry(view, verb, given, asked.number("before"))
            one = asked.subject(view) if asked.text("of") else None
            return mc_forms.everything(one, asked.number("before"))
    except (ValueError, TypeError, RecursionError):
        raise UsageError("That is no form.", "Load the page again.") from None


def _amending(asked: Asked) -> Form:
    with asked.viewing() as view:
        return entry_forms.amending(view, timeline.standing(view, asked.entry).entry)


def _undoing(asked: Asked) -> Form:
    with asked.viewing() as view:
        return entry_forms.undoing(view)


def _moves(asked: Asked) -> Form:
    with asked.viewing() as view:
        if (one := asked.subject(view)).power:
            return subject_forms.faction_moves(view, one)
        return subject_forms.moves_of(view, active_pc(view.state, one.id, "have moves"))


def _advances(asked: Asked) -> Form:
    with asked.viewing() as view:
        pc = active_pc(view.state, asked.subject(view).id, "advance")
        return advance_menu(view, pc, corruption=bool(asked.number("corruption")))


_ANYONE: tuple[Role, ...] = "mc", "player", "table"
LOOK_UPS = {
    "card": LookUp(catching_up.card, _ANYONE),
    "search": LookUp(catching_up.search, _ANYONE),
    "recaps": LookUp(catching_up.recaps, _ANYONE),
    "setup": LookUp(catching_up.setup, ("mc", "player")),
    "timeline": LookUp(timeline.timeline),
    "sessions": LookUp(timeline.sessions),
    "entry": LookUp(timeline.entry),
    "then": LookUp(timeline.then),
    "brief": LookUp(between.brief),
    "downtime": LookUp(between.downtime),
    "secrets": LookUp(between.secrets),
    "stats": LookUp(between.stats),
    "form": LookUp(_form),
    "amending": LookUp(_amending),
    "undoing": LookUp(_undoing),
    "moves": LookUp(_moves),
    "advances": LookUp(_advances),
}
