"""The campaign's own words, for completing a line."""

from journal import Campaign
from journal.domain.names import names_of
from journal.domain.terms import CIRCLES
from journal.rules.cast.facts import USUAL_DETAILS
from journal.rules.playbooks.steps import steps_of
from journal.viewing import View, viewing


def vocabulary(campaign: Campaign, *, mc: bool = False) -> dict[str, dict[str, str]]:
    """For each kind of word, those that can be typed now, each with a remark on it."""
    with viewing(campaign, mc=mc) as view:
        return vocabulary_in(view)


def vocabulary_in(view: View) -> dict[str, dict[str, str]]:
    state, rulebook = view.state, view.rulebook()
    cast = sorted(state.characters.values(), key=lambda c: (c.state != "active", not c.is_pc))
    modifiers = [modifier for pc in state.pcs() for modifier in pc.modifiers]
    factions = rulebook.faction_moves() if any(c.power for c in cast) else {}
    own = {k: m for pc in state.pcs() for k, m in rulebook.moves_of(pc, state.edition).items()}
    own |= rulebook.hub_moves(state.hubs())
    people = {n: c.playbook or c.sort or c.circle or "" for c in cast for n in names_of(c)}
    pcs = state.active_pcs()
    return {
        "people": {
            **people,
            **{p: f"plays {pc.name}" for pc in pcs if (p := pc.player) and p not in people},
        },
        "circles": {view.say.word(circle).lower(): "" for circle in CIRCLES},
        "moves": {
            key: move.name
            for key, move in (rulebook.moves() | own | factions).items()
            if state.edition in move.editions and move.rolls and not move.own_verb
        },
        "own_moves": {key: move.name for key, move in own.items() if move.use},
        "all_moves": {
            k: m.name
            for k, m in rulebook.all_moves().items()
            if m.playbook and state.edition in m.editions
        },
        "playbooks": {key: book.home for key, book in rulebook.playbooks_in(state.edition).items()},
        "hubs": {key: hub.name for key, hub in rulebook.hubs().items() if state.edition == 2},
        "steps": {key: "" for pc in pcs for key in steps_of(pc, state, rulebook)},
        "clocks": {c.name: f"{c.filled} of {c.size}" for c in state.clocks.values()},
        "keys": dict.fromkeys(
            [*USUAL_DETAILS, *(f.key for f in state.facts.values() if f.sort == "detail")], ""
        ),
        "threads": {str(t.entry): t.text[:60] for t in state.threads.values() if t.outcome is None},
        "pools": {m.scope: "" for m in modifiers if m.scope and m.kind == "hold"},
        "scopes": {m.scope: "" for m in modifiers if m.scope},
        "conditions": {m.when: "" for m in modifiers if m.when},
    }
