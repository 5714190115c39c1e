"""Whose link a request came by, and what they are told when it is refused."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from cli.screen import Screen
from cli.web.errors import HttpError
from cli.web.hub import Hub
from cli.web.links import JOINING, MC, TABLE, Links
from cli.web.replies import NO_SUCH_LINK, as_json
from journal import JournalError, NotAllowedError, RefusedError, StorageError
from projections.live import Role, Viewer

UNREADABLE = "The journal cannot be used just now."
IN_PLAY: tuple[Role, ...] = "mc", "player", "table"
_STATUSES = {NotAllowedError: 403, RefusedError: 409, StorageError: 503}
_ROLES: dict[str, Role] = {MC: "mc", TABLE: "table", JOINING: "newcomer"}


class Door:
    def __init__(self, hub: Hub, links: Links, screen: Screen) -> None:
        self._hub, self._links, self._screen = hub, links, screen

    def viewer(self, request: Request, roles: tuple[Role, ...] = IN_PLAY) -> Viewer:
        """To any other link, the route is not there."""
        holder = self._links.holder(request.path_params["key"])
        if holder is None or (role := _ROLES.get(holder, "player")) not in roles:
            raise HTTPException(404)
        secrets = role == "mc" and request.query_params.get("mc") == "1"
        return Viewer(role, holder if role == "player" else None, secrets)

    async def visitor(self, request: Request, roles: tuple[Role, ...] = IN_PLAY) -> Viewer:
        """Who a key stands for now, as a sync may have given their PC another id."""
        self.viewer(request, roles)
        await self._hub.look()
        return self.viewer(request, roles)

    async def refusal(self, request: Request, error: Exception) -> Response:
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
                said = {"error": f"{UNREADABLE} Nothing was logged.", "hint": "Tell the MC."}
        is_a_page = status == 404 and "text/html" in request.headers.get("accept", "")
        reply = HTMLResponse(NO_SUCH_LINK, 404) if is_a_page else as_json(said, status)
        reply.headers["X-Shadows"] = "refused"  # a tunnel that is down may say 404 too
        return reply
