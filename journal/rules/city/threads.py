"""Rumors, threats and other threads: open until they are resolved."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Self

from journal.domain.command import CITY, Command, Context, Secret, Sentence, Text
from journal.domain.event import Event, Introduction, Teller
from journal.domain.marks import Thing, Words
from journal.domain.state import State, Thread, ThreadSort
from journal.errors import RefusedError, UsageError, either
from journal.language.syntax import Arg
from journal.text import values
from journal.text.matching import bare


class ThreadOpened(Introduction):
    """Something was left hanging."""

    kind, is_prose = "thread_opened", True
    sort: ThreadSort
    text: Words

    def apply(self, state: State) -> None:
        super().apply(state)
        state.threads[self.id] = Thread(self.id, state.entry, self.sort, state.sessions, self.text)

    def tell(self, say: Teller) -> str:
        return f"{self.sort.title()}: {self.text}"

    def recount(self, say: Teller) -> str:
        return f"A new {self.sort}: {self.text}"


class ThreadResolved(Event):
    """A thread was tied off."""

    kind, is_prose, matters = "thread_resolved", True, ("thread",)
    thread: Thing
    text: Words
    outcome: Words

    def restated(self, amended: Callable[[str], Event | None]) -> Self:
        origin = amended(self.thread)
        return self.model_copy(update={"text": vars(origin)["text"]}) if origin else self

    def apply(self, state: State) -> None:
        if thread := state.threads.get(self.thread):
            state.threads[thread.id] = thread._replace(outcome=self.outcome)

    def tell(self, say: Teller) -> str:
        return f"Resolved: {self.text}" + f" ({self.outcome})" * bool(self.outcome)


class _Open(Command):
    group = CITY
    sort: ClassVar[ThreadSort]
    text: Sentence
    secret: Secret = False

    def decide(self, state: State, entry: int) -> list[Event]:
        return [ThreadOpened(id=f"t{entry}", sort=self.sort, text=self.text, secret=self.secret)]


class OpenThread(_Open):
    """Keep a loose end in sight until it is resolved."""

    verb, sort, example = "thread", "thread", "thread Who rang the bell?"


class Rumor(_Open):
    """Keep a rumor in sight until it is resolved."""

    verb, sort, example = "rumor", "rumor", "rumor The Lodge is buying up the riverbank"
    also = ("rumour",)


class Threat(_Open):
    """Keep a threat in sight until it is resolved."""

    verb, sort, example = "threat", "threat", "threat Something nests under the pier"


def _entry_or_words(word: str) -> int | str:
    try:
        return values.entry(word)
    except UsageError:
        return values.sentence(word)


class Resolve(Command):
    """Close a thread, by its entry's number or by a word or "some words" in it."""

    verb, group, example = "resolve", CITY, "resolve riverbank They own it now"
    which: Annotated[int | str, Arg("ENTRY|WORD", _entry_or_words)]
    text: Text = ""

    def resolve(self, context: Context) -> Self:
        state = context.state
        threads = [thread for thread in state.threads.values() if thread.outcome is None]
        if self.which == "last":
            return self.but(which=threads[-1].entry if threads else context.last())
        if isinstance(self.which, int):
            return self
        typed = bare(self.which)
        whole = [thread for thread in threads if f" {typed} " in f" {bare(thread.text)} "]
        fits = whole or [thread for thread in threads if f" {typed}" in f" {bare(thread.text)}"]
        fits = [t for t in fits if context.mc or t.id not in state.secrets] or whole
        if len(fits) == 1:
            return self.but(which=fits[0].entry)
        if fits:
            numbers = either([f"#{thread.entry}" for thread in fits[:8]], "and")
            raise RefusedError(
                f"{values.quoted(self.which)} fits more than one thread: {numbers}.",
                f"Give the number, as in: resolve {fits[0].entry}. `threads` lists them.",
            )
        raise RefusedError(f"No open thread has {values.quoted(self.which)} in it.", "See: threads")

    def decide(self, state: State, entry: int) -> list[Event]:
        thread = state.threads.get(f"t{self.which}")
        if thread is None or thread.outcome is not None:
            why = "is already resolved" if thread else "opened no thread"
            raise RefusedError(f"Entry {self.which} {why}.", "See: threads --all")
        return [ThreadResolved(thread=thread.id, text=thread.text, outcome=self.text)]
