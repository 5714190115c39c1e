"""Setting the table up."""

import projections
from journal.language.syntax import Opt, ParsedLine, verb
from journal.language.verbs.common import ACTOR
from projections.conversation.answers import Answer
from projections.conversation.talk import Talk
from projections.conversation.walking import SetupWalk
from projections.text.setup import draw_setup
from projections.text.writer import Writer


@verb("setup", who=ACTOR, only_list=Opt("--list", "At the prompt, list the steps and ask nothing."))
def setup(talk: Talk, line: ParsedLine, who: str | None = None, only_list: bool = False) -> Answer:
    """Set the table and its PCs up, or one PC. At the prompt it asks each step in turn, and
    elsewhere it lists them, each with a line to type. Any step can be skipped or left for later."""
    steps = projections.setup(talk.campaign, who, mc=line.mc)
    if talk.is_at_the_table and talk.player is None and not (only_list or line.json):
        return SetupWalk(who and f"@{steps['pcs'][0]['id']}", line.mc).start(talk, steps)

    def draw(out: Writer) -> None:
        draw_setup(out, steps)
        rows = (
            row for rows in (steps["table"], *(pc["steps"] for pc in steps["pcs"])) for row in rows
        )
        if talk.place == "shell" and not all(row["done"] or row["optional"] for row in rows):
            out.lines(["", "To be asked these in turn: shadows play, and then: setup"])

    return Answer(steps, draw)
