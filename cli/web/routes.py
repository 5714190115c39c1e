"""The routes under a link."""

import asyncio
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
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

import projections
from cli.completion import complete_line
from cli.screen import Screen
from cli.web import lines
from cli.web.guard import HttpError, Limits
from cli.web.hub import Hub
from cli.web.links import MC, TABLE, Links
from cli.web.polls import Polls
from cli.web.replies import NO_SUCH_LINK, Stream, as_json, link_card
from journal import JournalError, NotAllowedError, RefusedError, StorageError, UsageError
from journal.frontend.lines import rehearse
from journal.frontend.watching import Watch
from journal.text import values
from journal.text.matching import quote
from projections import live
from projections.live import Parts, Viewer

_LARGEST_PUSHED = 30_000  # characters of a part; a page fetches a larger one when it is in sight
_MOST_COMPLETIONS = 12
_PROBE_SECONDS = 0.05
_STATUSES = {NotAllowedError: 403, RefusedError: 409, StorageError: 503}
_UNREADABLE = "The journal cannot be used just now."


class Site:
    def __init__(self, hub: Hub, links: Links, url: str, screen: Screen) -> None:
        self._hub, self._links, self._url, self._screen = hub, links, url, screen
        self._campaign, self._limits = hub.campaign, Limits()
        self._polls = Polls()
        self._inbox = lines.Inbox(hub.campaign)

    def application(self) -> Starlette:
        reads = ("sheets", "events", "live", "poll", "link", "recaps", "adds", "complete")
        routes = [
            Route("/{key}", self.page),
            Route("/{key}/", self.page),
            Route("/{key}/log", self.log, methods=["POST"]),
            Route("/{key}/parts/{name}", self.part),
            *(Route(f"/{{key}}/{name}", getattr(self, name)) for name in reads),
        ]
        handlers: Any = {JournalError: self._refusal, HTTPException: self._refusal}
        gzip = Middleware(GZipMiddleware, compresslevel=4)
        application = Starlette(routes=routes, middleware=[gzip], exception_handlers=handlers)
        application.router.redirect_slashes = False
        return application

    def _pcs(self) -> dict[str, str]:
        cast = projections.cast(self._campaign)
        return {one["id"]: one["name"] for one in cast if one["kind"] == "pc"}

    def addresses(self) -> dict[str, Any]:
        """What `serve --json` gives as its links."""
        pcs = self._pcs()
        links = {who: f"{self._url}/{key}" for who, key in self._links.keys(pcs).items()}
        players = {name: links[who] for who, name in pcs.items() if who in links}
        return {MC: links[MC], TABLE: links[TABLE], "players": players}

    def _viewer(self, request: Request) -> Viewer:
        holder = self._links.holder(request.path_params["key"])
        if holder is None:
            raise HTTPException(404)
        if holder == MC:
            return Viewer("mc", secrets=request.query_params.get("mc") == "1")
        return Viewer("table") if holder == TABLE else Viewer("player", holder)

    async def _visitor(self, request: Request) -> Viewer:
        """Who a key stands for now, as a sync may have given their PC another id."""
        self._viewer(request)
        await self._hub.look()
        return self._viewer(request)

    def _is_still(self, viewer: Viewer, request: Request) -> bool:
        """If not, their stream ends, and the page opens another."""
        return self._viewer(request) == viewer

    async def _refusal(self, request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            is_unknown = error.status_code == 404
            message = "There is no such link." if is_unknown else f"{error.detail}."
            error = HttpError(error.status_code, message, "Ask the MC for your link.")
        assert isinstance(error, JournalError)
        statuses = (status for kind, status in _STATUSES.items() if isinstance(error, kind))
        status = error.status if isinstance(error, HttpError) else next(statuses, 400)
        said: dict[str, Any] = {"error": error.message, "hint": error.hint}
        said |= {"suggestions": error.suggestions} if error.suggestions else {}
        if status == 503:
            self._screen.error(error)
            if self._links.holder(request.path_params["key"]) != MC:
                said = {"error": f"{_UNREADABLE} Nothing was logged.", "hint": "Tell the MC."}
        is_a_page = status == 404 and "text/html" in request.headers.get("accept", "")
        reply = HTMLResponse(NO_SUCH_LINK, 404) if is_a_page else as_json(said, status)
        reply.headers["X-Shadows"] = "refused"  # a tunnel that is down may say 404 too
        return reply

    # The page

    async def _parts(self, viewer: Viewer) -> Parts:
        parts = await self._hub.parts(viewer)
        if viewer.role == "player" and "me" not in parts:  # their PC was struck
            raise HTTPException(404)
        return parts

    async def page(self, request: Request) -> Response:
        viewer = await self._visitor(request)
        generation = self._hub.beat.generation
        return HTMLResponse(live.page(viewer, _pushed(await self._parts(viewer)), generation))

    async def part(self, request: Request) -> Response:
        parts = await self._parts(await self._visitor(request))
        if (html := parts.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        return HTMLResponse(html if isinstance(html, str) else await self._hub.call(html))

    async def live(self, request: Request) -> Response:
        """The parts that change. One that does not is never sent, so a secret makes no stir."""
        viewer = await self._visitor(request)

        async def messages() -> AsyncGenerator[str, None]:
            sent: Parts = {}
            said = None
            async with aclosing(self._hub.changes(viewer)) as changes:
                async for is_due in changes:
                    if not self._is_still(viewer, request):
                        return
                    parts, trouble = await self._parts_or_trouble(viewer)
                    new, sent = {k: v for k, v in parts.items() if sent.get(k) != v}, parts or sent
                    if new or is_due or self._news(trouble, {}) != said:
                        yield f"data: {json.dumps(self._news(trouble, new))}\n\n"
                    if said is None:  # a tunnel that holds back what is small holds back this
                        await asyncio.sleep(_PROBE_SECONDS)
                        yield "event: flowing\ndata:\n\n"
                    said = self._news(trouble, {})

        return self._stream(viewer, messages())

    async def poll(self, request: Request) -> Response:
        """What `live` would have sent, for a page whose stream does not get through."""
        viewer = await self._visitor(request)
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
        return parts, f"{_UNREADABLE} Tell the MC." if trouble and viewer.role != "mc" else trouble

    async def link(self, request: Request) -> Response:
        """One at a time, and only when asked for: a chat app fetches the page for a preview."""
        viewer, holder = await self._visitor(request), request.query_params.get("of", "")
        if viewer.role != "mc" or holder not in (TABLE, *(pcs := await self._hub.call(self._pcs))):
            raise HTTPException(404)
        address = f"{self._url}/{self._links.keys(pcs)[holder]}"
        return HTMLResponse(link_card(pcs.get(holder, "the table"), address))

    async def recaps(self, request: Request) -> Response:
        viewer, typed = await self._visitor(request), request.query_params.get("session")
        session = None if typed is None else values.session(typed)
        html = await self._hub.call(live.recaps, self._campaign, session, mc=viewer.secrets)
        return HTMLResponse(html)

    async def adds(self, request: Request) -> Response:
        viewer, sent = await self._visitor(request), request.query_params
        if not viewer.pc:
            raise HTTPException(404)

        def work() -> dict[str, Any]:
            command = sent.get("command")
            line = lines.read_command(command) if command else sent.get("line", "")
            events = rehearse(self._campaign, line, f"@{viewer.pc}")
            return live.what_it_adds(events, self._campaign.edition)

        try:
            return as_json(await self._hub.call(work))
        except (RefusedError, UsageError) as refusal:  # an answer like any other
            return as_json({"error": refusal.message})

    async def complete(self, request: Request) -> Response:
        viewer, line = await self._visitor(request), request.query_params.get("line", "")[:500]
        if viewer.role != "mc":
            raise HTTPException(404)
        start, found = await self._hub.call(
            complete_line, lines.talk_with(self._campaign, viewer), line
        )
        return as_json([(w, f"{line[:start]}{quote(w)} ") for w, _ in found[:_MOST_COMPLETIONS]])

    # For scripts too

    async def sheets(self, request: Request) -> Response:
        mc = (await self._visitor(request)).secrets
        return as_json(await self._hub.call(projections.sheets, self._campaign, mc=mc))

    async def log(self, request: Request) -> Response:
        viewer = await self._visitor(request)
        if viewer.role == "table":
            raise NotAllowedError("This link is only for reading.", "Use your PC's own link.")
        self._limits.count_line(viewer.pc or viewer.role)
        posted = await lines.read_body(request)
        posted = posted._replace(id=posted.id and f"{request.path_params['key']} {posted.id}")
        is_page = "page" in request.query_params
        hear = partial(self._inbox.hear, is_page=is_page, generation=self._hub.beat.generation)
        status, said = await self._hub.call(hear, viewer, posted)
        await self._hub.look()
        return as_json(said, status)

    async def events(self, request: Request) -> Response:
        viewer, last = (
            await self._visitor(request),
            request.headers.get("last-event-id", "").strip(),
        )
        if last and not (last.isascii() and last.isdecimal() and len(last) < 16):
            raise UsageError("Last-Event-ID is not an entry's number.", "Give the last id you got.")
        after = int(last) if last else None
        watch = await self._hub.call(Watch, self._campaign, after, mc=viewer.secrets)

        async def messages() -> AsyncGenerator[str, None]:
            yield "retry: 1000\n\n"
            async with aclosing(self._hub.changes()) as changes:
                async for is_due in changes:
                    self._viewer(request)
                    with suppress(JournalError):
                        for entry in await self._hub.call(watch.entries):
                            yield f"id: {entry['entry']}\ndata: {json.dumps(entry)}\n\n"
                    if is_due:
                        yield ": still here\n\n"

        return self._stream(viewer, messages())

    def _stream(self, viewer: Viewer, messages: AsyncGenerator[str, None]) -> Response:
        holder = viewer.pc or viewer.role
        self._limits.open_stream(holder)
        return Stream(messages, lambda: self._limits.close_stream(holder))


def _pushed(parts: Parts) -> dict[str, str | None]:
    return {
        name: html if isinstance(html, str) and len(html) <= _LARGEST_PUSHED else None
        for name, html in parts.items()
    }
