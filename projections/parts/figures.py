"""The figures that pages draw, frame by frame. They come from the same SQL as those of `stats`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from journal.viewing import View
from projections.analytics.definitions import Narrowing
from projections.analytics.stats import answered
from projections.parts.showing import Shown
from projections.text.night import amount_in_words, ranked_luck_in_words, turn_in_words

Row = dict[str, Any]


class Figures:
    """There is a frame for each session, and one more for now, which a page may not need."""

    def __init__(self, view: View) -> None:
        ends = view.chapter_ends()
        self._sessions = list(ends)
        rows = ", ".join(
            f"({frame}, {'NULL' if session is None else session}::INTEGER, {end})"
            for frame, (session, end) in enumerate(
                [*ends.items(), (view.state.session, len(view.moments))]
            )
        )
        frames = f"CREATE TEMP TABLE frames(frame, session, last_position) AS VALUES {rows}"
        self._parts = answered(
            view, Path(__file__).with_suffix(".sql"), Narrowing(), given=[frames]
        )

    def chart(self, name: str, now: int) -> list[Shown]:
        rows = _by("frame", self._parts[name])
        return [Shown(rows[frame], frame, frame) for frame in range(now + 1)]

    def nights(self, now: int) -> Iterator[Shown]:
        dice, compared, turns = (
            _by("session", self._parts[name]) for name in ("dice", "compared", "turns")
        )
        for frame, session in enumerate(self._sessions):
            night = {
                "session": session,
                "luck": next(map(_told_luck, dice[session]), None),
                "compared": compared[session],
                "turns": [(*turn_in_words(turn), turn["entry"]) for turn in turns[session]],
            }
            yield Shown(night, frame, now if session == self._sessions[-1] else frame)

    def records(self) -> list[Row]:
        return [
            row | {"amount": amount_in_words(row["value"], row["unit"])}
            for row in self._parts["records"]
        ]


def _told_luck(luck: Row) -> Row:
    return luck | {"text": ranked_luck_in_words(luck)}


def _by(column: str, rows: Iterable[Row]) -> dict[int, list[Row]]:
    found: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        found[row[column]].append(row)
    return found
