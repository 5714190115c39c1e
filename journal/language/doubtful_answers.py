"""Asking about an answer to a step of setting up that may not be what was meant."""

from collections.abc import Sequence

from journal.domain.catalog import validated
from journal.domain.command import ChoiceDueError, anyone
from journal.domain.definitions import Move, SetupStep
from journal.domain.follow_up import Proposal, propose
from journal.domain.names import names_of
from journal.domain.rulebook import among
from journal.domain.several import Several
from journal.domain.state import Character
from journal.language.lexicon import Scope
from journal.language.slips import nearest, resembling
from journal.language.syntax import Given
from journal.rules.playbooks.steps import held_for, moves_for
from journal.rules.setup.picking import KINDS_TAKEN, Pick
from journal.text.matching import bare, quote
from journal.text.values import quoted
from journal.text.wording import either


def ask_if_doubtful(picks: Sequence[Given], step: SetupStep, scope: Scope) -> None:
    context = scope.context
    pc = anyone(context.state, picks[0]["who"])
    offered = moves_for(step, pc, context.rulebook())
    for place, pick in enumerate(picks):
        if "name" in pick and (near := _near_names(pick["name"], step, scope)):
            raise _old_or_new(picks, place, near)
        if offered and not context.rulebook().find_moves(pick.get("item", ""), pc):
            _ask_about_a_slip(picks, place, offered)
    held = held_for(step, pc, context.state, context.rulebook())
    moves = (move for pick in picks for move in among(offered, pick.get("item", "")).values())
    entries = set(pc.answers_to(picks[0]["step"]))
    if len(picks) == step.picks and len(entries) == 1 and any(m.name in held for m in moves):
        [entry] = entries
        replacing = propose("amend", entry=entry, command=_together(picks).model_dump())
        raise ChoiceDueError(
            f"{pc.name} picked {either(held, 'and')} in #{entry}. This would take their place.",
            f"To replace them: amend {entry} {', '.join(pick['item'] for pick in picks)}",
            replacing.but(word="yes", text="Yes"),
        )


def _near_names(name: str, step: SetupStep, scope: Scope) -> list[Character]:
    """Those who would do, and of whose names each word of this one is a word or a slip."""
    state, mc, words = scope.context.state, scope.context.mc, bare(name).split()

    def is_near(one: Character) -> bool:
        own = frozenset(word for known in names_of(one) for word in bare(known).split())
        return all(word in own or nearest(word, own) for word in words)

    cast = (one for one in state.characters.values() if mc or not state.is_secret(one.id))
    fitting = (one for one in cast if one.kind in KINDS_TAKEN.get(step.takes, [one.kind]))
    return [one for one in fitting if words and is_near(one)]


def _old_or_new(picks: Sequence[Given], place: int, near: Sequence[Character]) -> ChoiceDueError:
    pick, name = picks[place], picks[place]["name"]
    kept = {field: pick[field] for field in pick if field not in ("name", "circle", "status")}
    old = (
        _with(picks, place, kept | {"other": one.id}).but(word=one.name, text=one.name)
        for one in near
    )
    return ChoiceDueError(
        f"No one is called {quoted(name)}, but it is close to {either(one.name for one in near)}.",
        f"Put the name right. For a new one, give it as: --name {quote(name)}",
        *old,
        _together(picks).but(word="new", text=f"A new one, {name}"),
    )


def _ask_about_a_slip(picks: Sequence[Given], place: int, offered: dict[str, Move]) -> None:
    names = {bare(move.name): move.name for move in offered.values()}
    typed = picks[place].get("item", "")
    if near := resembling(bare(typed), frozenset(names)):
        meant = _with(picks, place, picks[place] | {"item": names[near[0]]})
        raise ChoiceDueError(
            f"No move is called {quoted(typed)}, but {names[near[0]]} is close.",
            f"Choose from: {'; '.join(names.values())}.",
            meant.but(word="yes", text="Yes"),
        )


def _with(picks: Sequence[Given], place: int, pick: Given) -> Proposal:
    return _together([*picks[:place], pick, *picks[place + 1 :]])


def _together(picks: Sequence[Given]) -> Proposal:
    return Several.of([validated(Pick, pick) for pick in picks]).proposed()
