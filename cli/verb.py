"""The two kinds of verb that the program adds to the journal's own."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from cli.screen import Screen
from journal._language import values
from journal._language.parser import Typed, find_verb
from journal._language.syntax import VERBS, Arg, Opt, Verb
from journal._language.text import loose

if TYPE_CHECKING:
    from cli.app import App

VIEWS, AFTER_PLAY, FILES = "Views", "After play", "Files"
# Loaded one by one until the verb turns up, so that logging a roll loads none.
_MODULES = ("sheets", "history", "table", "analytics", "files", "keeping")

Anyone = Annotated[str | None, Arg("WHO", values.name)]
OnlyWho = Annotated[str | None, Opt("--who", "Only what involves them.", "WHO", values.name)]
OnlySession = Annotated[int | None, Opt("--session", "Only that session.", "N", values.ordinal)]


class Answer(NamedTuple):
    data: Any  # for --json
    draw: Callable[[Screen], None]
    choices: Mapping[str, str] = {}  # now due, each with the command that logs it


class Query(Verb):
    """A verb that only reads, and so may stand in a session file."""

    group = VIEWS

    def answer(self, app: "App", typed: Typed) -> Answer:
        raise NotImplementedError


class Action(Verb):
    """A verb that reads or writes files, or holds the terminal."""

    group = FILES

    def act(self, app: "App", typed: Typed) -> Answer:
        raise NotImplementedError


def saying(data: Any, *lines: str) -> Answer:
    return Answer(data, lambda screen: screen.lines(lines))


def look_up(word: str) -> type[Verb]:
    for module in _MODULES:
        if loose(word) in VERBS:
            break
        import_module(f"cli.verbs.{module}")
    return find_verb(word)


def all_verbs() -> dict[str, type[Verb]]:
    for module in _MODULES:
        import_module(f"cli.verbs.{module}")
    return VERBS
