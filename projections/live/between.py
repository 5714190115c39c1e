"""For the MC, between sessions: the brief, downtime, the secrets and the figures."""

from functools import partial
from itertools import groupby

import projections
from journal import UsageError
from journal.rules.offers.effects import note_of
from journal.text.wording import either
from projections.analytics import REPORTS
from projections.live import entry_forms, subject_forms
from projections.live.asking import Asked
from projections.live.forms import fetched, of_verb
from projections.live.rows import row_of
from projections.parts import macro
from projections.parts.names import linker
from projections.text.brief import sections_of
from projections.text.figures import luckiest_in_words
from projections.text.tables import as_text
from projections.views.downtime import Downtime

_MOST_ROWS = 200  # of a table of figures
_between = partial(macro, "live/between.html")


def brief(asked: Asked) -> str:
    with asked.viewing() as view:
        data = projections.brief(asked.campaign, mc=asked.mc)
        groups = sections_of(data, view.state.edition, "({} of {})".format)
        return _between("brief", groups, linker(view))


def downtime(asked: Asked) -> str:
    with asked.viewing() as view:
        due, pcs = Downtime(view, view.backwards()), view.state.active_pcs()
        factions = [
            (one, [roll.move_name for roll in due.rolled[one.id]], subject_forms.rolling(one))
            for one in view.state.characters.values()
            if one.power and one.state == "active"
        ]
        own = [
            {
                "pc": pc,
                "made": due.city_moves(pc),
                "allowed": due.allowed(pc),
                "playbook": [(note_of(e, pc).text, done) for e, done in due.playbook_moves(pc)],
                "forms": [
                    fetched("Roll", "moves", of=pc.id),
                    *([of_verb("Heal", "heal", who=pc.id)] if pc.harm else []),
                ],
            }
            for pc in pcs
        ]
        passing = of_verb("Let time pass", "time-passes")
        return _between("downtime", due.since, factions, own, passing)


def secrets(asked: Asked) -> str:
    """The latest first. An entry that hides several things can be revealed whole, or by parts."""
    with asked.viewing() as view:
        entries = []
        for _, some in groupby(view.hidden(), lambda hidden: hidden.moment.entry):
            parts = list(some)
            told = [(row_of(view, part.moment), part.reveals) for part in parts]
            each = [
                (row, entry_forms.revealing("Reveal", ways)) for row, ways in told if row.lines[0]
            ]
            moment, whole = parts[0].moment, entry_forms.revealing_whole(parts)
            entries.append((moment.entry, view.signature(moment).author, each, whole))
        return _between("secrets", entries[::-1], asked.mc, linker(view))


def stats(asked: Asked) -> str:
    report, session = asked.text("report") or "night", asked.number("session")
    if report not in REPORTS:  # a table's own are files
        raise UsageError("That is not one of our reports.", f"Use {either(REPORTS)}.")
    if report in ("night", "records"):
        return _drawn(asked, report, session)
    parts = projections.stats(asked.campaign, report, session=session, mc=asked.mc)
    summary = luckiest_in_words(parts["pcs"]) if report == "luck" else ""
    return _between("tables", summary, list(parts.values()), _MOST_ROWS, as_text)


def _drawn(asked: Asked, report: str, session: int | None) -> str:
    """As the report draws them."""
    from projections.parts.figures import Figures  # it loads DuckDB

    with asked.viewing() as view:
        view.check_session(session)
        figures = Figures(view.at(session=session))
        if report == "records":
            return _between("records", figures.records())
        return _between("night", [shown.item for shown in figures.nights(0)][-1:])
