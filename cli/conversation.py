"""The prompt's side of the talk: each line is a command, or answers the question just asked."""

from collections.abc import Callable, Sequence
from functools import partial

from cli.app import App, chosen, question
from cli.render.receipts import draw_receipt
from cli.screen import Styled
from cli.verb import look_up
from cli.verbs.history import draw_log, news
from journal import JournalError, Receipt
from journal._language.parser import HelpWantedError, Typed, parse_line
from journal._language.text import loose
from journal._language.words import quote, trim
from journal._rules.command import ChoiceDueError, Command
from journal._rules.names import UnknownNameError
from journal._rules.terms import CIRCLES
from projections._log import Filter, Row

_LEAVING = ("quit", "exit")


class Conversation:
    def __init__(self, app: App) -> None:
        self.app = app
        self.question = ""
        self.answers: dict[str, Callable[[], object]] = {}
        self._unlogged = ""  # the line that waits on the answer
        self._seen = app.journal.whole().history.head

    def hear(self, line: str) -> bool:
        """Deal with one line. Gives False once it is time to leave."""
        line, answers, unlogged = trim(line), self.answers, self._unlogged
        declined = bool(answers) and loose(line) in ("n", "no")
        answer = None if declined else chosen(line, answers)
        if unlogged and not (answer or declined) and _is_a_stray_word(line):
            return True  # ask again
        self.question, self.answers, self._unlogged = "", {}, ""
        if unlogged and not answer:
            self.app.screen.line(Styled(f"Not logged: {unlogged}", "yellow"))
        if loose(line) in _LEAVING:
            return False
        try:
            self.show(self.news())
            if answer:
                answers[answer]()
            elif line and not declined and not line.startswith("#"):
                self._execute(parse_line("help" if line == "?" else line, look_up, self.app.names))
            self._seen = self.app.journal.story.history.head
        except HelpWantedError as wanted:
            self.app.show_help(wanted.verb)
        except JournalError as error:
            self.app.screen.error(error)
        except KeyboardInterrupt:
            self.app.journal.forget()
            self.app.screen.line("Stopped. Nothing is half logged.")
        return True

    def news(self) -> list[Row]:
        """What others have logged since we last looked."""
        rows = news(self.app, None, Filter(), self._seen)
        self._seen = self.app.journal.story.history.head
        return rows

    def show(self, rows: list[Row]) -> None:
        draw_log(self.app.screen, rows, signed=True)

    def _execute(self, typed: Typed, first: Sequence[Typed] = ()) -> None:
        """Run a command, after any that it needs `first`."""
        try:
            if first:
                self._with_newcomers(first, typed, dry_run=False)
            else:
                self._offer(dict(self.app.execute(typed).choices))
        except ChoiceDueError as choice:
            self.app.screen.line(Styled(choice.message, "yellow"))
            answers = {a: partial(self.app.execute, typed, f) for a, f in choice.answers.items()}
            self._ask(question(answers), dict(answers), typed)
        except UnknownNameError as unknown:
            if not self._offer_newcomer(unknown, typed, first):
                raise

    def _offer(self, choices: dict[str, str]) -> None:
        if choices:
            commands = {a: partial(self._execute, parse_line(line)) for a, line in choices.items()}
            self._ask(f"{question(choices)} (Enter: later)", dict(commands), None)

    def _ask(
        self, text: str, answers: dict[str, Callable[[], object]], waiting: Typed | None
    ) -> None:
        self.question, self.answers = text, answers
        self._unlogged = waiting.line if waiting else ""

    def _offer_newcomer(
        self, unknown: UnknownNameError, typed: Typed, first: Sequence[Typed]
    ) -> bool:
        def newcomer(circle: str = "") -> list[Typed]:
            line = f"npc {quote(unknown.name)}" + (f" --circle {circle}" if circle else "")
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
        circles = [self.app.view().say.word(circle).lower() for circle in CIRCLES]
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

    def _with_newcomers(self, first: Sequence[Typed], typed: Typed, *, dry_run: bool) -> None:
        journal = self.app.journal

        def work() -> list[Receipt]:
            return [
                journal.stage(one._replace(mc=one.mc or self.app.mc)) for one in (*first, typed)
            ]

        for receipt in journal.transact(work, dry_run=dry_run):
            if not dry_run:
                draw_receipt(self.app.screen, receipt)


def _is_a_stray_word(line: str) -> bool:
    if len(line.split()) != 1 or loose(line) in _LEAVING:
        return False
    try:
        parse_line(line, look_up)
    except JournalError:
        return True
    return False
