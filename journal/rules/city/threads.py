"""Rumors, threats and other threads: open until they are resolved."""

from textwrap import shorten
from typing import ClassVar

from journal.domain.command import Amount, Command, Name, Sentence, Text
from journal.domain.event import Event, Introduction
from journal.domain.folding import fold
from journal.domain.marks import EntryNumber, Thing, Words
from journal.domain.state import State, Thread, ThreadSort
from journal.rules.city.clock_events import ClockEnded
from journal.rules.city.clocks import ChangeClock, open_thread
from journal.text.values import MAX_NAME

_LONGEST_NAME = 60  # of a clock that is named after its threat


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
    """Keep a threat in sight until it is resolved, with a clock if you like."""

    verb, sort = "threat", "threat"
    clock: Name | None = None  # a new one, or one that has started
    size: Amount | None = None
    steps: tuple[Sentence, ...] = ()

    def decide(self, state: State, entry: int) -> list[Event]:
        opened = super().decide(state, entry)
        if not (self.clock or self.size or self.steps):
            return opened
        with_it = state.copy()
        fold(with_it, entry, opened)
        name = self.clock or shorten(self.text, _LONGEST_NAME, placeholder="...")
        clock = ChangeClock(
            name=self.text[:MAX_NAME].strip() if name == "..." else name,  # it is one long word
            size=self.size,
            steps=self.steps,
            threat=entry,
            secret=self.secret,
        )
        return [*opened, *clock.decide(with_it, entry)]


class Resolve(Command):
    """Close a thread, by its entry's number or by a word or "some words" in it."""

    verb = "resolve"
    which: EntryNumber  # the entry that opened it
    text: Text = ""

    def decide(self, state: State, entry: int) -> list[Event]:
        thread = open_thread(state, self.which)
        resolved = ThreadResolved(thread=thread.id, text=thread.text, outcome=self.text)
        return [resolved, *map(ClockEnded.of, state.clocks_of(thread))]
