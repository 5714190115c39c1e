"""The kinds of reply: JSON, a stream of events and a dead link."""

import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import suppress
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from cli.web.limits import Limits

NO_SUCH_LINK = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="light dark"><title>No such link</title>'
    "<h1>There is no such link</h1><p>It may have been withdrawn. Ask the MC for yours.</p>"
)


def as_json(data: Any, status: int = 200) -> Response:
    return Response(json.dumps(data), status, media_type="application/json")


class Stream(StreamingResponse):
    def __init__(self, messages: AsyncGenerator[str, None], closed: Callable[[], None]) -> None:
        self._messages, self._closed = messages, closed
        headers = {"X-Accel-Buffering": "no"}  # or a proxy may hold the events back
        super().__init__(self._until_withdrawn(), media_type="text/event-stream", headers=headers)

    async def _until_withdrawn(self) -> AsyncIterator[str]:
        with suppress(HTTPException):
            async for message in self._messages:
                yield message

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._closed()
            await self._messages.aclose()


def limited_stream(limits: Limits, holder: str, messages: AsyncGenerator[str, None]) -> Response:
    limits.open_stream(holder)
    return Stream(messages, lambda: limits.close_stream(holder))
