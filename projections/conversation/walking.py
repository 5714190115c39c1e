"""`setup` at the prompt: asking its steps in turn. Each reply becomes an ordinary line."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import projections
from journal import Receipt, RefusedError, UsageError
from journal.language.answers import SKIPPING
from journal.text.matching import loose
from projections.conversation.answers import Answer, Question, asking, numbered, picking, saying
from projections.conversation.replies import Step, choices_among, readings
from projections.conversation.talk import Talk
from projections.text.setup import asked, heading
from projections.text.writer import Styled

_STOPPING = ("stop", "stop setup", "end setup", "cancel")
_LATER = ("", "later", "next", "n", "no", "done", "no more")
_BACK = ("back", "go back", "previous")
_HELP = ("help", "?")
_ANSWERING = {"step_picked", "pc_joined", "hub_added", "option_set", "session_started"}
_HOW = (
    "Type each answer after its question. The lists to pick from are in the playbooks. Enter "
    "leaves a step for later, `back` asks the last one again, and `help` says more."
)
_MORE_HELP = {
    "Enter": "leaves this step for later, and `skip` drops it for good.",
    "back": "takes your last answer back, and asks it again.",
    "amend 12 ANSWER": "changes an older answer. `setup --list` shows their numbers.",
    "Ada takes X instead of Y": "changes one pick.",
    "npc Rook power 2": "or any other command works meanwhile. For those: help VERB",
    "stop": "ends the questions, and `setup` takes them up again.",
}


class Turn(NamedTuple):
    key: tuple[str, str]  # the step's
    entry: int | None  # none, if it was left for later


class SetupWalk(NamedTuple):
    """Where the questions have got to. What is done is asked of the journal each time, so an undo
    or another person's entry moves the walk too."""

    who: str | None
    mc: bool
    turns: tuple[Turn, ...] = ()
    step: Step | None = None
    is_aside: bool = False  # an answer has raised a question of its own
    adds_pcs: bool = False  # it goes on asking for them, though there are some

    def start(self, talk: Talk, steps: dict[str, Any]) -> Answer:
        has_played = any(row["step"] == "session" and row["done"] for row in steps["table"])
        is_new = any(not pc["ready"] for pc in steps["pcs"]) and not has_played
        walk = self._replace(adds_pcs=is_new or not steps["pcs"])
        if next(walk.open_steps(steps), None):
            talk.out.hanging("", _HOW, "dim", always=True)
        return walk.ask(talk, saying(steps))

    def hear(self, talk: Talk, line: str, question: Question, request: str | None) -> Answer:
        assert self.step
        walk, answer, word = self._replace(is_aside=False), saying(None), loose(line)
        if word in _STOPPING:
            talk.out.line("To go on with the questions later: setup")
            return answer
        if word in _HELP:
            for example, does in _MORE_HELP.items():
                talk.out.hanging(Styled(f"{example:26}", "bold"), does, always=True)
            return answer._replace(question=question._replace(walk=self))
        answers_aside = self.is_aside and (question.chosen(line) or word in (*_LATER, *_BACK))
        if self.is_aside and not answers_aside:  # they answer the step afresh
            talk.hear("", question)
        is_passed = word in _LATER or (not self.step.pc and word in SKIPPING)
        if is_passed and not answers_aside:
            return walk.with_turn(None).ask(talk, answer)
        try:
            if answers_aside:
                answer = talk.hear(line if question.chosen(line) else "", question, request)
            elif word in _BACK:
                return walk.go_back(talk, request)
            else:
                answer = self._carry_out(talk, line, request)
        except (RefusedError, UsageError) as error:
            answer = _refusal(talk, error)
        walk = walk.after(answer)
        if not answer.question:
            return walk.ask(talk, answer)
        aside = answer.question.walk or walk._replace(is_aside=True)
        return answer._replace(question=answer.question._replace(walk=aside))

    def _carry_out(self, talk: Talk, reply: str, request: str | None) -> Answer:
        assert self.step
        lines = readings(talk, self.step, reply)
        if len(lines) == 1:
            return talk.carry_out(*lines, request=request, tidy=_drop_hints)
        question = Question("1 or 2? (Enter: neither)", choices_among(lines))
        answer = asking(question, "That can be read in two ways.", *numbered(question))
        answer.draw(talk.out)
        return answer

    def go_back(self, talk: Talk, request: str | None) -> Answer:
        """Past any answer that has been taken back already."""
        standing = {entry["entry"] for entry in projections.log(talk.campaign, mc=True)}
        turns = [turn for turn in self.turns if turn.entry in (None, *standing)]
        if not turns:
            raise RefusedError("This is the first question.", "For an older answer: setup --list")
        answer, entry = saying(None), turns[-1].entry
        if entry:
            answer = talk.carry_out(f"strike {entry}", request=request)
        return self._replace(turns=tuple(turns[:-1])).ask(talk, answer)

    def meant(self, talk: Talk, reply: str) -> str:
        """The line that a reply most likely stands for."""
        assert self.step
        is_the_walks = loose(reply) in (*_STOPPING, *_LATER, *_BACK, *_HELP)
        return "" if is_the_walks else next(iter(readings(talk, self.step, reply)))

    def words(self) -> list[str]:
        """For completing a reply."""
        is_listed = self.step and self.step.row["step"] != "options"
        return self.step.row["options"] if self.step and is_listed and not self.is_aside else []

    def with_turn(self, entry: int | None) -> "SetupWalk":
        assert self.step
        return self._replace(turns=(*self.turns, Turn(self.step.key, entry)))

    def after(self, answer: Answer) -> "SetupWalk":
        """An answer in secret leaves its step open as far as the table knows."""
        receipt = answer.receipt
        if not receipt or receipt.is_dry_run:
            return self
        if not receipt.events:
            return self.with_turn(None)
        kinds = {event["kind"] for event in receipt.events}
        is_an_answer = kinds & _ANSWERING and "entry_amended" not in kinds
        return self.with_turn(receipt.entry) if is_an_answer else self

    def open_steps(self, steps: dict[str, Any]) -> Iterator[Step]:
        """Debts and ties come once every sheet is made, as they may be about anyone's people."""
        passed = {turn.key for turn in self.turns if not turn.entry}
        own = [Step(pc, row) for pc in steps["pcs"] for row in pc["steps"]]
        own.sort(key=lambda step: step.row["takes"] in ("debt", "pc"))
        for step in (*(Step(None, row) for row in steps["table"]), *own):
            is_open = not step.row["done"] or (self.adds_pcs and step.key == ("", "pcs"))
            if is_open and step.key not in passed:
                yield step

    def ask(self, talk: Talk, answer: Answer) -> Answer:
        try:
            steps = projections.setup(talk.campaign, self.who, mc=self.mc)
        except RefusedError:  # the PC has been taken back
            return answer
        if not (step := next(self.open_steps(steps), None)):
            talk.out.hanging("", _ending(steps), "bold", always=True)
            return answer
        whose, out = heading(step.pc) if step.pc else "The table", talk.out
        is_again = self.step and self.step.key == step.key
        if not is_again or (step.pc and answer.data):
            out.line()
            out.line(Styled(f"{whose}: {step.row['step']}", "bold"))
            for line in asked(step.row):
                out.hanging("  ", line, always=True)
        return answer._replace(question=Question(step.question, {}, walk=self._replace(step=step)))


def _refusal(talk: Talk, error: RefusedError | UsageError) -> Answer:
    """With what may have been meant. An answer is no note."""
    talk.out.hanging("", error.message, "red")
    talk.out.lines(f"  {hint}" for hint in error.hint.split("\n"))
    question = picking(error, lambda line: not line.startswith("note "))
    talk.out.lines(numbered(question))
    return saying(None)._replace(question=question if question.choices else None)


def _drop_hints(receipt: Receipt) -> None:
    """Those that say to pick something, which is about to be asked."""
    for text, follow_up in receipt.follow_ups.items():
        if any(command.verb == "pick" for command in follow_up.commands):
            receipt.notices.remove(text)


def _ending(steps: dict[str, Any]) -> str:
    if waiting := [pc["who"] for pc in steps["pcs"] if not pc["ready"]]:
        return f"No more questions for now. For what is left ({', '.join(waiting)}): setup"
    if not steps["pcs"]:
        return "There are no PCs yet. To add them: setup"
    ready = "Everyone is" if steps["table"] else f"{steps['pcs'][0]['who']} is"
    return f"{ready} ready to play. See: sheet. To add to the city: npc, place and faction."
