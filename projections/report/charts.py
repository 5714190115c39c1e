"""The report's charts. Pygal lays them out; the page's own style sheet colours them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pygal
from markupsafe import Markup

from journal.domain.state import State
from journal.domain.terms import HARM_BOXES
from journal.language.text import printable
from journal.reading import Moment, View
from projections.analytics.database import connect, query
from projections.analytics.filling import filters
from projections.analytics.stats import run_report, source

_GAINS = "SELECT who_id, entry, amount FROM corruption"
_MOST_LABELS = 12


class Chart(NamedTuple):
    title: str
    caption: str
    series: list[str]
    svg: Markup | None  # none, if there is nothing to draw yet


def charts(view: View, played: Sequence[tuple[list[Moment], State, State]]) -> list[Chart]:
    with connect(view, source("luck") + source("spotlight") + _GAINS) as database:
        database.execute(filters())
        luck = next(iter(run_report(database, "luck").values()))
        spotlight = next(iter(run_report(database, "spotlight").values()))
        gains = query(database, _GAINS).cells()
    pcs = view.state.pcs()
    nights = [str(number) for number in range(len(played) + 1)]
    harm = {
        pc.name: [
            0,
            *(getattr(after.characters.get(pc.id), "harm", None) for _, _, after in played),
        ]
        for pc in pcs
    }
    place = {moment.entry: index for index, moment in enumerate(view.moments)}
    ends = [-1, *(place[moments[-1].entry] for moments, _, _ in played)]
    corruption = {
        pc.name: [
            sum(n for who, at, n in gains if who == pc.id and place[at] <= end) for end in ends
        ]
        for pc in pcs
    }
    few = [row["who"] for row in luck if row["verdict"] == "too few to tell"]
    warning = f" Too few rolls to tell for {', '.join(few)}." if few else ""
    return [
        _bars(
            "Luck",
            f"Hits, against what fair dice would give with the same modifiers.{warning}",
            [row["who"] for row in luck],
            {"Hits": [row["hits"] for row in luck], "Expected": [row["expected"] for row in luck]},
        ),
        _bars(
            "Spotlight",
            "Share of the PCs' entries, in per cent, over the sessions attended.",
            [row["who"] for row in spotlight],
            {"Share": [row["share_pct"] for row in spotlight]},
        ),
        _lines("Harm", "Boxes marked at the end of each session.", nights, harm, HARM_BOXES),
        _lines(
            "Corruption", "All that was gained, by the end of each session.", nights, corruption
        ),
    ]


def _bars(title: str, caption: str, names: list[str], series: dict[str, list[Any]]) -> Chart:
    chart = pygal.HorizontalBar(height=50 + 44 * max(len(names), 3), truncate_label=14)
    chart.x_labels = [printable(name) for name in reversed(names)]
    values = {name: numbers[::-1] for name, numbers in series.items()}
    return Chart(title, caption, list(series) if len(series) > 1 else [], _draw(chart, values))


def _lines(
    title: str, caption: str, labels: list[str], series: dict[str, list[Any]], top: int = 1
) -> Chart:
    top = max([top, *(value or 0 for values in series.values() for value in values)])
    chart = pygal.Line(height=226, dots_size=3.5 if len(labels) <= 20 else 1.5, truncate_label=-1)
    chart.x_labels = labels
    chart.x_labels_major = labels[:: -(-len(labels) // _MOST_LABELS)]
    chart.show_minor_x_labels = False
    step = -(-top // 5)
    chart.y_labels = list(range(0, top + step, step))
    return Chart(title, caption, list(series), _draw(chart, series))


def _draw(chart: Any, series: dict[str, list[Any]]) -> Markup | None:
    if not any(value for values in series.values() for value in values):
        return None
    for values in series.values():
        chart.add("", values)
    options = {"width": 420, "margin": 10, "show_legend": False, "max_scale": 5, "min_scale": 2}
    style = pygal.style.Style(label_font_size=13, major_label_font_size=13)
    tree = chart.render_tree(**options, style=style, js=[], css=[], include_x_axis=True)
    # Pygal's script, styles, comments and tooltips would reach outside the page or repeat ours.
    for parent in list(tree.iter()):
        for child in list(parent):
            if not isinstance(child.tag, str) or child.tag in ("defs", "desc", "title"):
                parent.remove(child)
    box = tree.attrib["viewBox"]
    inside = "".join(pygal.etree.etree.tostring(child, encoding="unicode") for child in tree)
    return Markup(f'<svg viewBox="{box}" aria-hidden="true">{inside}</svg>')
