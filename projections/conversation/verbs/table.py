"""What the MC looks up during a night."""

from itertools import groupby
from typing import Any

import projections
from journal.domain.terms import TRAITS, title
from journal.language.syntax import Opt, ParsedLine, verb
from journal.language.verbs import rolls
from journal.language.verbs.common import ACTOR, WHO, circle_option, person_option
from projections.conversation.answers import Answer, listing
from projections.conversation.talk import Talk
from projections.conversation.verbs.past import WHEN, dated
from projections.text.brief import draw_brief
from projections.text.city import debt_line
from projections.text.phrases import marked, tally
from projections.text.sheets import untold
from projections.text.tables import draw_table
from projections.text.writer import Styled, Writer


@verb("debts Ada", who=WHO, all=Opt("--all", "Include those honored, forgiven or erased."), **WHEN)
def debts(talk: Talk, line: ParsedLine, **which: Any) -> Answer:
    """Show the ledger, or one character's part of it."""
    ledger = projections.debts(talk.campaign, mc=line.mc, **which)

    def draw(out: Writer) -> None:
        for entry, same in groupby(ledger, lambda debt: debt["entry"]):
            for text in tally(map(debt_line, same)):
                out.hanging(Styled(f"#{entry} ", "bold"), text)

    return dated(listing(ledger, draw, "No Debts."), which)


@verb(
    "cast",
    circle=circle_option("--circle", "Show only those of this Circle."),
    faction=person_option("--faction", "Show only those who are linked to this faction.", "F"),
    search=Opt("--search", "Show only those with this text in a name, a fact or a link.", "TEXT"),
    **WHEN,
)
def cast(talk: Talk, line: ParsedLine, **only: Any) -> Answer:
    """List every PC and NPC."""
    people, edition = projections.cast(talk.campaign, mc=line.mc, **only), talk.campaign.edition
    numbers = ["status", "harm", "owes", "owed"]
    columns = ["name", "is", title("circle", edition).lower(), *numbers, ""]
    rows = [
        [
            one["name"],
            (one["playbook"] or "").title() or one["kind"].upper(),
            one["circle"] and title(one["circle"], edition),
            *(one[number] for number in numbers),
            _remarks(one),
        ]
        for one in people
    ]
    return dated(Answer(people, lambda out: draw_table(out, columns, rows)), only)


def _remarks(one: dict[str, Any]) -> list[str]:
    role = one["details"].get("role")
    remarks = [one["state"] != "active" and one["state"], one["secret"] and "secret"]
    remarks += [
        *(f"also {alias}" for alias in one["aliases"]),
        role and marked(role, "role" in one["secrets"]),
    ]
    remarks += [marked(untold(one), True)] if one["untold"] else []
    return list(filter(None, remarks))


@verb("brief", **WHEN)
def brief(talk: Talk, line: ParsedLine, **when: Any) -> Answer:
    """Prepare a night: the Debts and clocks that can drive it, and where things stand."""
    data, edition = projections.brief(talk.campaign, mc=line.mc, **when), talk.campaign.edition
    return dated(Answer(data, lambda out: draw_brief(out, data, edition)), when)


@verb(
    "odds Ada violence",
    who=ACTOR,
    what=rolls.WHAT,
    using=rolls.WITH,
    on=rolls.ON,
    debt=rolls.SPENDS_DEBT,
    mod=rolls.BONUS,
    use=rolls.USE,
)
def odds(talk: Talk, line: ParsedLine, who: str, what: str, **how: Any) -> Answer:
    """Give the exact chances of a roll, with the modifiers now in force."""
    data = projections.odds(talk.campaign, who, what, mc=line.mc, **how)
    edition = talk.campaign.edition
    parts = [f"{n:+} {title(p, edition) if p in TRAITS else p}" for p, n in data["parts"].items()]
    if data["modifier"] != data["raw_modifier"]:
        parts.append(f"(capped at {data['modifier']:+})")
    heading = ", ".join(filter(None, (data["who"], data["move"])))
    rows = [
        [outcome, ways, round(100 * ways / 36, 1)]
        for outcome, ways in data["ways"].items()
        if ways or outcome != "advanced"
    ]

    def draw(out: Writer) -> None:
        out.line(Styled(" ".join([f"{heading}: 2d6", *parts]), "bold"))
        draw_table(out, ["outcome", "in 36", "chance_pct"], rows, "chance_pct")

    return Answer(data, draw)
