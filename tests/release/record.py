"""Finding what the product promises today, and adding that to the record."""

import inspect
import json
import os
import shutil
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import journal
import projections
from journal.catalog import EVENTS
from journal.history.entry import Header
from journal.storage.codec import HEADER_TOPIC, topic_of
from projections.analytics import REPORTS
from projections.analytics.tables import TABLES
from tests.table import Table, all_verbs

HERE = Path(__file__).parent.absolute()
GOLDEN = sorted((HERE / "golden").glob("*.shadows"))
_KEYED_BY_THE_CAMPAIGN = (" parts", "sheet clocks", "recap changes", " details", "about clocks")
_ANSWERS = [
    *["sheet --mc", "log", "log --all", "replay", "diff 30", "why Wren harm", "debts", "cast"],
    *["brief", "odds Wren cool", "moves", "tables", "recap", "expect Wren state active"],
    *["note rain", "strike 43", "import cast c.csv", "run n.session", "verify", "rebuild"],
    *["export jsonl --out b", "export csv --out c", "report", "demo"],
    *["advances Wren", "options", "downtime", "setup"],
    *(f"stats {report}" for report in REPORTS),
]


def schemas():
    def form(schema):
        if not isinstance(schema, dict):
            return list(map(form, schema)) if isinstance(schema, list) else schema
        prose = {key for key in ("title", "description") if isinstance(schema.get(key), str)}
        return {key: form(value) for key, value in schema.items() if key not in prose}

    models = {HEADER_TOPIC: Header} | {topic_of(event): event for event in EVENTS.values()}
    return {topic: form(model.model_json_schema()) for topic, model in models.items()}


def reading(table):
    """What a golden journal must always give."""
    return {
        "sheets": [table.sheet(f"@{one['id']}", "--mc") for one in table.json("cast --mc")],
        "story": [[entry["entry"], entry["session"]] for entry in table.json("log --mc")],
    }


def surface():
    """Call it in an empty folder."""
    return {*_python(), *_verbs(), *_json(), *_sql()}


def _python():
    for package in (journal, projections):
        for name in package.__all__:
            yield from _member(f"python {package.__name__}.{name}", getattr(package, name))


def _member(path, value):
    yield path
    if inspect.isclass(value):
        yield from (f"{path} extends {base.__name__}" for base in value.__mro__[1:-1])
        for name in {*vars(value), *inspect.get_annotations(value)}:
            if not name.startswith("_"):
                yield from _member(f"{path}.{name}", getattr(value, name, None))
    elif inspect.isroutine(value):
        for place, parameter in enumerate(inspect.signature(value).parameters.values()):
            where = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
            default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
            yield f"{path}({parameter.name}{default}){where}"


def _verbs():
    for name, verb in all_verbs().items():
        yield from (f"verb {name} {part}" for part in verb.offered)
        for arg in verb.args.values():  # a list of choices may grow at its end
            labels = accumulate(arg.label.split("|"), "{}|{}".format)
            yield from (f"verb {name} {label}" for label in labels)


def _json():
    shutil.copy(HERE / "golden" / "1.shadows", ".")
    Path("c.csv").write_text("name\nVic")
    Path("n.session").write_text("note rain")
    table = Table("1.shadows").given(
        "set Wren marks night,power,wild\nforward Wren +1\nroll Wren mind 3,3"
    )
    yield from _keys("json strike", table.json(f"strike {table.json('log')[-2]['entry']}"))
    for line in _ANSWERS:
        name = line if line.startswith("stats") else line.split()[0]
        yield from _keys(f"json {name}", table.json(line))
    city = Table(shutil.copy(HERE / "golden" / "2.shadows", "2.db"))
    for line in (
        "about Pike",
        "places",
        "factions",
        "threads",
        "sheet Flock",
        "brief",
        "downtime",
        "roll Wren escape 8",
        "offers",
    ):
        yield from _keys(f"json {line.split()[0]}", city.json(line))
    notebook = Table(shutil.copy(HERE / "golden" / "9.shadows", "9.db"))
    Path("prep.md").write_text("Rook hides the bell.")
    for line in (
        *("import notes prep.md", "search bell --mc", "secrets --mc", "clocks --mc", "threads"),
        *("brief", "about Rook --mc", "recap", "recap --story", "export vault --out vault"),
    ):
        yield from _keys(f"json {line.split()[0]}", notebook.json(line))
    laptop = Table(shutil.copy("2.db", "laptop.db")).given("npc Mia\nhold Wren 1\nspend Wren")
    city.given("npc Mia\nretire Wren")
    yield from _keys("json erase", laptop.json("erase --words Pike --yes"))
    yield from _keys("json sync", city.json("sync laptop.db") | {"changes": {}})
    yield from _keys("json restore", Table("restored.db").json("restore b"))
    yield from _keys("json error", json.loads(table.attempt("spend --json").err))


def _keys(path, value):
    if isinstance(value, list):
        for item in value:
            is_event = path.endswith(" events") and "kind" in item
            yield from _keys(f"json event {item['kind']}" if is_event else path, item)
    elif isinstance(value, dict) and not path.endswith(_KEYED_BY_THE_CAMPAIGN):
        for key, item in value.items():
            yield f"{path} {key}"
            yield from _keys(f"{path} {key}", item)


def _sql():
    return (f"sql {name}.{c.name} {c.type}" for name, t in TABLES.items() for c in t.columns)


def _one_a_line(data):
    return "{\n" + ",\n".join(f'"{key}": {json.dumps(data[key])}' for key in sorted(data)) + "\n}\n"


def main():
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for path in GOLDEN:
            if not path.with_suffix(".json").exists():
                table = Table(shutil.copy(path, "."))
                table.shell("export", "jsonl", "--out", path.with_suffix(".jsonl"))
                path.with_suffix(".json").write_text(_one_a_line(reading(table)))
        lines = surface().union((HERE / "surface.txt").read_text().splitlines())
        os.chdir(HERE)
    Path("surface.txt").write_text("\n".join(sorted(lines)) + "\n")
    recorded = json.loads(Path("schemas.json").read_text())
    Path("schemas.json").write_text(_one_a_line(schemas() | recorded))


if __name__ == "__main__":
    main()
