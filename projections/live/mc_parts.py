"""The parts of the MC's screen."""

from functools import partial

from journal.domain.state import Character, Clock
from journal.rules.city.clock_events import steps_of
from journal.rules.sheet.modifiers import describe
from projections.live import mc_forms, subject_forms
from projections.live.due import Due
from projections.live.forms import of_verb
from projections.live.offers import Waiting, offered
from projections.live.page_parts import PageParts, Parts
from projections.live.rows import signed
from projections.parts import macro

_mc = partial(macro, "live/mc.html")


def for_the_mc(page: PageParts) -> Parts:
    view, state = page.view, page.view.state
    rows = (signed(view, moment, page.rows[moment.entry]) for moment in reversed(page.tonight))
    holders = [(pc.id, pc.name) for pc in state.pcs() if pc.id not in page.unknown]
    city = [dict(some) for some in (state.clocks, state.steps, state.threads)]
    return {
        "at-hand": _mc("at_hand", mc_forms.at_hand(view, page.offers), state),
        "party": _mc("party", "".join(_at_a_glance(page, pc) for pc in state.active_pcs())),
        "scene": page.made("scene", partial(_scene, page), state.scene, city),
        "waiting": _mc("waiting", _waiting(page), _notes(page), view.mc, page.frames.linked),
        "tonight": page.feed("entry_row", rows),
        "people": page.people,
        "links": _mc("links", [*holders, ("table", "The table, or a television")]),
    }


def _at_a_glance(page: PageParts, pc: Character) -> str:
    is_away = pc.id in page.view.state.absent

    def make() -> str:
        forms = [subject_forms.rolling(pc), of_verb("Harm", "harm", who=pc.id)]
        in_force = [describe(modifier, page.view.say) for modifier in pc.modifiers]
        return _mc("pc", page.frames, pc.id, page.now.totals(pc), in_force, is_away, forms)

    return str(page.made(f"glance {pc.id}", make, page.sources(pc.id), is_away))


def _scene(page: PageParts) -> str:
    view, state = page.view, page.view.state

    def row(clock: Clock) -> dict[str, object]:
        return clock._asdict() | {
            "owner": clock.owner and view.say.name(clock.owner),
            "secret": page.now.is_secret(clock.id, clock.owner),
            "next": steps_of(state, clock).get(clock.filled + 1),
            "forms": subject_forms.for_a_clock(view, clock),
        }

    clocks = page.clocks
    threads = [
        (thread, of_verb("Resolve", "resolve", which=thread.entry))
        for thread in state.threads.values()
        if thread.outcome is None
    ]
    return _mc("scene", page.frames, state, list(map(row, clocks)), threads, view.mc)


def _waiting(page: PageParts) -> list[tuple[Character | None, Waiting]]:
    """The latest first, each with whom it waits on."""
    view, pcs = page.view, page.view.state.pcs()
    own = [offer for offer in page.offers if offer["for_id"] not in {pc.id for pc in pcs}]
    cards: list[tuple[Character | None, Waiting]] = [(None, one) for one in offered(view, own)]
    for pc in pcs:
        due = Due(page, pc)
        theirs = due.waiting() + due.advances(with_their_lists=False)
        cards += [(pc, one) for one in theirs]
    return sorted(cards, key=lambda card: -card[1].entry)


def _notes(page: PageParts) -> list[tuple[int, str, str | None]]:
    """Those that the players wrote to the MC lately. The secrets list them all."""
    notes = page.view.notes_to_the_mc().items()
    since = page.lately[0].entry
    return [(n, page.view.say.name(pc), text) for n, (pc, text) in notes if n >= since][::-1]
