"""The figures behind the report's charts, as they stood in each frame."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from journal.domain.dice import THROWS
from journal.domain.state import State
from journal.rules.rolls.rolling import Rolled
from journal.viewing import Chapter, View
from projections.analytics.tables import TABLES
from projections.parts.spans import Span

_HIT = 7
_ENOUGH_ROLLS = 20  # as in `stats luck`


def charts(view: View, chapters: Sequence[Chapter], states: Sequence[State]) -> dict[str, Any]:
    return {
        "luck": list(_luck(view, chapters, len(states))),
        "spotlight": list(_spotlight(view, len(states))),
        "tracks": [
            {"name": pc.name, "sheets": [state.characters.get(pc.id) for state in states]}
            for pc in view.state.pcs()
        ],
    }


def _luck(view: View, chapters: Sequence[Chapter], frames: int) -> Iterator[Span]:
    stretches = [[*c.before, *c.play, *c.wrap_up] for c in chapters] + [chapters[-1].after]
    hits, rolls, ways = Counter[str](), Counter[str](), Counter[str]()
    chances: dict[int, int] = {}
    pcs = {pc.id for pc in view.state.pcs()}
    for frame, moments in enumerate(stretches[:frames]):
        for event in (event for moment in moments for event in moment.events):
            if type(event) is Rolled and event.who in pcs and (bonus := event.modifier) is not None:
                if bonus not in chances:
                    chances[bonus] = sum(sum(dice) + bonus >= _HIT for dice in THROWS)
                rolls[event.who] += 1
                hits[event.who] += event.outcome != "miss"
                ways[event.who] += chances[bonus]
        rows = [
            {
                "name": view.say.name(who),
                "rolls": count,
                "hits": hits[who],
                "expected": ways[who] / len(THROWS),
                "is_few": count < _ENOUGH_ROLLS,
            }
            for who, count in rolls.items()
        ]
        yield Span(rows, frame, frame)


def _spotlight(view: View, frames: int) -> Iterator[Span]:
    """By the same rows as `stats spotlight`."""
    appearances, attendance = (TABLES[name].records(view) for name in ("appearances", "attendance"))
    entries = Counter((row["session"], row["who_id"]) for row in appearances)
    nights: dict[int, list[str]] = defaultdict(list)
    for row in attendance:
        nights[row["session"]].append(row["who_id"])
    own, everyones = Counter[str](), Counter[str]()
    for frame in range(frames):
        tonight = {who: entries[frame + 1, who] for who in nights[frame + 1]}
        own.update(tonight)
        everyones.update(dict.fromkeys(tonight, sum(tonight.values())))
        rows = [
            {"name": view.say.name(who), "share": int(100 * own[who] / total + 0.5)}
            for who, total in everyones.items()
            if total
        ]
        yield Span(rows, frame, frame)
