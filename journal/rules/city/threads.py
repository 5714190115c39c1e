"""Rumors, threats and other threads: open until they are resolved."""

from typing import ClassVar

from journal.domain.command import Command, Sentence, Text
from journal.domain.event import Event, Introduction
from journal.domain.marks import EntryNumber, Thing, Words
from journal.domain.state import State, Thread, ThreadSort
from journal.errors import RefusedError


class ThreadOpened(Introduction):
    """Something was left hanging."""

    kind, is_prose = "thread_opened", True
    told = "<sort>: {text}"
    recounted = "A new {sort}: {text}"
    sort: ThreadSort
    text: Words

    def apply(self, state: State) -> None:
        super().apply(state)
        state.threads[self.id] = Thread(self.id, state.entry, self.sort, state.session, self.text)


class ThreadResolved(Event):
    """A thread was tied off."""

    kind, is_prose, matters = "thread_resolved", True, ("thread",)
    told = "Resolved: {text}[ ({outcome})]"
    repeats = ("text",)
    thread: Thing
    text: Words
    outcome: Words

    def apply(self, state: State) -> None:
        if thread := state.threads.get(self.thread):
            state.threads[thread.id] = thread._replace(outcome=self.outcome)


class _Open(Command):
    sort: ClassVar[ThreadSort]
    text: Sentence

    def decide(self, state: State, entry: int) -> list[Event]:
        return [ThreadOpened(id=f"t{entry}", sort=self.sort, text=self.text)]


class OpenThread(_Open):
    """Keep a loose end in sight until it is resolved."""

    verb, sort = "thread", "thread"


class Rumor(_Open):
    """Keep a rumor in sight until it is resolved."""

    verb, sort = "rumor", "rumor"


class Threat(_Open):
    """Keep a threat in sight until it is resolved."""

    verb, sort = "threat", "threat"


class Resolve(Command):
    """Close a thread, by its entry's number or by a word or "some words" in it."""

    verb = "resolve"
    which: EntryNumber  # the entry that opened it
    text: Text = ""

    def decide(self, state: State, entry: int) -> list[Event]:
        thread = state.threads.get(f"t{self.which}")
        if thread is None or thread.outcome is not None:
            why = "is already resolved" if thread else "opened no thread"
            raise RefusedError(f"Entry {self.which} {why}.", "See: threads --all")
        return [ThreadResolved(thread=thread.id, text=thread.text, outcome=self.text)]
