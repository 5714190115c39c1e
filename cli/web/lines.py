"""A line that comes over HTTP: reading it, logging it and answering."""

import asyncio
import json
import re
from typing import Any

from starlette.requests import ClientDisconnect, Request

from cli.app import App
from cli.catalog import PROGRAM
from cli.web.guard import MOST_BYTES, HttpError
from journal import NotAllowedError, Receipt, UsageError
from journal.catalog import CATALOG
from journal.domain.command import ChoiceDueError
from journal.domain.terms import STAT_UNDER
from journal.language.words import trim
from projections.live import Viewer

_BODY_SECONDS = 10
_LONGEST_ID = 200
_NUMBER = re.compile(r"^#\d+ is now: |(?<=roll) #\d+| from #\d+$")  # a player sees none
_FORM = 'Send JSON such as {"line": "roll Ada cool 4,3", "id": "a1"}.'


async def read_body(request: Request) -> tuple[str, str | None]:
    """The line, and the id if it has one."""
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
    if type(sent) is not dict or type(sent.get("line")) is not str:
        raise UsageError("The body has no line.", _FORM)
    key = sent.get("id")
    if key is not None and (type(key) not in (str, int) or not 0 < len(str(key)) <= _LONGEST_ID):
        raise UsageError(f"An id is a text of 1 to {_LONGEST_ID} characters.", _FORM)
    return sent["line"], None if key is None else ascii(str(key))


def record(app: App, viewer: Viewer, line: str, request: str | None) -> Receipt:
    first = next(iter(trim(line).split()), "")
    is_aid = first.casefold() == "help"  # which also says `assist`
    if (verb := PROGRAM.find(first)) and not CATALOG.find(first) and not is_aid:
        raise _no_line_of_play(verb.verb)
    try:
        if viewer.pc:
            return app.campaign.record(line, player=f"@{viewer.pc}", request=request)
        parsed = app.parse(line, CATALOG)
        return app.campaign.record(parsed._replace(mc=parsed.mc or viewer.secrets), request=request)
    except UsageError:
        if is_aid:
            raise _no_line_of_play("help") from None
        raise


def _no_line_of_play(verb: str) -> NotAllowedError:
    return NotAllowedError(
        f"`{verb}` is not a line of play, so the page does not take it.", "Run it in a terminal."
    )


def for_the_page(receipt: Receipt, viewer: Viewer) -> dict[str, Any]:
    """What the page shows beside the receipt's JSON."""
    if not viewer.pc:
        review = [finding["message"] for finding in receipt.review or ()]
        offers = [f"take {offer['number']}: {offer['text']}" for offer in receipt.offers]
        lines = [f"#{receipt.entry} {receipt.lines[0]}", *receipt.lines[1:]]
        return {"lines": lines, "reminders": [*receipt.notices, *offers, *review]}
    # A player taps, and has no use for a sentence that says what to type.
    typed = re.compile(rf"`|--|[:,] (or )?({'|'.join(CATALOG.verbs())})\b")
    sentences = (re.split(r"(?<=\.) ", notice) for notice in receipt.notices)
    kept = (" ".join(s for s in some if not typed.search(s)) for some in sentences)
    first, *rest = receipt.lines
    rest = [_NUMBER.sub("", line) for line in rest if not line.endswith("(already marked)")]
    return {"lines": [first, *rest], "reminders": list(filter(None, kept))}


def choices(due: ChoiceDueError) -> list[tuple[str, str]]:
    """Each answer in words, with the option that gives it."""
    scars: dict[str, str] = {
        scar: f"Take a scar: {scar.title()} (-1 {stat.title()})"
        for scar, stat in STAT_UNDER.items()
    }
    return [
        (
            scars.get(answer, answer.capitalize()),
            " ".join(f"--{k}" if v is True else f"--{k} {v}" for k, v in fields.items()),
        )
        for answer, fields in due.answers.items()
    ]
