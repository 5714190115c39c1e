"""Reading and checking a file of moves and playbooks: one of ours, or a table's house rules."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from journal.domain.definitions import HOUSE, Effect, Hub, Move, Playbook, SetupStep
from journal.domain.follow_up import Data
from journal.domain.terms import CIRCLES, STATS, term
from journal.errors import UsageError
from journal.text.files import read_text
from journal.text.matching import bare, loose
from journal.text.values import MAX_NAME
from journal.text.wording import either

HOUSE_RULES = "house-rules.toml"
_DATA = Path(__file__).parent.with_name("rules") / "data"
_MODELS: dict[str, type[Data]] = {
    "moves": Move,
    "playbooks": Playbook,
    "hubs": Hub,
    "setup": SetupStep,
}
_TERM_KEYS = ("home", "rolls", "circle")
_ONLY_A_ROLL = {"name", "editions", "does", "also", "marks", "basic", "corruption_on", "reminders"}


class RuleFile(NamedTuple):
    moves: dict[str, Move]
    playbooks: dict[str, Playbook]
    hubs: dict[str, Hub]
    setup: dict[str, SetupStep]
    words: dict[str, str]


@cache
def our_rules(name: str) -> RuleFile:
    path = _DATA / f"{name}.toml"
    tables = _toml(path, "utf-8")  # known, which spares most commands the wait for chardet
    # What is the same for every move of a file is left out of it.
    same: dict[str, Any] = {"editions": [2], "kind": "faction"} if name == "factions" else {}
    same |= {"editions": [2], "playbook": path.stem} if "playbooks" in tables else {}
    same |= {"editions": [2]} if "hubs" in tables else {}
    tables["moves"] = {key: same | fields for key, fields in tables.get("moves", {}).items()}
    return read_rules(path, tables)


def read_rules(path: Path, tables: dict[str, Any] | None = None) -> RuleFile:
    tables = _toml(path) if tables is None else tables
    for table, content in tables.items():
        if table not in (*_MODELS, "words") or not isinstance(content, dict):
            known = either([*(f"[{name}.NAME]" for name in _MODELS), "[words]"])
            raise _mistake(path, table, f"expected {known}")
    found = {table: _definitions(path, table, tables.get(table, {})) for table in _MODELS}
    return RuleFile(**found, words=_words(path, tables.get("words", {})))


def _words(path: Path, content: dict[str, Any]) -> dict[str, str]:
    for word, meaning in content.items():
        if not isinstance(meaning, str) or not loose(meaning):
            raise _mistake(path, f"words.{word}", 'expected what it stands for, in "quotes"')
        if not re.fullmatch(r"[^\W\d_]+( [^\W\d_]+){0,2}", loose(word)):
            raise _mistake(path, f"words.{word}", "expected one to three words, of letters only")
    return {loose(word): loose(meaning) for word, meaning in content.items()}


def _toml(path: Path, encoding: str | None = None) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path, encoding).text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML: {error}.", "Mend that line.") from None


def _definitions(path: Path, table: str, content: dict[str, Any]) -> dict[str, Any]:
    model, found = _MODELS[table], {}
    whose = HOUSE if path.name == HOUSE_RULES else None
    for key, fields in content.items():
        if not isinstance(fields, dict):
            raise _mistake(path, f"{table}.{key}", f"expected a table headed [{table}.{key}]")
        if term(key) in (*STATS, *CIRCLES) or not 0 < len(bare(key)) <= MAX_NAME:
            raise _mistake(path, f"{table}.{key}", "that cannot be a name here")
        terms = {k: term(fields[k]) for k in _TERM_KEYS if isinstance(fields.get(k), str)}
        try:
            found[loose(key)] = model.model_validate(fields | terms, context=whose)
        except ValidationError as invalid:
            raise _invalid(path, f"{table}.{key}", model, invalid) from None
        if model is Move and fields.keys() <= _ONLY_A_ROLL:
            raise _mistake(
                path, f"{table}.{key}.rolls", "a move needs this, or an effect or a note"
            )
    return found


def _invalid(path: Path, key: str, model: type[Data], invalid: ValidationError) -> UsageError:
    # A misspelt key also leaves one missing, but the misspelling is the cause.
    errors = sorted(invalid.errors(), key=lambda e: e["type"] != "extra_forbidden")

    def place(error: Any) -> list[str]:
        return [part for part in error["loc"] if isinstance(part, str) and "[" not in part]

    where = place(errors[0])
    problem = "; ".join(dict.fromkeys(e["msg"] for e in errors if place(e) == where))
    if errors[0]["type"] == "extra_forbidden":
        inner = SetupStep if where[0] == "setup" else Effect
        keys = (inner if len(where) > 1 else model).model_fields
        problem = f"no such key; the keys are {either(keys, 'and')}"
    return _mistake(path, ".".join([key, *where]), problem)


def _mistake(path: Path, key: str, problem: str) -> UsageError:
    return UsageError(f"{path}: {key}: {problem}.", "Mend that key, or move the file away.")
