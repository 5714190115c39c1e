"""What is still to do before the table, and each PC, is ready to play."""

from collections.abc import Iterator
from typing import Any

from journal import Campaign
from journal.domain.command import active_pc
from journal.domain.definitions import SetupStep
from journal.domain.state import Character
from journal.rules.playbooks.steps import KINDS_OF_MOVE, held_for, moves_for, steps_of
from journal.rules.setup.picking import SORTS
from journal.rules.story.options import OPTIONS
from journal.text.matching import quote
from journal.text.wording import either
from journal.viewing import View, viewing
from projections.views.starting_debts import starting_debts

Row = dict[str, Any]

_BLANKS = {
    "boosts": "STAT CIRCLE",
    "stats": "B,H,M,S",
    "ratings": "M,N,P,W",
    **dict.fromkeys(("moves", "powers", "basic-move"), "MOVE"),
    **dict.fromkeys(("text", "gear"), "TEXT"),
    **dict.fromkeys(("debt", "pc"), "WHO"),
}


def setup(campaign: Campaign, who: str | None = None, *, mc: bool = False) -> dict[str, Any]:
    """The steps of setting up, each with whether it is done and a line that does it: the table's
    and every PC's, or one PC's."""
    with viewing(campaign, mc=mc) as view:
        state, rulebook = view.state, view.rulebook()
        pcs = state.active_pcs()
        steps = {pc.id: steps_of(pc, state, rulebook) for pc in pcs}
        debts = starting_debts(view, steps)
        if who:
            pcs = [active_pc(state, view.find(who, pc=True).id, "are set up")]
        return {
            "table": [] if who else list(_table(view)),
            "pcs": [_of_a_pc(view, pc, steps[pc.id], debts) for pc in pcs],
        }


def _row(step: str, ask: str, command: str, have: list[str], **more: Any) -> Row:
    row = {"step": step, "ask": ask, "command": command, "have": have, "options": []}
    return row | {"done": bool(have), "left": int(not have), "optional": False} | more


def _table(view: View) -> Iterator[Row]:
    state = view.state
    yield _row(
        "session",
        "Start session zero. A table that has played before gives the number that it has reached.",
        "session start --number 0",
        [f"began with session {number}" for number in state.session_numbers[:1]],
    )
    yield _row(
        "options",
        "Choose the table's options. The first value of each is the usual one.",
        "option NAME VALUE",
        [f"{name} {value}" for name, value in state.options.items()],
        options=[
            f"{name} {either(known)}: {meaning}" for name, (known, meaning) in OPTIONS.items()
        ],
    )
    yield _row(
        "pcs",
        "Add each player's character, with a name and a playbook.",
        "pc NAME PLAYBOOK",
        [pc.name for pc in state.active_pcs()],
        options=list(view.rulebook().playbooks_in(state.edition)),
    )
    if state.edition == 2:
        yield _row(
            "hub",
            "If the table plays with a city hub, add it.",
            "hub HUB",
            [place.name for place in state.hubs().values()],
            options=[hub.name for hub in view.rulebook().hubs().values()],
            optional=True,
        )


def _of_a_pc(
    view: View, pc: Character, steps: dict[str, SetupStep], debts: dict[tuple[str, str], list[str]]
) -> Row:
    rows = []
    for key, step in steps.items():
        have = held_for(step, pc, view.state, view.rulebook())
        have = debts.get((pc.id, key), []) if step.takes == "debt" else have
        is_skipped, left = pc.has_skipped(key), _left(pc, key, step, have)
        rows.append(
            _row(
                key,
                _as_typed(step),
                f"pick {quote(pc.name)} {quote(key)} {_blank(step, left)}",
                have,
                done=is_skipped or not left,
                left=0 if is_skipped else left,
                optional=step.optional,
                options=[move.name for move in moves_for(step, pc, view.rulebook()).values()],
                entries=list(dict.fromkeys(pc.answers_to(key))),
                takes=step.takes,
                answer=_blank(step, left),
                skipped=is_skipped and bool(left),
            )
        )
    ready = all(row["done"] or row["optional"] for row in rows)
    return {"who": pc.name, "id": pc.id, "playbook": pc.playbook, "ready": ready, "steps": rows}


def _as_typed(step: SetupStep) -> str:
    """The question, with how to say on one line what a form has fields for."""
    if step.takes == "anything":
        return f"{step.ask} Put {either(f'({sort})' for sort in SORTS)} after each."
    return f"{step.ask} After a colon you can add {step.more}." if step.more else step.ask


def _left(pc: Character, key: str, step: SetupStep, have: list[str]) -> int:
    """A feature that is lost in play is not asked for again, but a move that is forgotten is."""
    if step.takes == "text":  # one answer holds all of its picks
        return 0 if have or pc.answers_to(key) else step.picks
    is_counted_anew = step.takes in (*KINDS_OF_MOVE, "boosts")
    answers = 0 if is_counted_anew else len(pc.answers_to(key))
    return max(0, step.picks - max(len(have), answers))


def _blank(step: SetupStep, left: int) -> str:
    blank = _BLANKS.get(step.takes, "NAME")
    if step.takes == "anything":
        blank += f" ({'|'.join(SORTS)})"
    elif step.cases:
        blank += f" {'|'.join(step.cases)}"
    if step.takes == "boosts":
        return blank if left != 1 else "STAT|CIRCLE"
    return f"{blank}, ..." if left > 1 else blank
