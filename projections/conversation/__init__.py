"""One conversation for every front end: a line goes in; a receipt, view or question comes out."""

from dataclasses import dataclass, field
from io import StringIO
from typing import Any, Literal

from journal import Campaign, Receipt
from projections.conversation.answers import Question
from projections.conversation.talk import Talk
from projections.text.writer import Writer


@dataclass(frozen=True)
class Reply:
    """What the journal says to one line."""

    kind: Literal["receipt", "view", "question"]
    """The line was logged, or showed something, or waits on an answer and is not yet logged."""
    text: str
    """In plain words, as a terminal shows it. It ends with any question."""
    data: Any
    """What `--json` prints."""
    receipt: Receipt | None
    question: str
    """What is now asked, if anything. A receipt may come with a question that can wait."""
    answers: dict[str, str]
    """Each word that answers it, with what it means."""
    _asked: Question | None = field(repr=False, compare=False)


def converse(
    campaign: Campaign,
    line: str,
    *,
    after: Reply | None = None,
    player: str | None = None,
    author: str | None = None,
    request: str | None = None,
    mc: bool = False,
) -> Reply:
    """Hear any line but one that handles files. `after` is the last reply to the same person, whose
    question the line may answer. The rest is as for `Campaign.record`."""
    text = StringIO()
    talk = Talk(Writer(text), campaign, player=player, author=author, mc=mc)
    answer = talk.hear(line, after._asked if after else None, request)  # noqa: SLF001
    if asked := answer.question:
        talk.out.line(asked.text)
    return Reply(
        "receipt" if answer.receipt else "question" if asked else "view",
        text.getvalue(),
        answer.data,
        answer.receipt,
        asked.text if asked else "",
        {word: choice.label for word, choice in asked.choices.items()} if asked else {},
        asked,
    )
