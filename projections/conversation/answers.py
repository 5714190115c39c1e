"""What a line gives: something to show, and perhaps a question."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from journal import JournalError, Receipt
from journal.domain.follow_up import FollowUp
from journal.domain.terms import term
from journal.language.syntax import ParsedLine
from journal.text.matching import loose
from journal.text.wording import either
from projections.text.writer import Styled, Writer


class Choice(NamedTuple):
    label: str
    lines: Sequence[ParsedLine | str]  # to log together


class Walk(Protocol):
    """Questions that are asked one after another. It takes the talk that asks them."""

    def hear(self, talk: Any, line: str, question: "Question", request: str | None) -> "Answer": ...

    def meant(self, talk: Any, reply: str) -> str: ...

    def words(self) -> list[str]: ...


class Question(NamedTuple):
    text: str
    choices: dict[str, Choice]  # by the word that picks each
    refusal: JournalError | None = None  # if a line waits on the answer
    line: str = ""  # that line
    walk: Walk | None = None  # which hears the reply, and asks the next
    longer: Mapping[str, Choice] = MappingProxyType({})  # replies that say more, and are not listed

    def chosen(self, reply: str) -> Choice | None:
        """The one choice whose label a reply is, or whose word it is the start of."""
        typed = term(loose(reply).rstrip(".!").removeprefix("--").removeprefix("scar "))
        if longer := self.longer.get(" ".join(re.findall(r"\w+", typed.replace("status", "")))):
            return longer
        fits = [one for one in self.choices.values() if loose(one.label) == loose(reply)]
        begun = (c for words, c in self.choices.items() if f" {typed}" in f" {loose(words)}")
        fits = fits or (list(begun) if typed else [])
        return fits[0] if len(fits) == 1 else None


class Answer(NamedTuple):
    data: Any  # for --json
    draw: Callable[[Writer], None]
    receipt: Receipt | None = None
    question: Question | None = None


def saying(data: Any, *lines: str) -> Answer:
    return Answer(data, lambda out: out.lines(lines))


def listing(found: Sequence[Any], draw: Callable[[Writer], None], none: str) -> Answer:
    return Answer(found, draw) if found else saying(found, none)


def asking(question: Question, why: str, *more: str) -> Answer:
    def draw(out: Writer) -> None:
        out.line(Styled(why, "yellow"))
        out.lines(more)

    return Answer(None, draw, question=question)


def which(words: Iterable[str]) -> str:
    listed = either(words)
    return "Go ahead? (y/n)" if listed == "yes" else f"{listed[:1].upper()}{listed[1:]}?"


def picking(error: JournalError, is_wanted: Callable[[str], bool] = bool) -> Question:
    """Among an error's suggestions, each by its number."""
    wanted = (one for one in error.suggestions if is_wanted(one["line"]))
    choices = {str(n): Choice(one["text"], [one["line"]]) for n, one in enumerate(wanted, 1)}
    return Question(f"{either(choices)}? (Enter: none)", choices)


def numbered(question: Question) -> list[str]:
    return [f"  {number}  {choice.label}" for number, choice in question.choices.items()]


def question_of(follow_ups: Collection[FollowUp], line: ParsedLine) -> Question | None:
    """Each answer is a command, to be logged with the line's own switches."""
    choices = {
        answer.word: Choice(answer.text or answer.word.capitalize(), [line._replace(what=answer)])
        for one in follow_ups
        for answer in one.answers
    }
    later = "" if any(one.must_wait for one in follow_ups) else " (Enter: later)"
    return Question(which(choices) + later, choices) if choices else None
