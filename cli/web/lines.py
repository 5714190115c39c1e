"""Reading a line or a command that comes over HTTP."""

import asyncio
import json
from io import StringIO
from typing import Any, NamedTuple, Self

from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request

from cli.web.errors import HttpError
from cli.web.limits import MOST_BYTES
from journal import Campaign, UsageError
from journal.domain.follow_up import Proposal
from journal.language.syntax import ParsedLine
from projections.conversation.talk import Talk
from projections.live import Viewer
from projections.text.writer import Writer

_BODY_SECONDS = 10
_LONGEST_ID = 200
_FORM = 'Send JSON such as {"line": "roll Ada cool 4,3", "id": "a1"}.'


class Posted(NamedTuple):
    what: str | ParsedLine
    id: str | None
    answer: str | None  # to the question that the same thing, with the same id, was asked
    after: str | None  # the id of the line before, whose question this one may answer
    generation: str | None  # of the journal, as the page showed it

    def under(self, request: Request) -> Self:
        own, before = (key and request_of(request, key) for key in (self.id, self.after))
        return self._replace(id=own, after=before)


def request_of(request: Request, key: str) -> str:
    """An id counts only under the link that it came by."""
    return f"{request.path_params['key']} {key!a}"


async def read_json(request: Request) -> Any:
    body, declared = b"", request.headers.get("content-length", "")
    too_long = HttpError(413, f"A request is at most {MOST_BYTES:,} bytes.", "Send a shorter line.")
    if declared.isdecimal() and int(declared) > MOST_BYTES:
        raise too_long
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > MOST_BYTES:
                    raise too_long
        return json.loads(body)
    except (TimeoutError, ClientDisconnect):
        raise HttpError(408, "The request did not all arrive.", "Send it again.") from None
    except (ValueError, RecursionError):
        raise UsageError("The body is not JSON.", _FORM) from None


async def read_body(request: Request) -> Posted:
    sent = await read_json(request)
    if type(sent) is not dict or not (type(line := sent.get("line")) is str or "command" in sent):
        raise UsageError("The body has no line.", _FORM)
    key = sent.get("id")
    if key is not None and (type(key) not in (str, int) or not 0 < len(str(key)) <= _LONGEST_ID):
        raise UsageError(f"An id is a text of 1 to {_LONGEST_ID} characters.", _FORM)
    what: str | ParsedLine = str(line)
    if type(line) is not str:
        what = read_command(json.dumps(sent["command"]))._replace(dry_run=bool(sent.get("dry_run")))
    more = (sent.get(field) for field in ("id", "answer", "after", "generation"))
    return Posted(what, *(None if value is None else str(value) for value in more))


def read_command(text: str) -> ParsedLine:
    try:
        sent = Proposal.model_validate_json(text)
    except ValidationError:
        raise UsageError("That is no command.", "Load the page again.") from None
    return ParsedLine(Proposal(topic=sent.topic, data=sent.data))


def talk_with(campaign: Campaign, viewer: Viewer, out: StringIO | None = None) -> Talk:
    player = viewer.pc and f"@{viewer.pc}"
    talk = Talk(Writer(out or StringIO()), campaign, player=player, mc=viewer.secrets)
    talk.tells_the_night = False  # a page draws its receipts from their data
    return talk
