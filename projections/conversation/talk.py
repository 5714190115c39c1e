"""Hearing one line: as the answer to a question, as something to log, or as something to show."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from journal import Campaign, JournalError, NotAllowedError, Receipt, UsageError
from journal.domain.command import ChoiceDueError
from journal.domain.names import UnknownNameError
from journal.frontend.lines import add_suggestions, lexicon_of, read_as_player
from journal.language.grammar import GRAMMAR
from journal.language.lexicon import Lexicon
from journal.language.reader.options import HelpWantedError
from journal.language.reader.parser import TwoReadingsError, parse
from journal.language.syntax import ParsedLine, Said
from journal.language.words import trim
from journal.rules.story.sessions import SessionEnded, SessionStarted
from journal.text.matching import loose
from projections.conversation import answers
from projections.conversation.answers import Answer, Question, asking, saying
from projections.conversation.newcomers import offer_newcomer
from projections.text.receipts import draw_receipt
from projections.text.writer import Styled, Writer

_VIEWS = (
    "sheets", "history", "table", "city", "notebook", "recaps", "playbooks", "analytics", "setup",
    "help",
)  # fmt: skip
VERBS = GRAMMAR.with_more(*(f"projections.conversation.verbs.{name}" for name in _VIEWS))
_MCS_VIEWS = ("expect", "sql")  # the one sees secrets, and the other can keep a server busy
NOTHING_LOGGED = "A dry run: nothing was logged."


class Talk:
    """With the MC or a player. It keeps nothing between lines: a caller hands back the question."""

    verbs = VERBS
    place: Literal["afar", "prompt", "shell"] = "afar"
    can_ask = True
    tells_the_night = True  # as a session ends, which takes reading the whole campaign

    def __init__(
        self,
        out: Writer,
        campaign: Campaign | None = None,
        *,
        player: str | None = None,
        author: str | None = None,
        mc: bool = False,
    ) -> None:
        if player is not None and mc:
            raise NotAllowedError("A player sees no secrets.", "Give player or mc, but not both.")
        self.out, self._campaign = out, campaign
        self.player, self._author, self.mc = player, author, mc

    @property
    def campaign(self) -> Campaign:
        assert self._campaign
        return self._campaign

    def lexicon(self) -> Lexicon:
        return lexicon_of(lambda: self.campaign, can_ask=self.is_at_the_table)

    @property
    def is_at_the_table(self) -> bool:
        return self.can_ask and self.place != "shell"

    def suggest(self, error: JournalError, line: str) -> None:
        add_suggestions(
            error,
            lambda: self.campaign,
            line,
            self.verbs,
            self.player,
            mc=self.mc,
            can_ask=self.is_at_the_table,
        )

    def read(self, line: str) -> ParsedLine:
        if self.player is not None:
            return read_as_player(self.campaign, line, self.verbs, self.player)
        return parse(line, self.lexicon(), self.verbs)

    def _read_or_suggest(self, line: str) -> ParsedLine:
        try:
            return self.read(line)
        except HelpWantedError:
            raise
        except JournalError as error:
            self.suggest(error, line)
            raise

    def hear(self, line: str, asked: Question | None = None, request: str | None = None) -> Answer:
        line = trim(line)
        if asked and asked.walk:
            return asked.walk.hear(self, line, asked._replace(walk=None), request)
        is_declined = asked and loose(line) in ("n", "no")
        if asked and not is_declined and (choice := asked.chosen(line)):
            return self.carry_out(*choice.lines, request=request)
        if asked and asked.refusal:
            if not is_declined and self._is_a_stray_word(line):
                return saying(None)._replace(question=asked)
            self.out.line(Styled(f"Not logged: {asked.line}", "yellow"))
        if is_declined or (not line and (asked or self.place == "prompt")):
            return saying(None)
        return self.carry_out(self.spelt_out(line), request=request)

    def spelt_out(self, line: str) -> str:
        """An offer's number takes it, unless it starts something else, as in "2 harm to Ada"."""
        if re.match(r"\d\d?($|[ ,])", line) and not (
            re.search(r"[^\d ,]", line) and self._reads(line)
        ):
            return f"take {line}"
        return "help" if line == "?" else line

    def carry_out(
        self,
        *lines: ParsedLine | str,
        request: str | None = None,
        tidy: Callable[[Receipt], None] | None = None,
    ) -> Answer:
        """Answer a line, and draw the answer. Lines before the last bring in whom it names. `tidy`
        may change a receipt before it is drawn."""
        try:
            *first, line = (
                self._read_or_suggest(one) if isinstance(one, str) else one for one in lines
            )
        except HelpWantedError as wanted:
            if not (helping := self.verbs.find("help")):
                raise
            first, line = [], ParsedLine(Said(helping, {"topic": wanted.verb}))
        except TwoReadingsError as two:
            if not self.can_ask or not two.suggestions:
                raise
            question = answers.picking(two)._replace(refusal=two, line=str(lines[-1]))
            answer = asking(question, two.message, *answers.numbered(question))
            answer.draw(self.out)
            return answer
        line = line._replace(mc=line.mc or self.mc)
        answer = self.show(line) or self._log(
            [one._replace(mc=line.mc) for one in first], line, request
        )
        if tidy and answer.receipt:
            tidy(answer.receipt)
        if line.json:
            self.out.json(answer.data)
        else:
            answer.draw(self.out)
            if line.dry_run and not (answer.question and answer.question.refusal):
                self.out.line(NOTHING_LOGGED)
        return answer

    def show(self, line: ParsedLine) -> Answer | None:
        """None for a line that logs."""
        if not isinstance(said := line.what, Said):
            return None
        if said.verb.name == "option" and not said.given:
            said = Said(self.verbs.find("options") or said.verb, {})
        if said.verb.command or not self.verbs.find(said.verb.name):
            return None
        if said.needs_the_program and self.place == "afar":
            raise NotAllowedError("That needs a terminal of its own.", "Run it in one.")
        if self.player is not None and said.verb.name in _MCS_VIEWS:
            raise NotAllowedError(f"Only the MC can use `{said.verb.name}`.", "Ask them.")
        answer: Answer = said.verb.target(self, line, **said.given)
        return answer

    def record(self, lines: Sequence[ParsedLine], request: str | None) -> list[Receipt]:
        return self.campaign.record_all(
            lines, author=self._author, player=self.player, request=request
        )

    def _log(self, first: list[ParsedLine], line: ParsedLine, request: str | None) -> Answer:
        try:
            receipts = self.record([*first, line], request)
        except (ChoiceDueError, UnknownNameError) as refusal:
            if self.can_ask and not line.json and (answer := self._ask(refusal, first, line)):
                return answer
            raise

        def draw(out: Writer) -> None:
            for one in receipts:
                draw_receipt(out, one)
            if self.tells_the_night and _ends_the_night(receipt):
                from projections.conversation.night_ended import draw_night_ended

                draw_night_ended(out, self.campaign, receipt, mc=line.mc)

        receipt = receipts[-1]
        question = None if line.dry_run else answers.question_of(receipt.follow_ups.values(), line)
        return Answer(receipt.as_json(), draw, receipt, question)

    def _ask(
        self, refusal: ChoiceDueError | UnknownNameError, first: list[ParsedLine], line: ParsedLine
    ) -> Answer | None:
        if isinstance(refusal, UnknownNameError):
            is_the_mc = self.player is None
            return offer_newcomer(self.campaign, refusal, first, line) if is_the_mc else None
        # An answer would name the newcomers in `first` by ids that are not yet theirs.
        if first or not (question := answers.question_of([refusal.follow_up], line)):
            return None
        return asking(question._replace(refusal=refusal, line=line.line), refusal.message)

    def _is_a_stray_word(self, line: str) -> bool:
        return len(line.split()) == 1 and line != "?" and not self._reads(line)

    def _reads(self, line: str) -> bool:
        try:
            self.read(line)
        except UsageError:
            return False
        return True


def _ends_the_night(receipt: Receipt) -> bool:
    """Not if it is a start that ends the last one, as the table is then about to play."""
    kinds = [event["kind"] for event in receipt.events]
    is_an_end = kinds[:1] == [SessionEnded.kind] and SessionStarted.kind not in kinds
    return is_an_end and not receipt.is_dry_run
