"""Finding things again."""

from typing import Any

import projections
from journal.language.syntax import Arg, Opt, ParsedLine, verb
from journal.text import values
from projections.conversation.answers import Answer, listing
from projections.conversation.talk import Talk
from projections.text.phrases import marked
from projections.text.receipts import as_drawn
from projections.text.writer import Styled, Writer

_BEST = 10  # hits


@verb(
    "search river keeps paid",
    words=Arg("WORDS", values.sentence, rest=True),
    everything=Opt("--all", f"Show every match, and not only the best {_BEST}."),
)
def search(talk: Talk, line: ParsedLine, words: str, everything: bool = False) -> Answer:
    """Find a line by its words, in any order: in notes, scenes, reasons, names and prep."""
    limit = None if everything or line.json else _BEST + 1
    hits = projections.search(talk.campaign, words, limit=limit, mc=line.mc)

    def draw(out: Writer) -> None:
        if hits[0]["lacks"]:
            out.line(Styled("Nothing has all of those words. These come nearest:", "cyan"))
        for hit in hits if everything else hits[:_BEST]:
            label = f"#{hit['entry']} "
            out.hanging(
                Styled(label, "bold"), marked(as_drawn(hit["excerpt"], hit["kind"]), hit["secret"])
            )
            if where := _where(hit):
                out.hanging(" " * len(label), f"[{where}]", "dim")
        if hits[_BEST:] and not everything:
            out.line("There are more. Add a word, or --all.")

    none = "Nothing has those words." + ("" if line.mc else " Secrets and prep need --mc.")
    return listing(hits, draw, none)


def _where(hit: dict[str, Any]) -> str:
    if hit["file"]:
        return f"prep: {hit['title']}, in {hit['file']}"
    session = "" if hit["session"] is None else f"session {hit['session']}"
    scene = None if hit["kind"] == "scene_started" else hit["scene"]
    return ", ".join(filter(None, (session, scene)))


@verb("secrets --mc")
def secrets(talk: Talk, line: ParsedLine) -> Answer:
    """List what is still hidden from the players, with the line that reveals each."""
    found = projections.secrets(talk.campaign, mc=line.mc)

    def draw(out: Writer) -> None:
        for secret in found:
            label = f"#{secret['entry']} "
            out.hanging(Styled(label, "bold"), as_drawn(secret["text"], secret["kind"]))
            out.hanging(" " * len(label), f"[{', then '.join(secret['reveal'])}]", "dim")

    return listing(found, draw, "Nothing is hidden.")
