"""The figures of the report, frame by frame. They come from the same SQL as those of `stats`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from journal.viewing import Chapter, View
from projections.analytics.definitions import Choice
from projections.analytics.stats import answered
from projections.parts.showing import Shown
from projections.text.night import amount_in_words, luck_in_words, rank_in_words, turn_in_words

Row = dict[str, Any]


class Figures:
    def __init__(self, view: View, chapters: Sequence[Chapter], frames: int) -> None:
        """There is a frame for each chapter, and perhaps one more for the downtime since."""
        self._chapters, self._frames = chapters, frames
        file = Path(__file__).with_suffix(".sql")
        self._parts = answered(view, file, Choice(), given=[self._table_of_frames()])

    def _table_of_frames(self) -> str:
        lengths = [len(one.moments) - len(one.after) for one in self._chapters]
        ends = accumulate([*lengths, len(self._chapters[-1].after)])
        sessions = [one.session for one in (*self._chapters, self._chapters[-1])]
        rows = (
            f"({frame}, {'NULL' if session is None else session}::INTEGER, {end})"
            for frame, session, end in zip(range(self._frames), sessions, ends, strict=False)
        )
        return f"CREATE TEMP TABLE frames(frame, session, last_position) AS VALUES {','.join(rows)}"

    def chart(self, name: str) -> list[Shown]:
        rows = _by("frame", self._parts[name])
        return [Shown(rows[frame], frame, frame) for frame in range(self._frames)]

    def nights(self) -> list[Shown]:
        dice, compared, turns = (
            _by("session", self._parts[name]) for name in ("dice", "compared", "turns")
        )
        nights = []
        for frame, chapter in enumerate(self._chapters):
            if (session := chapter.session) is not None:
                night = {
                    "session": session,
                    "luck": next(map(_told_luck, dice[session]), None),
                    "compared": compared[session],
                    "turns": [(*turn_in_words(turn), turn["entry"]) for turn in turns[session]],
                }
                last = self._frames - 1 if chapter is self._chapters[-1] else frame
                nights.append(Shown(night, frame, last))
        return nights

    def records(self) -> list[Row]:
        return [
            row | {"amount": amount_in_words(row["value"], row["unit"]).removeprefix("a ")}
            for row in self._parts["records"]
        ]


def _told_luck(luck: Row) -> Row:
    return luck | {"text": f"{luck_in_words(luck)} {rank_in_words(luck)}".strip()}


def _by(column: str, rows: Iterable[Row]) -> dict[int, list[Row]]:
    found: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        found[row[column]].append(row)
    return found
