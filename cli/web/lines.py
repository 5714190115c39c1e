"""A line or a command that comes over HTTP: reading it, logging it and answering."""

import asyncio
import json
from collections import OrderedDict
from io import StringIO
from typing import Any, NamedTuple

from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request

from cli.app import PROGRAM
from cli.web.guard import MOST_BYTES, HttpError
from journal import Campaign, NotAllowedError, Receipt, RefusedError, UsageError
from journal.domain.follow_up import Proposal
from journal.language.grammar import GRAMMAR
from journal.language.syntax import ParsedLine
from journal.language.words import trim
from projections.conversation.answers import Answer
from projections.conversation.talk import DRY_RUN, Talk
from projections.live import Viewer
from projections.text.writer import Writer

_BODY_SECONDS = 10
_LONGEST_ID = 200
_ANSWERS_KEPT = 256
_FORM = 'Send JSON such as {"line": "roll Ada cool 4,3", "id": "a1"}.'


class Posted(NamedTuple):
    what: str | ParsedLine
    id: str | None
    answer: str | None  # to the question that the same thing, with the same id, was asked


async def read_body(request: Request) -> Posted:
    body, declared = b"", request.headers.get("content-length", "")
    too_long = HttpError(413, f"A request is at most {MOST_BYTES:,} bytes.", "Send a shorter line.")
    if declared.isdecimal() and int(declared) > MOST_BYTES:
        raise too_long
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > MOST_BYTES:
                    raise too_long
        sent = json.loads(body)
    except (TimeoutError, ClientDisconnect):
        raise HttpError(408, "The request did not all arrive.", "Send it again.") from None
    except (ValueError, RecursionError):
        raise UsageError("The body is not JSON.", _FORM) from None
    if type(sent) is not dict or not (type(line := sent.get("line")) is str or "command" in sent):
        raise UsageError("The body has no line.", _FORM)
    key = sent.get("id")
    if key is not None and (type(key) not in (str, int) or not 0 < len(str(key)) <= _LONGEST_ID):
        raise UsageError(f"An id is a text of 1 to {_LONGEST_ID} characters.", _FORM)
    what = line if type(line) is str else read_command(json.dumps(sent["command"]))
    answer = sent.get("answer")
    return Posted(what, None if key is None else ascii(str(key)), answer and str(answer))


def read_command(text: str) -> ParsedLine:
    try:
        sent = Proposal.model_validate_json(text)
    except ValidationError:
        raise UsageError("That is no command.", "Load the page again.") from None
    return ParsedLine(Proposal(topic=sent.topic, data=sent.data))


def talk_with(campaign: Campaign, viewer: Viewer) -> Talk:
    talk = Talk(
        Writer(StringIO()), campaign, player=viewer.pc and f"@{viewer.pc}", mc=viewer.secrets
    )
    talk.tells_the_night = False  # a page draws its receipts from their data
    return talk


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
        talk, sent = talk_with(self._campaign, viewer), (posted.id, viewer, repr(posted.what))
        talk.can_ask = is_page
        answer = self._answers.get(sent) if posted.id and posted.answer else None
        answer = answer or _carry_out(talk, posted, has_views=is_page and not viewer.pc)
        if posted.answer and (asked := answer.question) and asked.refusal:
            if not (choice := asked.choices.get(posted.answer)):
                raise RefusedError("That no longer answers the question.", "Send it again.")
            answer = talk.carry_out(*choice.lines, request=posted.id)
        if (asked := answer.question) and asked.refusal:
            self._keep(sent, answer)
            choices = [(choice.label, word) for word, choice in asked.choices.items()]
            return 409, {
                "error": asked.refusal.message,
                "hint": asked.refusal.hint,
                "choices": choices,
                "suggestions": asked.refusal.suggestions,
            }
        if answer.receipt is None:
            answer.draw(Writer(text := StringIO()))
            return 200, {"view": text.getvalue()}
        self._answers.pop(sent, None)
        if answer.receipt.is_dry_run:
            shown = _for_the_page(answer.receipt, viewer) if is_page else {}
            if is_page:
                shown["lines"] = [DRY_RUN, *shown["lines"]]
            return 200, answer.data | shown | {"dry_run": True}
        if posted.id:
            logged = posted.id, viewer, answer.receipt.entry
            answer = self._keep(logged, self._answers.get(logged, answer))
        assert answer.receipt
        return 200, answer.data | (_for_the_page(answer.receipt, viewer) if is_page else {})

    def _keep(self, key: tuple[object, ...], answer: Answer) -> Answer:
        self._answers[key] = answer
        while len(self._answers) > _ANSWERS_KEPT:
            self._answers.popitem(last=False)
        return answer


def _carry_out(talk: Talk, posted: Posted, *, has_views: bool) -> Answer:
    if not has_views:
        talk.verbs = GRAMMAR
    if not isinstance(posted.what, str):
        return talk.carry_out(posted.what, request=posted.id)
    first = next(iter(trim(posted.what).split()), "")
    verb = PROGRAM.find(first)
    is_closed = verb and not verb.command and (verb.is_action or not has_views)
    closed = NotAllowedError(
        f"`{first}` is not a line of play, so the page does not take it.", "Run it in a terminal."
    )
    if is_closed and first.casefold() not in ("help", "erase"):  # also `assist` and `forgive`
        raise closed
    try:
        return talk.carry_out(posted.what, request=posted.id)
    except UsageError as error:
        raise closed if is_closed else error from None


def _for_the_page(receipt: Receipt, viewer: Viewer) -> dict[str, Any]:
    if viewer.pc:  # who taps, and has no use for an entry's number or for what to type
        reminders = [follow_up.text for follow_up in receipt.follow_ups.values()]
        return {"lines": receipt.story, "reminders": list(filter(None, reminders))}
    review = [finding["message"] for finding in receipt.review or ()]
    offers = [f"take {offer['number']}: {offer['text']}" for offer in receipt.offers]
    lines = [f"#{receipt.entry} {receipt.lines[0]}", *receipt.lines[1:]]
    return {"lines": lines, "reminders": [*receipt.notices, *offers, *review]}
