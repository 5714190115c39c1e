"""Moves and playbooks: our data files, and a table's house rules in the same form."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError

from journal.domain.terms import (
    CIRCLES,
    LOWEST,
    OVERRIDE_HIGHEST,
    STATS,
    Circle,
    Edition,
    Outcome,
    Stat,
    term,
)
from journal.errors import RefusedError, UsageError, did_you_mean, either
from journal.language.reading_files import read_text
from journal.language.text import loose
from journal.language.values import MAX_NAME, quoted

HOUSE_RULES = "house-rules.toml"

Score = Annotated[int, Field(strict=True, ge=LOWEST, le=OVERRIDE_HIGHEST)]
Scores = tuple[Score, Score, Score, Score]


class _Definition(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    editions: tuple[Edition, ...] = (1, 2)


class Move(_Definition):
    name: Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
    rolls: Stat | Circle | Literal["circle", "status", "home-status", "nothing"]
    does: str = ""  # how the log tells it: "hits the streets"
    name_1e: str = ""
    also: tuple[str, ...] = ()  # other names that it goes by
    basic: StrictBool = False  # it can be advanced
    own_verb: StrictBool = False  # it is logged by its own verb, not by `roll`
    marks: StrictBool = False  # it marks the Circle that it rolls
    debt_bonus: Annotated[int, Field(strict=True, ge=0, le=9)] = 0
    corruption_on: tuple[Outcome, ...] = ()
    reminders: dict[Outcome, str] = Field(default_factory=dict)


class Playbook(_Definition):
    home: Circle
    stats: Scores | None = None
    ratings: Scores | None = None
    numbers_for: tuple[Edition, ...] = (1, 2)  # the editions that these numbers belong to
    intimacy: str = ""


_MODELS: dict[str, type[_Definition]] = {"moves": Move, "playbooks": Playbook}
_TERM_KEYS = ("home", "rolls")


class Rulebook:
    """Our definitions, with the house's laid over them."""

    def __init__(self, house_rules: Path | None = None) -> None:
        self._house = _house(house_rules) if house_rules and house_rules.exists() else {}

    def moves(self) -> dict[str, Move]:
        return _ours("moves") | self._house.get("moves", {})

    def playbooks(self) -> dict[str, Playbook]:
        return _ours("playbooks") | self._house.get("playbooks", {})

    def move_names(self) -> set[str]:
        return {loose(name) for m in self.moves().values() for name in (m.name, m.name_1e, *m.also)}

    def move_key(self, word: str) -> str | None:
        """The short name of the one move that this is a name of, or the start of a name of."""
        moves = self.moves()
        if word in moves:
            return word
        typed = _slug(word)
        names = {
            key: [_slug(name) for name in (key, move.name, move.name_1e, *move.also) if name]
            for key, move in moves.items()
        }
        fits = [key for key in names if typed in names[key]]
        if not fits and len(typed) >= 3:
            fits = [key for key in names if any(name.startswith(typed) for name in names[key])]
        return fits[0] if len(fits) == 1 else None

    def unknown_move(self, word: str, way_out: str) -> RefusedError:
        return RefusedError(
            f"{quoted(word)} is not a stat, a Circle or a known move.",
            f"{did_you_mean(word, [*STATS, *CIRCLES, *self.moves()])}`moves` lists them. {way_out}",
        )

    def playbook(self, word: str, edition: Edition) -> tuple[str, Playbook]:
        books = {key: book for key, book in self.playbooks().items() if edition in book.editions}
        for key, book in books.items():
            if _slug(word).removeprefix("the-") == _slug(key).removeprefix("the-"):
                return key, book
        raise RefusedError(
            f"{quoted(word)} is not a playbook of edition {edition}.",
            f"{did_you_mean(word, books)}Use {either(books)}; or add yours to {HOUSE_RULES}.",
        )


def _slug(word: str) -> str:
    return re.sub(r"[\W_]+", "-", loose(word)).strip("-")


@cache
def _ours(table: str) -> dict[str, Any]:
    path = Path(__file__).parent.with_name("rules") / "data" / f"{table}.toml"
    return _definitions(path, table, _toml(path)[table])


def _house(path: Path) -> dict[str, dict[str, Any]]:
    tables = _toml(path)
    for table, content in tables.items():
        if table not in _MODELS or not isinstance(content, dict):
            raise _mistake(path, table, "expected [moves.NAME] or [playbooks.NAME]")
    return {table: _definitions(path, table, content) for table, content in tables.items()}


def _toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path).text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML: {error}.", "Mend that line.") from None


def _definitions(path: Path, table: str, content: dict[str, Any]) -> dict[str, Any]:
    model, found = _MODELS[table], {}
    for key, fields in content.items():
        if not isinstance(fields, dict):
            raise _mistake(path, f"{table}.{key}", f"expected a table headed [{table}.{key}]")
        if term(key) in (*STATS, *CIRCLES) or not 0 < len(_slug(key)) <= MAX_NAME:
            raise _mistake(path, f"{table}.{key}", "that cannot be a name here")
        terms = {k: term(fields[k]) for k in _TERM_KEYS if isinstance(fields.get(k), str)}
        try:
            found[loose(key)] = model.model_validate(fields | terms)
        except ValidationError as invalid:
            # A misspelt key also leaves one missing, but the misspelling is the cause.
            errors = sorted(invalid.errors(), key=lambda e: e["type"] != "extra_forbidden")
            name = str(errors[0]["loc"][0])
            problem = "; ".join(e["msg"] for e in errors if e["loc"][0] == name)
            if errors[0]["type"] == "extra_forbidden":
                problem = f"no such key; the keys are {either(model.model_fields, 'and')}"
            raise _mistake(path, f"{table}.{key}.{name}", problem) from None
    return found


def _mistake(path: Path, key: str, problem: str) -> UsageError:
    return UsageError(f"{path}: {key}: {problem}.", "Mend that key, or move the file away.")
