"""The figures behind the report's charts, as they stood in each frame."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest

from journal.domain.dice import THROWS, outcome_of
from journal.domain.terms import SESSION_ZERO
from journal.rules.rolls.rolling import Rolled
from journal.viewing import Chapter, View
from projections.analytics.filling import ENOUGH_ROLLS
from projections.analytics.tables import TABLES
from projections.parts.showing import Shown


@cache
def _ways_to_hit(modifier: int) -> int:
    return sum(outcome_of(sum(dice) + modifier) != "miss" for dice in THROWS)


def luck(view: View, chapters: Sequence[Chapter], frames: int) -> Iterator[Shown]:
    stretches = [[*c.before, *c.play, *c.wrap_up] for c in chapters] + [chapters[-1].after]
    hits, rolls, ways = Counter[str](), Counter[str](), Counter[str]()
    pcs = {pc.id for pc in view.state.pcs()}
    for frame, moments in enumerate(stretches[:frames]):
        for event in (event for moment in moments for event in moment.events):
            if type(event) is Rolled and event.who in pcs and (bonus := event.modifier) is not None:
                rolls[event.who] += 1
                hits[event.who] += event.outcome != "miss"
                ways[event.who] += _ways_to_hit(bonus)
        rows = [
            {
                "name": view.say.name(who),
                "rolls": count,
                "hits": hits[who],
                "expected": ways[who] / len(THROWS),
                "is_few": count < ENOUGH_ROLLS,
            }
            for who, count in rolls.items()
        ]
        yield Shown(rows, frame, frame)


def spotlight(view: View, frames: int) -> Iterator[Shown]:
    """By the same rows as `stats spotlight`."""
    appearances, attendance = (TABLES[name].records(view) for name in ("appearances", "attendance"))
    entries = Counter((row["session"], row["who_id"]) for row in appearances)
    nights: dict[int | None, list[str]] = defaultdict(list)
    for row in attendance:
        if row["session"] != SESSION_ZERO:
            nights[row["session"]].append(row["who_id"])
    own, everyones = Counter[str](), Counter[str]()
    for frame, session in zip_longest(range(frames), view.state.session_numbers):
        tonight = {who: entries[session, who] for who in nights[session]}
        own.update(tonight)
        everyones.update(dict.fromkeys(tonight, sum(tonight.values())))
        rows = [
            {"name": view.say.name(who), "share": int(100 * own[who] / total + 0.5)}
            for who, total in everyones.items()
            if total
        ]
        yield Shown(rows, frame, frame)
