"""The options that turn a view to the past, and the heading that says so."""

from typing import Any

from journal.language.syntax import Given, Opt
from journal.text import values
from projections.conversation.answers import Answer
from projections.text.writer import Styled, Writer

AS_LOGGED = Opt("--as-logged", "Show it as the table saw it then, without later corrections.")
WHEN: Given = {
    "at": Opt("--at", "Show it as it was just after this entry.", "N", values.entry),
    "session": Opt(
        "--session", "Show it as it was at the end of this session.", "N", values.session
    ),
    "as_logged": AS_LOGGED,
}


def dated(answer: Answer, when: dict[str, Any]) -> Answer:
    if "at" not in when and "session" not in when:
        return answer
    point = f"session {when['session']}" if "session" in when else f"entry {when['at']}"
    how = "as it was logged" if "as_logged" in when else "as now corrected"

    def draw(out: Writer) -> None:
        out.line(Styled(f"After {point}, {how}:", "cyan"))
        answer.draw(out)

    return answer._replace(draw=draw)
