"""`setup` at the prompt: asking its steps in turn. Each reply becomes an ordinary line."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import projections
from journal import Receipt, RefusedError, UsageError
from journal.language.answers import SKIPPING
from journal.language.reader.options import HelpWantedError
from journal.language.syntax import THEN
from journal.rules.story.options import OPTIONS
from journal.text import values
from journal.text.matching import loose, quote
from projections.conversation.answers import Answer, Question, saying
from projections.conversation.talk import Talk
from projections.text.setup import asked, heading
from projections.text.writer import Styled

_STOPPING = ("stop", "stop setup", "end setup", "cancel")
_LATER = ("", "later", "next", "n", "no", "done", "no more")
_YES = ("y", "yes", "ok", "usual")
_OF_NEWCOMERS = ("pc", "npc", "place", "faction", "hub")
_OF_SETTING_UP = ("debt", "pick", "learn", "setup")
_HOW = (
    "Type each answer after its question. Enter leaves a step for later, `skip` drops it, and "
    "`stop` ends the questions. Any command works too, such as `undo`."
)
# For each of the table's steps: the short question, and the start of the line that a reply ends.
_TABLE = {
    "session": (
        "Is tonight session zero? (y, or a number; Enter: later)",
        "session start --number",
    ),
    "options": ("Keep the usual? (y, or as in: bonds wolf; Enter: later)", "option"),
    "pcs": ("Next PC? (as in: Ada wolf, played by Sam; Enter: no more)", "pc"),
    "hub": ("Which hub? (Enter: none)", "hub"),
}


class Step(NamedTuple):
    pc: dict[str, Any] | None  # none, if it is the table's
    row: dict[str, Any]

    @property
    def key(self) -> tuple[str, str]:
        return self.pc["id"] if self.pc else "", self.row["step"]


class SetupWalk(NamedTuple):
    """Where the questions have got to. What is done is asked of the journal each time, so an undo
    or another person's entry moves the walk too."""

    who: str | None
    mc: bool
    passed: frozenset[tuple[str, str]] = frozenset()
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
        walk, answer = self._replace(is_aside=False), saying(None)
        if loose(line) in _STOPPING:
            talk.out.line("To go on with the questions later: setup")
            return answer
        answers_aside = self.is_aside and (question.chosen(line) or loose(line) in _LATER)
        if self.is_aside and not answers_aside:  # they answer the step afresh
            talk.hear("", question)
        is_passed = loose(line) in _LATER or (not self.step.pc and loose(line) in SKIPPING)
        if is_passed and not answers_aside:
            return walk.passing().ask(talk, answer)
        try:
            if answers_aside:
                answer = talk.hear(line if question.chosen(line) else "", question, request)
            else:
                answer = talk.carry_out(self.meant(talk, line), request=request, tidy=_drop_hints)
        except (RefusedError, UsageError) as error:
            talk.out.hanging("", error.message, "red")
            talk.out.lines(f"  {hint}" for hint in error.hint.split("\n"))
        if not answer.question:
            return walk.after(answer).ask(talk, answer)
        aside = answer.question.walk or self._replace(is_aside=True)
        return answer._replace(question=answer.question._replace(walk=aside))

    def meant(self, talk: Talk, reply: str) -> str:
        """The line that a reply stands for."""
        assert self.step
        pc, key = self.step.pc, self.step.row["step"]
        if loose(reply) in (*_STOPPING, *_LATER):
            return ""
        if self._is_a_command(talk, reply):
            return talk.spelt_out(reply)
        if pc:
            return f"pick @{pc['id']} {quote(key)} {reply}"
        if key == "session" and loose(reply) in (*_YES, "zero"):
            reply = "0"
        if key != "options":
            return f"{_TABLE[key][1]} {reply}"
        usual = [f"{name} {known[0]}" for name, (known, _) in OPTIONS.items()]
        chosen = usual if loose(reply) in _YES else values.things(reply)
        return f" {THEN} ".join(f"option {one}" for one in chosen)

    def words(self) -> list[str]:
        """For completing a reply."""
        is_listed = self.step and self.step.row["step"] != "options"
        return self.step.row["options"] if self.step and is_listed and not self.is_aside else []

    def _is_a_command(self, talk: Talk, reply: str) -> bool:
        """With its capital, Mark Evans is an answer. So is "Ada owes Bo", to a Debt's question."""
        assert self.step
        if reply.endswith("?") and not self.step.row["options"]:
            return True
        try:
            verb = talk.read(reply).said.parts[0].verb.name
        except HelpWantedError:
            return True
        except UsageError:
            return reply == "?" or _starts_with(reply, "pick", "setup")
        if verb == "debt" and self.step.row.get("takes") == "debt":
            return _starts_with(reply, "debt")
        is_a_word = " " not in reply and loose(reply) == verb
        is_new = verb in _OF_NEWCOMERS and reply[0].islower()
        return _starts_with(reply, verb) or is_a_word or is_new or verb in _OF_SETTING_UP

    def passing(self) -> "SetupWalk":
        assert self.step
        return self._replace(passed=self.passed | {self.step.key})

    def after(self, answer: Answer) -> "SetupWalk":
        """An answer in secret leaves its step open as far as the table knows."""
        is_hidden = answer.receipt and not answer.receipt.events and not answer.receipt.is_dry_run
        return self.passing() if is_hidden else self

    def open_steps(self, steps: dict[str, Any]) -> Iterator[Step]:
        table = (Step(None, row) for row in steps["table"])
        for step in (*table, *(Step(pc, row) for pc in steps["pcs"] for row in pc["steps"])):
            is_open = not step.row["done"] or (self.adds_pcs and step.key == ("", "pcs"))
            if is_open and step.key not in self.passed:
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
        text = _question(step) if step.pc else _TABLE[step.row["step"]][0]
        return answer._replace(question=Question(text, {}, walk=self._replace(step=step)))


def _starts_with(reply: str, *verbs: str) -> bool:
    return reply.split()[0] in verbs


def _drop_hints(receipt: Receipt) -> None:
    """Those that say to pick something, which is about to be asked."""
    for text, follow_up in receipt.follow_ups.items():
        if any(command.verb == "pick" for command in follow_up.commands):
            receipt.notices.remove(text)


def _question(step: Step) -> str:
    assert step.pc
    return f"{step.pc['who']}'s {step.row['step']}? ({step.row['answer']}; Enter: later)"


def _ending(steps: dict[str, Any]) -> str:
    if waiting := [pc["who"] for pc in steps["pcs"] if not pc["ready"]]:
        return f"No more questions for now. For what is left ({', '.join(waiting)}): setup"
    if not steps["pcs"]:
        return "There are no PCs yet. To add them: setup"
    ready = "Everyone is" if steps["table"] else f"{steps['pcs'][0]['who']} is"
    return f"{ready} ready to play. See: sheet. To add to the city: npc, place and faction."
