"""The routes under a link. Those that scripts may rely on are here."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import projections
from cli.screen import Screen
from cli.web import lines
from cli.web.door import IN_PLAY, Door
from cli.web.hub import Hub
from cli.web.inbox import Inbox
from cli.web.invitations import Invitations
from cli.web.limits import Limits
from cli.web.links import Links
from cli.web.looking import Looking
from cli.web.pages import Pages
from cli.web.replies import as_json, limited_stream
from journal import JournalError, NotAllowedError, UsageError
from journal.frontend.watching import Watch
from projections.live import LOOK_UPS


class Site:
    def __init__(self, hub: Hub, links: Links, url: str, screen: Screen) -> None:
        self._hub, self._campaign, self._limits = hub, hub.campaign, Limits()
        self._door, self._inbox = Door(hub, links, screen), Inbox(hub.campaign)
        self.invitations = Invitations(hub, self._door, self._limits, links, url)

    def application(self) -> Starlette:
        pages = Pages(self._hub, self._door, self._limits)
        looking = Looking(self._hub, self._door, self._limits)
        reads = (
            *(self.sheets, self.events, pages.live, pages.poll, self.invitations.link),
            *(looking.adds, looking.complete, looking.preview, looking.logged, looking.backup),
        )
        routes = [
            Route("/{key}", pages.page),
            Route("/{key}/", pages.page),
            Route("/{key}/log", self.log, methods=["POST"]),
            Route("/{key}/joining", self.invitations.joining, methods=["GET", "POST"]),
            Route("/{key}/parts/{name}", pages.part),
            *(Route(f"/{{key}}/{read.__name__}", read) for read in reads),
            *(Route(f"/{{key}}/{name}", partial(looking.look_up, name)) for name in LOOK_UPS),
        ]
        handlers: Any = {JournalError: self._door.refusal, HTTPException: self._door.refusal}
        gzip = Middleware(GZipMiddleware, compresslevel=4)
        application = Starlette(routes=routes, middleware=[gzip], exception_handlers=handlers)
        application.router.redirect_slashes = False
        return application

    async def sheets(self, request: Request) -> Response:
        mc = (await self._door.visitor(request)).secrets
        return as_json(await self._hub.call(projections.sheets, self._campaign, mc=mc))

    async def log(self, request: Request) -> Response:
        viewer = await self._door.visitor(request, (*IN_PLAY, "newcomer"))
        if viewer.role == "newcomer":
            return await self.invitations.join(request)
        if viewer.role == "table":
            raise NotAllowedError("This link is only for reading.", "Use your PC's own link.")
        self._limits.count("lines", viewer.holder)
        posted = (await lines.read_body(request)).under(request)
        is_page = "page" in request.query_params
        hear = partial(self._inbox.hear, is_page=is_page, generation=self._hub.beat.generation)
        status, said = await self._hub.call(hear, viewer, posted)
        await self._hub.look()
        return as_json(said, status)

    async def events(self, request: Request) -> Response:
        viewer = await self._door.visitor(request)
        last = request.headers.get("last-event-id", "").strip()
        if last and not (last.isascii() and last.isdecimal() and len(last) < 16):
            raise UsageError("Last-Event-ID is not an entry's number.", "Give the last id you got.")
        after = int(last) if last else None
        watch = await self._hub.call(Watch, self._campaign, after, mc=viewer.secrets)

        async def messages() -> AsyncGenerator[str, None]:
            yield "retry: 1000\n\n"
            async with aclosing(self._hub.changes()) as changes:
                async for is_due in changes:
                    self._door.viewer(request)
                    with suppress(JournalError):
                        for entry in await self._hub.call(watch.entries):
                            yield f"id: {entry['entry']}\ndata: {json.dumps(entry)}\n\n"
                    if is_due:
                        yield ": still here\n\n"

        return limited_stream(self._limits, viewer.holder, messages())
