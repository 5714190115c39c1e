"""Asking whether a name that no one has is a new NPC."""

from itertools import product

from journal import Campaign, JournalError
from journal.domain.follow_up import propose
from journal.domain.names import UnknownNameError
from journal.domain.terms import CIRCLES, MAX_STATUS, title
from journal.language.syntax import ParsedLine
from projections.conversation import answers
from projections.conversation.answers import Answer, Choice, Question, asking

_MOST_NEWCOMERS = 2


def offer_newcomer(
    campaign: Campaign, unknown: UnknownNameError, first: list[ParsedLine], line: ParsedLine
) -> Answer | None:
    """`first` has the lines of any newcomers whom the same line has already brought in."""

    def with_newcomer(circle: str | None, status: int | None = None) -> list[ParsedLine]:
        newcomer = propose("npc", name=unknown.name, circle=circle, status=status)
        return [*first, ParsedLine(newcomer, mc=line.mc), line]

    if line.dry_run or len(first) == _MOST_NEWCOMERS:
        return None
    try:  # only offer what would work: a new NPC is no use to `roll Adda`
        campaign.record_all(with_newcomer(CIRCLES[0]), dry_run=True)
    except UnknownNameError:
        pass
    except JournalError:
        return None
    circles: dict[str, str] = {circle: title(circle, campaign.edition) for circle in CIRCLES}
    choices = {circle: Choice(name, with_newcomer(circle)) for circle, name in circles.items()}
    choices["yes"] = Choice("No Circle", with_newcomer(None))
    words = "/".join(circles.values()).lower()
    text = f"Add {unknown.name} as an NPC? ({words}, y: no Circle, n: no)"
    # The near names, if there are any, come before the newcomer and the note.
    near = answers.picking(unknown, lambda one: not one.startswith(("npc ", "note ")))
    standings = {
        f"{circle} {status}": Choice(name, with_newcomer(circle, status))
        for (circle, name), status in product(circles.items(), range(MAX_STATUS + 1))
    }
    question = Question(text, near.choices | choices, unknown, line.line, longer=standings)
    return asking(question, unknown.message, *answers.numbered(near))
