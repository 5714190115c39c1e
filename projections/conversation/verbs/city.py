"""Looking up the city."""

from typing import Any

import projections
from journal.language.syntax import Opt, ParsedLine, verb
from journal.language.verbs.city import SUBJECT
from journal.text.matching import quote
from projections.conversation.answers import Answer, listing
from projections.conversation.talk import Talk
from projections.conversation.verbs.past import WHEN, dated
from projections.text.cards import draw_about, draw_factions, draw_places
from projections.text.city import draw_clocks, thread_text
from projections.text.fitting import SCREEN
from projections.text.writer import Styled, Writer, section


@verb(
    "about Rook",
    who=SUBJECT,
    everything=Opt("--all", "Show every entry, however many screens it takes."),
    **WHEN,
)
def about(talk: Talk, line: ParsedLine, who: str, everything: bool = False, **when: Any) -> Answer:
    """Show all that is known of a person, a place or a faction, on one screen."""
    last = None if everything or line.json or talk.place == "afar" else SCREEN
    known = projections.about(talk.campaign, who, last=last, mc=line.mc, **when)
    edition = talk.campaign.edition
    return dated(Answer(known, lambda out: draw_about(out, known, edition, everything)), when)


@verb("places", **WHEN)
def places(talk: Talk, line: ParsedLine, **when: Any) -> Answer:
    """List the places."""
    found, edition = projections.places(talk.campaign, mc=line.mc, **when), talk.campaign.edition
    return dated(Answer(found, lambda out: draw_places(out, found, edition)), when)


@verb("factions", **WHEN)
def factions(talk: Talk, line: ParsedLine, **when: Any) -> Answer:
    """List the factions, with their numbers."""
    found, edition = projections.factions(talk.campaign, mc=line.mc, **when), talk.campaign.edition
    return dated(Answer(found, lambda out: draw_factions(out, found, edition)), when)


@verb("threads", all=Opt("--all", "Include those that are resolved."), **WHEN)
def threads(talk: Talk, line: ParsedLine, **which: Any) -> Answer:
    """List the open rumors, threats and threads, oldest first."""
    found = projections.threads(talk.campaign, mc=line.mc, **which)

    def draw(out: Writer) -> None:
        for thread in found:
            out.hanging(Styled(f"#{thread['entry']} ", "bold"), thread_text(thread))

    return dated(listing(found, draw, "No open threads. To open one: thread TEXT"), which)


@verb("clocks", **WHEN)
def clocks(talk: Talk, line: ParsedLine, **when: Any) -> Answer:
    """List the clocks, each with its threat and its steps."""
    found = projections.clocks(talk.campaign, mc=line.mc, **when)
    none = "No clocks. To start one: clock NAME"
    return dated(listing(found, lambda out: draw_clocks(out, found), none), when)


@verb("downtime")
def downtime(talk: Talk, line: ParsedLine) -> Answer:
    """List what is still to do since time last passed."""
    due = projections.downtime(talk.campaign, mc=line.mc)
    since = f"Since time passed, at #{due['since']}" if due["since"] else "Time has not yet passed"

    def ticked(is_done: bool, text: str, made: list[str] | None = None) -> str:
        return f"[{'x' if is_done else ' '}] {text}" + (f": {', '.join(made)}" if made else "")

    def city_moves(who: str, made: list[str], allowed: int) -> str:
        return ticked(len(made) >= allowed, f"{who}, {len(made)} of {allowed}", made)

    def healing(who: str, harm: int) -> str:
        return f"{who} has {harm} harm: heal {quote(who)}"

    def draw(out: Writer) -> None:
        out.line(Styled(since, "bold"))
        section(
            out, "Factions", [ticked(f["moved"], f["name"], f["moves"]) for f in due["factions"]]
        )
        section(out, "City moves", [city_moves(**pc) for pc in due["city_moves"]])
        section(out, "Playbooks", [ticked(move["done"], move["text"]) for move in due["due"]])
        section(out, "Could heal", [healing(**pc) for pc in due["healing"]])

    return Answer(due, draw)
