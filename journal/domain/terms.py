"""The game's words and ranges. Storage, JSON and SQL use the second edition's words."""

import re
from typing import Any, Literal, get_args

from journal.errors import UsageError
from journal.text import values
from journal.text.matching import loose

Edition = Literal[1, 2]
Stat = Literal["blood", "heart", "mind", "spirit"]
Circle = Literal["mortalis", "night", "power", "wild"]
Scar = Literal["shattered", "crushed", "fractured", "broken"]
Outcome = Literal["miss", "weak", "strong"]
Until = Literal["scene", "session", "time"]
Tier = Literal["faint", "serious", "critical"]

STATS: tuple[Stat, ...] = get_args(Stat)
CIRCLES: tuple[Circle, ...] = get_args(Circle)
SCARS: tuple[Scar, ...] = get_args(Scar)
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
UNTILS: tuple[Until, ...] = get_args(Until)

TRAITS = frozenset({*STATS, *CIRCLES, *(f"status.{circle}" for circle in CIRCLES)})

SCAR_ON: dict[Stat, Scar] = dict(zip(STATS, SCARS, strict=True))
STAT_UNDER: dict[Scar, Stat] = dict(zip(SCARS, STATS, strict=True))
# The boxes of each tier, counted from 1.
TIERS: dict[Tier, range] = {"faint": range(1, 2), "serious": range(2, 4), "critical": range(4, 6)}
OUTCOME_NAMES: dict[Outcome, str] = {"miss": "miss", "weak": "weak hit", "strong": "strong hit"}

LOWEST, HIGHEST, OVERRIDE_HIGHEST = -3, 3, 4  # stats and ratings
MAX_STATUS = 3
SESSION_ZERO = 0  # the evening that sets the table up
HARM_BOXES = 5
CORRUPTION_BOXES = 5

_LISTS = ("marks", "moves")
_FIRST_EDITION = {"mortalis": "mortality", "serious": "grievous", "circle": "faction"}
_SYNONYMS = {old: new for new, old in _FIRST_EDITION.items()} | {
    "disfigured": "crushed",
    "mortal": "mortalis",
    "armour": "armor",
}


def term(word: str) -> str:
    """A typed term or dotted path in its stored spelling."""
    return ".".join(_SYNONYMS.get(part, part) for part in loose(word).split("."))


def spelt(text: str, edition: Edition) -> str:
    """A field or its value, in that edition's words."""
    for word, first in _FIRST_EDITION.items() if edition == 1 else ():
        text = re.sub(rf"\b{word}\b", first, text)
    return text


def shown(value: Any) -> str:
    """A sheet's value as `set` and `expect` spell it."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return ", ".join(map(shown, value)) or "none"
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else str(value)


def moved(by: int) -> str:
    return f"rises by {by}" if by > 0 else f"falls by {-by}"


def title(word: str, edition: Edition) -> str:
    """A stored term as that edition prints it: `status.night` is Night Status."""
    parts = [_FIRST_EDITION.get(part, part) if edition == 1 else part for part in word.split(".")]
    return " ".join(reversed(parts)).title()


def in_words(field: str, edition: Edition) -> str:
    """A sheet's field as a player would call it."""
    table, _, key = field.partition(".")
    if key in ("taken", "pending"):
        return f"count of {table.replace('_', ' ')} {'waiting' if key == 'pending' else key}"
    if table in ("stats", "ratings"):
        return title(key, edition) + (" rating" if table == "ratings" else "")
    if table in ("status", "circle"):
        return title(field, edition)
    if table == "advanced":
        return "list of advanced moves"
    return f"list of {table}" if table in _LISTS else field


_MORTALIS = dict.fromkeys(("mortality", "mortal"), CIRCLES[0])
read_stat = values.choice("a stat", *STATS)
read_circle = values.choice("a Circle", *CIRCLES, also=_MORTALIS)
read_scar = values.choice("a scar", *SCARS, also={"disfigured": SCARS[1]})
read_until = values.choice("an end for it", *UNTILS, also={"time-passes": UNTILS[2]})
read_outcome = values.choice(
    "a result",
    *OUTCOMES,
    also={"6-": OUTCOMES[0], "fail": OUTCOMES[0]}
    | dict.fromkeys(("weak-hit", "7-9", "partial"), OUTCOMES[1])
    | dict.fromkeys(("strong-hit", "10+"), OUTCOMES[2]),
)
read_trait = values.choice("a stat or Circle", *STATS, *CIRCLES, also=_MORTALIS)
read_edition = values.choice("an edition", 1, 2, also={"1e": 1, "2e": 2})
read_score = values.number(LOWEST, OVERRIDE_HIGHEST)
read_status = values.number(0, MAX_STATUS)


def read_scores(word: str) -> tuple[int, ...]:
    numbers = values.items(word.strip("()"))
    if len(numbers) != 4:
        raise UsageError(f"{values.quoted(word)} is not four numbers.", "Write them as 1,-1,0,1.")
    return tuple(map(read_score, numbers))


def field_path(word: str) -> str:
    """A typed field as a path into the sheet: a bare stat or Circle means that stat or rating."""
    path = term(word).replace("-", "_")
    return f"stats.{path}" if path in STATS else f"ratings.{path}" if path in CIRCLES else path


def typed_field(path: str) -> str:
    """The other way: a stat or a rating goes by its bare name."""
    return path.removeprefix("stats.").removeprefix("ratings.")
