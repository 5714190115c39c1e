"""Finding a stored command or a kind of event by its name."""

from types import ModuleType
from typing import Any, TypeVar

from pydantic import ValidationError

from journal.domain.command import Command
from journal.domain.event import Event
from journal.domain.follow_up import Proposal
from journal.domain.versions import upcasters_from
from journal.errors import UsageError

T = TypeVar("T")


class Catalog:
    """The commands and events that some topics define. A topic is a module."""

    def __init__(self, *topics: ModuleType) -> None:
        self.topics = topics
        self.events: dict[str, type[Event]] = {}
        self.commands: dict[str, type[Command]] = {}
        for topic in topics:
            for model in vars(topic).values():
                if not isinstance(model, type) or model.__module__ != topic.__name__:
                    continue
                if vars(model).get("kind") and issubclass(model, Event):
                    claim(self.events, model.kind, model)
                elif "verb" in vars(model) and issubclass(model, Command):
                    claim(self.commands, model.verb, model)

    def current(self, proposal: Proposal) -> tuple[type[Command], dict[str, Any]]:
        """Its kind of command, and its fields as today's version has them."""
        verb, data = proposal.verb, proposal.data
        try:
            model = self.commands[verb]
            upcasters = upcasters_from(proposal.topic, model.upcasters)
        except LookupError:
            raise UsageError(
                "That is no command that this version knows.", "Type it as a line."
            ) from None
        try:
            for upcast in upcasters:
                data = upcast(data)
        except (TypeError, AttributeError):  # it came from outside, and has yet to be validated
            raise UsageError(f"`{verb}` cannot take those fields.", "Type it as a line.") from None
        return model, data

    def load(self, proposal: Proposal) -> Command:
        return validated(*self.current(proposal))

    def load_command(self, stored: dict[str, Any] | None) -> Command | None:
        """A stored command, or None if this version cannot read it. It only ever advises."""
        try:
            return self.load(Proposal.model_validate(stored))
        except (UsageError, ValidationError):
            return None


def claim(taken: dict[str, T], name: str, holder: T) -> None:
    if (first := taken.setdefault(name, holder)) is not holder:
        raise TypeError(f"{first} and {holder} are both called {name!r}. Rename the newer one.")


def validated(model: type[Command], fields: dict[str, Any]) -> Command:
    try:
        return model.model_validate(fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        field = "".join(map(str, error["loc"][:1])) or "text"
        raise UsageError(f"`{model.verb}` cannot take that {field}.", f"{error['msg']}.") from None
