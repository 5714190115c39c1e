"""The parts of a player's page."""

from functools import partial

from journal.domain.ids import entry_of
from journal.domain.state import Character
from projections.live.actions import Actions
from projections.live.due import Due
from projections.live.moves import Moves
from projections.live.page_parts import PageParts, Parts
from projections.live.rows import row_of
from projections.parts import macro

_live = partial(macro, "live/live.html")


def for_a_player(page: PageParts, who: str) -> Parts:
    view, frames = page.view, page.frames
    if not (pc := view.state.characters.get(who)):
        return {}
    actions, moves, due = Actions(view, pc), Moves(view, pc), Due(page, pc)
    own, rules = page.sources(who), (dict(view.state.options), list(view.state.hubs()))
    advances = page.made(f"advances {who}", partial(due.advances, with_their_lists=True), own[0])
    notes = {entry: text for entry, (_, text) in view.notes_to_the_mc(who).items()}
    latest = view.own_latest(who)
    about = latest and (notes.get(latest.entry) or "; ".join(row_of(view, latest).lines))
    return page.feeds | {
        "moves": page.made(f"moves {who}", lambda: _live("moves", moves.groups()), own[0], rules),
        "actions": page.made(f"actions {who}", lambda: _live("actions", actions.groups()), own),
        "dues": page.made(
            f"dues {who}", lambda: _live("dues", frames, frames.pcs[who], actions.debts()), own
        ),
        "records": page.made(
            f"records {who}", lambda: _live("buttons", actions.own_records(), "tools"), own
        ),
        "sheets": "".join(({who: ""} | page.sheets).values()),
        "me": _live("me", frames, page.now.totals(pc), actions.quick(latest, about or "")),
        "setup": _live("setup", who, _is_setting_up(page, pc)) if pc.state == "active" else "",
        "aid": _live("actions", moves.aid(), "pad"),
        "waiting": _live("waiting", due.waiting() + advances, frames.linked),
        "notes": _live("own_notes", list(notes.values())),
        "people": page.people,
    }


def _is_setting_up(page: PageParts, pc: Character) -> bool:
    """Once a night is under way, their moves matter more, unless they have only just joined."""
    state = page.view.state
    is_under_way = state.in_session and state.session and entry_of(pc.id) < page.tonight[0].entry
    return not (pc.last_roll or is_under_way)
