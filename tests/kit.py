"""Given, when, then for the rules: `decide` and the fold, with no shell and no database."""

from contextlib import contextmanager

import pytest

from journal import JournalError
from journal.domain.command import Context, prepared
from journal.domain.event import Event
from journal.domain.folding import fold
from journal.domain.marks import PERSON
from journal.domain.rulebook import Rulebook
from journal.domain.state import State
from journal.language.commands import command_of
from journal.language.lexicon import Lexicon, Scope
from journal.language.reader.parser import parse
from tests.table import CAST, lines_of

ADA, BO, ROOK, SAM = "2345"


def given(*history, cast=CAST):
    """The usual cast, and then these lines or events. The dice always fall 1,1."""
    return Scenario().given(cast, *history)


class Scenario:
    def __init__(self):
        self.state, self.events = State(), []

    def given(self, *history):
        for past in history:
            if isinstance(past, Event):
                fold(self.state, self.state.entry + 1, [past])
            else:
                for line in lines_of(past):
                    self.when(line)
        return self

    def command(self, line):
        context = Context(self.state, self.state, self.state.entry + 1, Rulebook, mc=False)
        said = parse(line, Lexicon(lambda: self.state, Rulebook)).what
        return prepared(command_of(said, Scope(context))[0], context)

    def decide(self, line):
        """The events of a line, which are not applied."""
        before = self.state.copy()
        events = self.command(line).decide(self.state, self.state.entry + 1)
        assert self.state == before, "decide must leave the state as it was"
        return events

    def when(self, line):
        self.events = self.decide(line)
        fold(self.state, self.state.entry + 1, self.events)
        for who in (who for event in self.events for who in event.ids(PERSON)):
            assert self.state.character(who), (
                f"{who!r} is in a Person field and is no id. "
                "Declare the argument with names=Known.PERSON."
            )
        return self

    def then(self, *events):
        assert self.events == list(events)
        return self

    def then_kinds(self, *kinds):
        assert tuple(event.kind for event in self.events) == kinds
        return self

    def then_has(self, who, **fields):
        character = self.state.characters[who]
        assert {name: getattr(character, name) for name in fields} == fields
        return self

    def refuses(self, line, *words):
        with _refusal(words):
            self.decide(line)
        return self


@contextmanager
def _refusal(words):
    with pytest.raises(JournalError) as refusal:
        yield
    assert refusal.value.hint
    for word in words:
        assert word in f"{refusal.value.message} {refusal.value.hint}"
