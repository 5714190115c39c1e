"""The page, and the parts that keep it up to date."""

import asyncio
import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from cli.web.door import IN_PLAY, UNREADABLE, Door
from cli.web.hub import Hub
from cli.web.limits import Limits
from cli.web.polls import Polls
from cli.web.replies import as_json, limited_stream
from journal import JournalError
from projections import live
from projections.live import Parts, Viewer

_LARGEST_PUSHED = 30_000  # characters of a part; a page fetches a larger one when it is in sight
_ALWAYS_PUSHED = ("people", "waiting", "tonight")  # forms and receipts are made from these
_PROBE_SECONDS = 0.05


class Pages:
    def __init__(self, hub: Hub, door: Door, limits: Limits) -> None:
        self._hub, self._door, self._limits, self._polls = hub, door, limits, Polls()

    async def _parts(self, viewer: Viewer) -> Parts:
        parts = await self._hub.parts(viewer)
        if viewer.role == "player" and "me" not in parts:  # their PC was struck
            raise HTTPException(404)
        return parts

    async def page(self, request: Request) -> Response:
        viewer = await self._door.visitor(request, (*IN_PLAY, "newcomer"))
        generation = self._hub.beat.generation
        if viewer.role == "newcomer":
            self._limits.count("look-ups", viewer.holder)
            shown = await self._hub.call(live.newcomers_parts, self._hub.campaign)
        else:
            shown = _pushed(await self._parts(viewer))
        return HTMLResponse(live.page(viewer, shown, generation))

    async def part(self, request: Request) -> Response:
        parts = await self._parts(await self._door.visitor(request))
        if (html := parts.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        return HTMLResponse(html if isinstance(html, str) else await self._hub.call(html))

    async def live(self, request: Request) -> Response:
        """The parts that change. One that does not is never sent, so a secret makes no stir."""
        viewer = await self._door.visitor(request)

        async def messages() -> AsyncGenerator[str, None]:
            sent: Parts = {}
            said = None
            async with aclosing(self._hub.changes(viewer)) as changes:
                async for is_due in changes:
                    if self._door.viewer(request) != viewer:  # the page opens another stream
                        return
                    parts, trouble = await self._parts_or_trouble(viewer)
                    new, sent = {k: v for k, v in parts.items() if sent.get(k) != v}, parts or sent
                    if new or is_due or self._news(trouble, {}) != said:
                        yield f"data: {json.dumps(self._news(trouble, new))}\n\n"
                    if said is None:  # a tunnel that holds back what is small holds back this
                        await asyncio.sleep(_PROBE_SECONDS)
                        yield "event: flowing\ndata:\n\n"
                    said = self._news(trouble, {})

        return limited_stream(self._limits, viewer.holder, messages())

    async def poll(self, request: Request) -> Response:
        """What `live` would have sent, for a page whose stream does not get through."""
        viewer = await self._door.visitor(request)
        parts, trouble = await self._parts_or_trouble(viewer)
        new, seen = self._polls.since(viewer, parts, request.query_params.get("seen", ""))
        return as_json(self._news(trouble, new) | {"seen": seen})

    def _news(self, trouble: str, parts: Parts) -> dict[str, Any]:
        """A page loads afresh in a new generation, and so drops all that it had fetched."""
        generation = self._hub.beat.generation
        return {"trouble": trouble, "parts": _pushed(parts), "generation": generation}

    async def _parts_or_trouble(self, viewer: Viewer) -> tuple[Parts, str]:
        try:
            parts, trouble = await self._parts(viewer), self._hub.trouble
        except JournalError as error:
            parts, trouble = {}, self._hub.trouble or f"{error.message} {error.hint}"
        return parts, f"{UNREADABLE} Tell the MC." if trouble and viewer.role != "mc" else trouble


def _pushed(parts: Parts) -> dict[str, str | None]:
    def pushed(name: str, html: object) -> str | None:
        is_whole = isinstance(html, str) and (
            name in _ALWAYS_PUSHED or len(html) <= _LARGEST_PUSHED
        )
        return str(html) if is_whole else None

    return {name: pushed(name, html) for name, html in parts.items()}
