"""Carrying out one parsed command, from the shell or the prompt."""

import sys
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from cli import finding
from cli.render.receipts import draw_receipt
from cli.screen import Screen
from cli.verb import Action, Answer, Query
from journal._errors import JournalError, either
from journal._journal import Journal
from journal._language.parser import Typed
from journal._language.syntax import Verb
from journal._language.text import loose
from journal._rules.command import ChoiceDueError
from journal._rules.rulebook import Rulebook
from journal._rules.story import Init
from journal._rules.terms import term
from journal._storage.location import open_store

if TYPE_CHECKING:
    from projections._view import View


class App:
    def __init__(self, screen: Screen, location: str | None = None, *, mc: bool = False) -> None:
        self.screen = screen
        self.location = location
        self.mc = mc
        self.at_prompt = False
        self._journal: Journal | None = None

    @property
    def journal(self) -> Journal:
        return self._journal or self.open(finding.existing(self.location))

    @property
    def is_open(self) -> bool:
        return self._journal is not None

    def open(self, location: str, *, new: bool = False, author: str | None = None) -> Journal:
        self.close()
        self._journal = Journal(open_store(location, new=new), author)
        return self._journal

    def close(self) -> None:
        if self._journal:
            self._journal.close()
        self._journal = None

    def names(self, label: str) -> Collection[str]:
        """For the parser. If there is no journal, the command itself will say so."""
        try:
            return self.journal.names(label)
        except JournalError:
            return Rulebook().move_names() if label.endswith("MOVE") else ()

    def view(self, typed: Typed | None = None) -> "View":
        from projections._view import View

        return View(self.journal, mc=self.mc or bool(typed and typed.mc))

    def execute(self, typed: Typed, answers: Mapping[str, Any] | None = None) -> Answer:
        typed = typed._replace(mc=typed.mc or self.mc)
        if isinstance(typed.verb, Query):
            answer = typed.verb.answer(self, typed)
        elif isinstance(typed.verb, Action):
            answer = typed.verb.act(self, typed)
        else:
            answer = self._record(typed, answers)
        if typed.json:
            self.screen.json(answer.data)
        else:
            answer.draw(self.screen)
            if typed.dry_run:
                self.screen.line("A dry run: nothing was logged.")
        return answer

    def _record(self, typed: Typed, answers: Mapping[str, Any] | None) -> Answer:
        creates = isinstance(typed.verb, Init) and not self.is_open
        journal = self.open(finding.new(self.location), new=True) if creates else self.journal
        try:
            receipt = journal.record(typed, answers)
        except ChoiceDueError as choice:
            if typed.json or self.at_prompt or not (sys.stdin.isatty() and self.screen.is_terminal):
                raise
            receipt = journal.record(typed, self._ask(choice))
        if creates:
            receipt.notices.append(
                f"It is kept in {journal.store.name}. Next: pc NAME --playbook wolf, or: play"
            )
        return Answer(
            receipt.as_json(), lambda screen: draw_receipt(screen, receipt), receipt.choices
        )

    def _ask(self, choice: ChoiceDueError) -> dict[str, Any]:
        self.screen.line(choice.message)
        try:
            answer = chosen(input(f"{question(choice.answers)} "), choice.answers)
        except EOFError:
            answer = None
        if answer is None:
            raise choice
        return choice.answers[answer]

    def show_help(self, verb: type[Verb]) -> None:
        from cli.help import about

        self.screen.lines(about(verb))


def question(answers: Collection[str]) -> str:
    if list(answers) == ["yes"]:
        return "Go ahead? (y/n)"
    return f"{either(answers).capitalize()}?"


def chosen(reply: str, answers: Collection[str]) -> str | None:
    """The one answer that a reply is, or is the start of."""
    typed = term(loose(reply).removeprefix("--").removeprefix("scar "))
    fits = [answer for answer in answers if typed and answer.startswith(typed)]
    return fits[0] if len(fits) == 1 else None
