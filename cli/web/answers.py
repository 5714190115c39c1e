"""An answer as the page is sent it."""

from typing import Any

from cli.web.lines import Posted
from journal import Receipt
from projections.conversation.answers import Answer, Question
from projections.conversation.talk import NOTHING_LOGGED
from projections.live import Viewer

_OF_A_WALK = [("Leave it for later", "later"), ("Stop the questions", "stop")]
_WARNINGS = {"die": "That is the end of this character. Are you sure?"}


def question_for_the_page(asked: Question) -> dict[str, Any]:
    return {
        "question": asked.text,
        "choices": [(choice.label, word) for word, choice in asked.choices.items()],
        "warnings": {word: text for word, text in _WARNINGS.items() if word in asked.choices},
    }


def for_the_page(answer: Answer, viewer: Viewer, posted: Posted) -> dict[str, Any]:
    """Someone who taps has no use for what to type, and has the offers as buttons."""
    receipt, is_typed = answer.receipt, isinstance(posted.what, str)
    assert receipt
    trial = [NOTHING_LOGGED] if receipt.is_dry_run and is_typed else []
    if viewer.pc:
        return {"lines": [*trial, *receipt.story], "reminders": _plainly(receipt)}
    number = "" if receipt.is_dry_run and not is_typed else f"#{receipt.entry} "
    lines = [*trial, number + receipt.lines[0], *receipt.lines[1:]]
    unseen = [] if receipt.events or viewer.secrets else ["To see it, turn Secrets on, at the top."]
    shown = {"lines": lines, "changes": receipt.changes, "reminders": _plainly(receipt) + unseen}
    if not is_typed:
        return shown
    offers = [f"take {offer['number']}: {offer['text']}" for offer in receipt.offers]
    asks = question_for_the_page(answer.question) if answer.question and not offers else {}
    return shown | asks | {"reminders": [*receipt.notices, *offers, *unseen]}


def _plainly(receipt: Receipt) -> list[str]:
    follow_ups = receipt.follow_ups
    texts = (follow_ups[one].text if one in follow_ups else one for one in receipt.notices)
    return list(filter(None, texts))
