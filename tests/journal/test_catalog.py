"""What every topic must declare. Each failure says what is missing."""

import pkgutil
from collections import namedtuple
from dataclasses import dataclass, field
from types import ModuleType
from typing import Annotated, NamedTuple, NewType, get_args, get_origin

import pytest

import journal.rules
from journal.catalog import CATALOG, EVENTS
from journal.domain.catalog import Catalog
from journal.domain.command import Amount, Command
from journal.domain.copying import copier
from journal.domain.event import Event
from journal.domain.marks import (
    PERSON,
    PUBLIC,
    WORDS,
    EntryNumber,
    Mark,
    Quantity,
    UnreadableMarksError,
    Words,
    annotations_of,
    contents_of,
    marked,
)
from journal.domain.state import State
from journal.files.session_files import SHOWING
from journal.language.grammar import GRAMMAR
from journal.language.lexicon import Known
from journal.language.syntax import SEVERAL, Arg, Verb
from journal.rules.sheet import harm
from journal.rules.story.imports import ImportRows
from journal.rules.story.prep import ImportNotes
from journal.text import values
from tests.kit import given
from tests.table import views

DECLARE = "Mark each as Public, Person, Thing or Words: see docs/extending.md"


def unmarked(record, *, numbers_too=False):
    for name, contents in contents_of(record).items():
        says_nothing = numbers_too and not contents.marks and not contents.records
        if contents.has_unmarked_text or says_nothing:
            yield f"{record.__name__}.{name}"
        for inner in contents.records:
            yield from unmarked(inner)


def test_every_field_of_the_state_is_marked():
    assert list(unmarked(State, numbers_too=True)) == [], DECLARE


def test_every_string_on_an_event_is_marked():
    assert [name for event in EVENTS.values() for name in unmarked(event)] == [], DECLARE


def undeclared_numbers(record, seen):
    """A whole number with no mark and no upper bound, which may be an entry's."""

    def is_bare(annotation):
        parts = get_args(annotation)
        if get_origin(annotation) is not Annotated:
            return annotation is int or any(map(is_bare, parts))
        limits = (limit for part in parts[1:] for limit in getattr(part, "metadata", [part]))
        is_declared = any(isinstance(one, Mark) or hasattr(one, "le") for one in limits)
        return not is_declared and is_bare(parts[0])

    seen.add(record)
    for name, annotation in annotations_of(record).items():
        if is_bare(annotation):
            yield f"{record.__name__}.{name}"
        for inner in set(contents_of(record)[name].records) - seen:
            yield from undeclared_numbers(inner, seen)


def test_every_number_on_an_event_or_a_command_says_whether_it_is_an_entrys():
    models, seen = (*EVENTS.values(), *CATALOG.commands.values()), set()
    bare = [name for model in models for name in undeclared_numbers(model, seen)]
    assert bare == [], "Declare each as an EntryNumber or a Quantity: see docs/extending.md"


def test_a_number_that_does_not_say_is_found():
    class Heist(Command):
        plan: int | None
        steps: tuple[int, ...]
        loot: Quantity
        crew: Amount
        since: EntryNumber | None

    assert list(undeclared_numbers(Heist, set())) == ["Heist.plan", "Heist.steps"]


def test_every_string_on_a_command_is_marked():
    commands = CATALOG.commands.values()
    bare = [
        (c.__name__, n) for c in commands for n, f in contents_of(c).items() if f.has_unmarked_text
    ]
    assert bare == [], DECLARE


def test_a_missing_mark_is_found_however_deep_it_lies():
    class Plot(NamedTuple):
        aim: Words
        steps: tuple[str | None, ...]

    @dataclass
    class City:
        plots: list[Plot]
        heat: int
        year: Annotated[int, PUBLIC]

    assert list(unmarked(City, numbers_too=True)) == ["Plot.steps", "City.heat"]


def test_marks_that_cannot_be_read_are_an_error_and_never_public():
    class Plain:
        name: Words

    @dataclass
    class Plot:
        by: Plain

    @dataclass
    class Scheme:
        aim: NewType("Aim", str)

    for record in (Plot, Scheme, namedtuple("Untyped", "name")):
        with pytest.raises(UnreadableMarksError, match=record.__name__):
            marked(record, WORDS)


def test_marks_are_read_from_a_base_and_from_a_quoted_type():
    @dataclass
    class Base:
        name: Words

    @dataclass
    class Plot(Base):
        aim: "Words"

    assert marked(Plot, WORDS) == ("name", "aim")
    assert "characters" in marked(State, PERSON)


def test_every_file_of_rules_that_defines_something_is_in_the_catalog():
    for module in pkgutil.walk_packages(journal.rules.__path__, "journal.rules."):
        topic = pkgutil.resolve_name(module.name)
        own = Catalog(topic)
        if own.events or own.commands:
            assert topic in CATALOG.topics, f"Add {module.name} to journal/catalog.py"


def test_every_command_can_be_typed():
    typed = {
        ImportRows,
        ImportNotes,
        SEVERAL.command,
        *(verb.command for verb in GRAMMAR.verbs().values()),
    }
    untyped = [command.__name__ for command in CATALOG.commands.values() if command not in typed]
    assert not untyped, f"Declare a Verb for {untyped} in journal/language/verbs"


def test_every_argument_that_becomes_a_person_is_declared_as_one():
    for verb in GRAMMAR.verbs().values():
        people = {field for field in marked(verb.command, PERSON) if field in verb.own}
        missing = people - set(verb.people)
        assert not missing, f"Declare {verb.command.__name__}'s {missing} with names=Known.PERSON"
        assert people == set(verb.people), f"Mark {verb.command.__name__}'s people as Person"


def test_a_mark_and_not_a_label_says_that_an_argument_names_someone():
    def hire(who, boss): ...

    boss = Arg("BOSS", values.name, names=Known.PERSON)
    assert tuple(Verb(hire, "", who=Arg("WHO", values.name), boss=boss).people) == ("boss",)


@pytest.mark.parametrize(
    ("base", "key", "name"), [(Command, "verb", "harm"), (Event, "kind", "healed")]
)
def test_a_duplicate_is_refused_in_either_order(base, key, name):
    topic = ModuleType("rival")
    topic.Rival = type("Rival", (base,), {"__module__": "rival", key: name})
    for topics in ((harm, topic), (topic, harm)):
        with pytest.raises(TypeError, match=f"both called '{name}'"):
            Catalog(*topics)
    assert "rival" not in {
        model.__module__ for model in (*EVENTS.values(), *CATALOG.commands.values())
    }


def test_the_library_knows_which_of_the_programs_verbs_only_show():
    queries = views()
    assert queries == SHOWING | {"expect"}


def test_a_copy_shares_nothing_that_can_change():
    class Cell(NamedTuple):
        members: list[str]

    @dataclass
    class City:
        cells: dict[str, Cell] = field(default_factory=lambda: {"a": Cell(["Ada"])})
        rumors: list[list[str]] = field(default_factory=lambda: [["rain"]])
        seen: set[str] = field(default_factory=set)
        maybe: dict[str, int] | None = field(default_factory=dict)

    city = City()
    twin = copier(City)(city)
    twin.cells["a"].members.clear()
    twin.rumors[0].clear()
    twin.seen.add("x")
    twin.maybe["x"] = 1
    assert city == City()


def test_a_copy_of_the_state_is_left_alone_by_play():
    scenario = given()
    copy = scenario.state.copy()
    scenario.given("set Ada mind 3\ndebt Ada owes Bo\nclock Doom +1 --secret\nmerge Sam into Rook")
    assert copy == given().state != scenario.state
