"""The prompt's side of the talk: each line is a command, or answers the question just asked."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cli.app import App
from cli.execution import carry_out, chosen, question
from cli.help import about
from journal import JournalError
from journal.catalog import parse_line
from journal.domain.command import ChoiceDueError, Command
from journal.domain.names import UnknownNameError
from journal.domain.terms import CIRCLES, title
from journal.frontend.lines import Watch
from journal.language.parser import HelpWantedError, ParsedLine, TwoReadingsError
from journal.language.syntax import Verb
from journal.language.words import trim
from journal.text.matching import loose
from projections.text.log import draw_log
from projections.text.receipts import draw_receipt
from projections.text.writer import Styled

_LEAVING = ("quit", "exit")


def spelt_out(line: str) -> str:
    """At the prompt, an offer's number alone takes it."""
    return "help" if line == "?" else f"take {line}" if re.match(r"\d\d?($|[ ,])", line) else line


class Conversation:
    def __init__(self, app: App) -> None:
        self.app = app
        self.question = ""
        self.answers: dict[str, Callable[[], object]] = {}
        self._unlogged = ""  # the line that waits on the answer
        self.watch = Watch(app.campaign, mc=app.mc)

    def hear(self, line: str) -> bool:
        """Deal with one line. Gives False once it is time to leave."""
        line, answers, unlogged = trim(line), self.answers, self._unlogged
        declined = bool(answers) and loose(line) in ("n", "no")
        answer = None if declined else chosen(line, answers)
        if unlogged and not (answer or declined) and _is_a_stray_word(self.app, line):
            return True  # ask again
        self.question, self.answers, self._unlogged = "", {}, ""
        if unlogged and not answer:
            self.app.screen.line(Styled(f"Not logged: {unlogged}", "yellow"))
        if loose(line) in _LEAVING:
            return False
        try:
            self.show(*self.watch.news())
            if answer:
                answers[answer]()
            elif line and not declined and not line.startswith("#"):
                self._read(spelt_out(line))
            self.watch.skip()
        except HelpWantedError as wanted:
            self.app.screen.lines(about(wanted.verb))
        except JournalError as error:
            self.app.screen.error(error)
        except KeyboardInterrupt:
            self.app.screen.line("Stopped. Nothing is half logged.")
        return True

    def show(self, notices: list[str], entries: list[dict[str, Any]]) -> None:
        for notice in notices:
            self.app.screen.hanging("", notice, "yellow")
        draw_log(self.app.screen, entries, signed=True)

    def _read(self, line: str) -> None:
        try:
            self._execute(self.app.parse(line))
        except TwoReadingsError as two:
            self.app.screen.line(Styled(two.message, "yellow"))
            answers = {str(n): partial(self._read, one) for n, one in enumerate(two.lines, 1)}
            self.app.screen.lines(f"  {n}  {one}" for n, one in enumerate(two.lines, 1))
            self._ask(question(answers), dict(answers), ParsedLine(Verb(), line))

    def _execute(self, typed: ParsedLine, first: Sequence[ParsedLine] = ()) -> None:
        """Run a command, after any that it needs `first`."""
        try:
            if first:
                self._with_newcomers(first, typed, dry_run=False)
            else:
                self._offer(dict(carry_out(self.app, typed).choices))
        except ChoiceDueError as choice:
            self.app.screen.line(Styled(choice.message, "yellow"))
            answers = {
                a: partial(carry_out, self.app, typed._replace(answers=f))
                for a, f in choice.answers.items()
            }
            self._ask(question(answers), dict(answers), typed)
        except UnknownNameError as unknown:
            if not self._offer_newcomer(unknown, typed, first):
                raise

    def _offer(self, choices: dict[str, str]) -> None:
        if choices:
            commands = {a: partial(self._read, line) for a, line in choices.items()}
            self._ask(f"{question(choices)} (Enter: later)", dict(commands), None)

    def _ask(
        self, text: str, answers: dict[str, Callable[[], object]], waiting: ParsedLine | None
    ) -> None:
        self.question, self.answers = text, answers
        self._unlogged = waiting.line if waiting else ""

    def _offer_newcomer(
        self, unknown: UnknownNameError, typed: ParsedLine, first: Sequence[ParsedLine]
    ) -> bool:
        def newcomer(circle: str = "") -> list[ParsedLine]:
            line = f'npc "{unknown.name}"' + (f" --circle {circle}" if circle else "")
            return [*first, parse_line(line)]

        if not isinstance(typed.verb, Command) or typed.dry_run or typed.json or len(first) > 1:
            return False
        try:  # only offer what would work: a new NPC is no use to `roll Adda`
            self._with_newcomers(newcomer(CIRCLES[0]), typed, dry_run=True)
        except UnknownNameError:
            pass
        except JournalError:
            return False
        retype = f" {unknown.near}If so, type the line again." if unknown.near else ""
        self.app.screen.line(Styled(unknown.message + retype, "yellow"))
        circles = [title(circle, self.app.campaign.edition).lower() for circle in CIRCLES]
        answers: dict[str, Callable[[], object]] = {
            answer: partial(self._execute, typed, newcomer("" if answer == "yes" else answer))
            for answer in ("yes", *CIRCLES)
        }
        self._ask(
            f"Add {unknown.name} as an NPC? ({'/'.join(circles)}, y: no Circle, n: no)",
            answers,
            typed,
        )
        return True

    def _with_newcomers(
        self, first: Sequence[ParsedLine], typed: ParsedLine, *, dry_run: bool
    ) -> None:
        lines = [one._replace(mc=one.mc or self.app.mc) for one in (*first, typed)]
        for receipt in self.app.campaign.record_all(lines, dry_run=dry_run):
            if not dry_run:
                draw_receipt(self.app.screen, receipt)


def _is_a_stray_word(app: App, line: str) -> bool:
    if len(line.split()) != 1 or loose(line) in _LEAVING:
        return False
    try:
        app.parse(line)
    except JournalError:
        return True
    return False
