"""What a reply to one of `setup`'s questions stands for: its answer, or a command of its own."""

import re
from typing import Any, NamedTuple

from journal import UsageError
from journal.frontend.lines import preview
from journal.language.reader.options import HelpWantedError
from journal.language.syntax import THEN
from journal.rules.story.options import OPTIONS
from journal.text import values
from journal.text.matching import loose, quote
from projections.conversation.answers import Choice
from projections.conversation.talk import Talk

_YES = ("y", "yes", "ok", "usual")
_OF_NEWCOMERS = ("pc", "npc", "place", "faction", "hub")
_OF_SETTING_UP = ("debt", "pick", "learn", "setup", "amend")
_NO_ANSWER = re.compile(
    r"(pick|setup|[Aa]ctually|[Oo]ops|[Ii] meant?)\b|(amend|strike|undo|redo|insert) #?\d"
)
_A_LONG_UNDO = re.compile(r"undo ([6-9]|\d\d)")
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

    @property
    def question(self) -> str:
        if not self.pc:
            return _TABLE[self.row["step"]][0]
        return f"{self.pc['who']}'s {self.row['step']}? ({self.row['answer']}; Enter: later)"

    def answered_by(self, reply: str) -> str:
        key = self.row["step"]
        if self.pc:
            return f"pick @{self.pc['id']} {quote(key)} {reply}"
        if key == "session" and loose(reply) in (*_YES, "zero"):
            reply = "0"
        if key != "options":
            return f"{_TABLE[key][1]} {reply}"
        usual = [f"{name} {known[0]}" for name, (known, _) in OPTIONS.items()]
        chosen = usual if loose(reply) in _YES else values.things(reply)
        return f" {THEN} ".join(f"option {one}" for one in chosen)


def readings(talk: Talk, step: Step, reply: str) -> dict[str, str]:
    """Each line that the reply may stand for. If there are several, each has what it would do."""
    if count := _A_LONG_UNDO.fullmatch(reply):  # tonight's entries have numbers as low as that
        return {
            f"strike {count[1]}": f"Take back #{count[1]} alone",
            reply: f"Take back the last {count[1]} entries",
        }
    answer = step.answered_by(reply)
    match _is_a_command(talk, step, reply):
        case True:
            return {talk.spelt_out(reply): ""}
        case False:
            return {answer: ""}
    seen = {line: preview(talk.campaign, line, talk.verbs, mc=talk.mc) for line in (answer, reply)}
    working = {one.text: line for line, one in seen.items() if one.would_log}
    return {line: text for text, line in working.items()} or {answer: ""}


def choices_among(lines: dict[str, str]) -> dict[str, Choice]:
    return {str(n): Choice(text, [line]) for n, (line, text) in enumerate(lines.items(), 1)}


def _is_a_command(talk: Talk, step: Step, reply: str) -> bool | None:
    """With its capital, Mark Evans is an answer. So is "Ada owes Bo", to a Debt's question. None
    is for a sentence that could be either."""
    if reply.endswith("?") and not step.row["options"]:
        return True
    try:
        verb = talk.read(reply).said.parts[0].verb
    except HelpWantedError:
        return True
    except UsageError:
        return bool(_NO_ANSWER.match(reply))
    first = reply.split()[0]
    if verb.name == "debt" and step.row.get("takes") == "debt":
        return first == "debt"
    is_new = verb.name in _OF_NEWCOMERS and reply[0].islower()
    if verb.name in (first, loose(reply), *_OF_SETTING_UP) or is_new:
        return True
    return None if verb.is_play and loose(first) != verb.name else False
