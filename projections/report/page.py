"""Putting the page together. A *frame* is a stop of its control: the end of a session, or now."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from journal.domain import terms
from journal.domain.state import State
from journal.language.text import printable
from journal.reading import View, sheet_of
from projections.report.charts import charts
from projections.report.debt_graph import DebtGraph
from projections.views.debts import ledger
from projections.views.recap import heading, retell, sessions

_HERE = Path(__file__).parent


class Span(NamedTuple):
    """Something that is shown from one frame to another, and so is in the file only once."""

    item: Any
    first: int
    last: int


def page(view: View) -> str:
    played = list(sessions(view))
    recaps = [retell(view, *session) for session in played]
    frames = [
        (f"After {heading(told)}", s[2])
        for told, s in zip(recaps, played, strict=True)
        if told["session"]
    ]
    last = played[-1][0][-1]
    if view.state.in_session or not frames or view.moments[-1] is not last:
        frames[len(frames) - view.state.in_session :] = [("Now", view.state)]
    states = [state for _, state in frames]
    web = DebtGraph(states)
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    return environment.get_template("page.html").render(
        title=view.state.title,
        mc=view.mc,
        terms=terms,
        word=view.say.word,
        frames=[label for label, _ in frames],
        sheets=sorted(_spans(states, _sheets), key=lambda span: _joined(span.item["id"])),
        web=web,
        nodes=_spans(states, web.nodes),
        arrows=_spans(states, web.arrows),
        debts=sorted(_spans(states, _debts), key=lambda span: span.item["entry"]),
        debtless=_spans(states, lambda state: [] if state.debts else ["none"]),
        charts=charts(view, played),
        recaps=[told | {"heading": heading(told)} for told in recaps],
        css=Markup((_HERE / "page.css").read_text(encoding="utf-8")),
        script=Markup((_HERE / "page.js").read_text(encoding="utf-8")),
    )


def _joined(who: str) -> list[int]:
    return [int(part) for part in who.split(".")]


def _sheets(state: State) -> list[Any]:
    return [{**sheet_of(state, pc), "debts": None, "last_roll": None} for pc in state.pcs()]


def _debts(state: State) -> list[dict[str, Any]]:
    return [
        row | {"between": f"{debt.debtor} {debt.creditor}"}
        for row, debt in zip(ledger(state), state.debts.values(), strict=True)
    ]


def _spans(states: Sequence[State], items_of: Callable[[State], Iterable[Any]]) -> list[Span]:
    spans: list[Span] = []
    latest: dict[Hashable, int] = {}
    for frame, state in enumerate(states):
        for item in items_of(state):
            index = latest.get(key := repr(item))
            if index is not None and spans[index].last == frame - 1:
                spans[index] = spans[index]._replace(last=frame)
            else:
                latest[key] = len(spans)
                spans.append(Span(item, frame, frame))
    return spans
