"""What a television shows: the night, to be read from across a room."""

from journal.domain.terms import OUTCOME_NAMES
from journal.rules.rolls.events import roll_in
from journal.viewing import Moment
from projections.live.page_parts import PageParts, Parts
from projections.parts import macro

_LAST_FEW = 6  # entries; the page shows as many of them as fit


def for_the_table(page: PageParts) -> Parts:
    state, name = page.view.state, page.view.say.name
    pcs = [(page.now.totals(pc), pc.id in state.absent) for pc in state.active_pcs()]
    clocks = [(clock, clock.owner and name(clock.owner)) for clock in page.clocks]
    called = [debt for debt in state.debts.values() if debt.state == "called"]
    room = macro(
        "live/room.html",
        "room",
        page.frames,
        pcs,
        clocks,
        [(name(debt.creditor), name(debt.debtor), debt.asked) for debt in reversed(called)],
        [_entry(page, moment) for moment in page.tonight[::-1][:_LAST_FEW]],
    )
    return page.feeds | {"room": room}


def _entry(page: PageParts, moment: Moment) -> dict[str, object]:
    row = page.rows[moment.entry]
    if not (roll := roll_in(moment.events)):
        return {"kind": row.kind, "text": row.lines[0], "total": None, "result": ""}
    result = OUTCOME_NAMES[roll.outcome].capitalize()
    if roll.aid and roll.total is not None:
        result += f", {'helped' if roll.aid > 0 else 'hindered'} from {roll.unaided_total}"
    text = roll.attempt(page.view.say)
    return {"kind": row.kind, "text": text, "total": roll.total, "result": result}
