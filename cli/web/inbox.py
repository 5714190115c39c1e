"""Logging what was posted, and answering it."""

from collections import OrderedDict
from io import StringIO
from typing import Any

from cli.app import PROGRAM
from cli.web.answers import _OF_A_WALK, for_the_page, question_for_the_page
from cli.web.lines import Posted, talk_with
from journal import Campaign, NotAllowedError, RefusedError, UsageError
from journal.language.grammar import GRAMMAR
from journal.language.words import trim
from journal.text.matching import loose
from projections.conversation.answers import Answer, Question
from projections.conversation.talk import Talk
from projections.live import Viewer

_ANSWERS_KEPT = 256


class Inbox:
    """The journal knows a repeat by itself, but not the reminders or the question that went with
    the first. So the latest answers are kept here."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._answers: OrderedDict[tuple[object, ...], Answer] = OrderedDict()
        self._generation = ""

    def hear(
        self, viewer: Viewer, posted: Posted, *, is_page: bool, generation: str
    ) -> tuple[int, dict[str, Any]]:
        """The status and the JSON. A script is refused where a page is asked or shown something."""
        if generation != self._generation:  # they may hold words that have since been erased
            self._answers, self._generation = OrderedDict(), generation
        if is_page and posted.generation not in (None, generation):  # its ids may be others' now
            raise RefusedError("This page is out of date, so nothing was logged.", "Load it again.")
        talk = talk_with(self._campaign, viewer, drawn := StringIO())
        talk.can_ask = is_page
        has_views = is_page and not viewer.pc
        before = self._open(viewer, posted) if has_views else None
        answer = self._answer(talk, viewer, posted, before, has_views=has_views)
        status, said = self._reply(answer, viewer, posted, drawn.getvalue(), is_page=is_page)
        return status, said | ({"is_an_answer": True} if _answers(posted, before, answer) else {})

    def _reply(
        self, answer: Answer, viewer: Viewer, posted: Posted, drawn: str, *, is_page: bool
    ) -> tuple[int, dict[str, Any]]:
        asked, receipt = answer.question, answer.receipt
        if asked and asked.walk:  # which draws what it logs and what it asks next as one text
            said: dict[str, Any] = {
                "view": drawn,
                "is_a_walk": True,
                **question_for_the_page(asked),
            }
            return 200, said | {"choices": [*said["choices"], *_OF_A_WALK]}
        if asked and asked.refusal:
            why = {"error": asked.refusal.message, "hint": asked.refusal.hint}
            return 409, why | question_for_the_page(asked) | {
                "suggestions": asked.refusal.suggestions
            }
        if receipt is None:
            return 200, {"view": drawn}
        if posted.id and not receipt.is_dry_run:
            logged = posted.id, viewer, receipt.entry
            answer = self._keep(logged, self._answers.get(logged, answer))
        shown = for_the_page(answer, viewer, posted) if is_page else {}
        return 200, answer.data | shown | ({"dry_run": True} if receipt.is_dry_run else {})

    def _answer(
        self,
        talk: Talk,
        viewer: Viewer,
        posted: Posted,
        before: Question | None,
        *,
        has_views: bool,
    ) -> Answer:
        sent = posted.id, viewer, repr(posted.what)
        answer = self._answers.get(sent) if posted.id and posted.answer else None
        answer = answer or _carry_out(talk, posted, before, has_views)
        if posted.answer and (asked := answer.question) and asked.refusal:
            if not (choice := asked.choices.get(posted.answer)):
                raise RefusedError("That no longer answers the question.", "Send it again.")
            answer = talk.carry_out(*choice.lines, request=posted.id)
        self._answers.pop(sent, None)
        if answer.question and posted.id:
            self._keep((posted.id, viewer), answer)
            if answer.question.refusal:
                self._keep(sent, answer)
        return answer

    def _open(self, viewer: Viewer, posted: Posted) -> Question | None:
        """A reply such as "1" must not be taken for a line of its own."""
        if not posted.after:
            return None
        if before := self._answers.get((posted.after, viewer)):
            return before.question
        raise RefusedError(
            "The last question has lapsed, so this was not logged.", "Send it again."
        )

    def _keep(self, key: tuple[object, ...], answer: Answer) -> Answer:
        self._answers[key] = answer
        while len(self._answers) > _ANSWERS_KEPT:
            self._answers.popitem(last=False)
        return answer


def _carry_out(talk: Talk, posted: Posted, asked: Question | None, has_views: bool) -> Answer:
    if not has_views:
        talk.verbs = GRAMMAR
    if not isinstance(posted.what, str):
        return talk.carry_out(posted.what, request=posted.id)
    first = next(iter(trim(posted.what).split()), "")
    verb = None if asked and asked.walk else PROGRAM.find(first)
    is_closed = verb and not verb.command and (verb.is_action or not has_views)
    closed = NotAllowedError(
        f"`{first}` is not a line of play, so the page does not take it.", "Run it in a terminal."
    )
    if is_closed and first.casefold() not in ("help", "erase"):  # also `assist` and `forgive`
        raise closed
    try:
        if has_views:
            return talk.hear(posted.what, asked, posted.id)
        return talk.carry_out(posted.what, request=posted.id)
    except UsageError as error:
        raise closed if is_closed else error from None


def _answers(posted: Posted, before: Question | None, answer: Answer) -> bool:
    """If it does not, the line that waited on the question is given up."""
    if not before or not isinstance(line := posted.what, str):
        return False
    is_declined = loose(line) in ("n", "no")
    return bool(before.walk or before.chosen(line) or is_declined or answer.question is before)
