"""Finding a verb, a stored command or a kind of event by its name."""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

from journal.domain.command import Command
from journal.domain.event import Event
from journal.language.parser import UnknownVerbError
from journal.language.syntax import Verb
from journal.text.matching import loose

T = TypeVar("T", bound=type)


class Catalog:
    """The verbs and events that some topics define. A topic is a module."""

    def __init__(self, *topics: ModuleType, later: Sequence[str] = ()) -> None:
        """The topics named in `later` are loaded only when a verb is not found without them."""
        self.events: dict[str, type[Event]] = {}
        self.commands: dict[str, type[Command]] = {}
        self.topics: list[ModuleType] = []
        self._verbs: dict[str, type[Verb]] = {}
        self._later = list(later)
        for topic in topics:
            self._add(topic)

    def _add(self, topic: ModuleType) -> None:
        self.topics.append(topic)
        for model in vars(topic).values():
            if not isinstance(model, type) or model.__module__ != topic.__name__:
                continue
            if "kind" in vars(model) and issubclass(model, Event):
                _claim(self.events, model.kind, model)
            elif "verb" in vars(model) and issubclass(model, Verb):
                if model.is_typed:
                    _claim(self._verbs, model.verb, model)
                if issubclass(model, Command):
                    _claim(self.commands, model.verb, model)

    def _load_next(self) -> None:
        topic = import_module(self._later[0])
        del self._later[0]
        self._add(topic)

    def verbs(self) -> dict[str, type[Verb]]:
        while self._later:
            self._load_next()
        return self._verbs

    def spoken(self) -> list[type[Verb]]:
        return [verb for verb in self._verbs.values() if issubclass(verb, Command)]

    def find(self, word: str) -> type[Verb] | None:
        while self._later and loose(word) not in self._verbs:
            self._load_next()
        return self._verbs.get(loose(word))

    def look_up(self, word: str) -> type[Verb]:
        if verb := self.find(word):
            return verb
        raise UnknownVerbError(word, self._verbs)

    def load_command(self, stored: dict[str, Any] | None) -> Command | None:
        """A stored command, or None if this version cannot read it. It only ever advises."""
        try:
            verb, _, version = (stored or {})["topic"].rpartition(".v")
            model = self.commands[verb]
            if not 1 <= int(version) <= len(model.upcasters) + 1:
                return None
            data = (stored or {})["data"]
            for upcast in model.upcasters[int(version) - 1 :]:
                data = upcast(data)
            return model(**data)
        except (AttributeError, KeyError, TypeError, ValueError):
            return None


def _claim(taken: dict[str, T], name: str, model: T) -> None:
    if (holder := taken.setdefault(name, model)) is not model:
        raise TypeError(
            f"{model.__module__}.{model.__name__} and {holder.__module__}.{holder.__name__} "
            f"are both called {name!r}. Rename the newer one."
        )
