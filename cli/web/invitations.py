"""The links as the MC hands them out, and the one on which a player makes a PC."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

import projections
from cli.web import lines
from cli.web.door import Door
from cli.web.hub import Hub
from cli.web.limits import Limits
from cli.web.links import MC, TABLE, Links
from cli.web.replies import as_json
from journal import RefusedError, UsageError
from journal.frontend.lines import NO_PC_YET
from projections import live

_SHORTEST_ID = 16  # since the same id again is given the same PC's link


class Invitations:
    def __init__(self, hub: Hub, door: Door, limits: Limits, links: Links, url: str) -> None:
        self._hub, self._door, self._limits, self._links, self._url = hub, door, limits, links, url

    def _pcs(self) -> dict[str, str]:
        cast = projections.cast(self._hub.campaign)
        return {one["id"]: one["name"] for one in cast if one["kind"] == "pc"}

    def addresses(self) -> dict[str, Any]:
        """What `serve --json` gives as its links."""
        pcs = self._pcs()
        links = {who: f"{self._url}/{key}" for who, key in self._links.keys(pcs).items()}
        players = {name: links[who] for who, name in pcs.items() if who in links}
        return {MC: links[MC], TABLE: links[TABLE], "players": players}

    def _card(self, name: str, key: str) -> str:
        address = f"{self._url}/{key}"
        qr = segno.make_qr(address).svg_inline(omitsize=True, light="#fff", border=3)
        return live.link(name, address, qr, is_local=_is_local(address))

    async def link(self, request: Request) -> Response:
        """One at a time, and only when asked for: a chat app fetches the page for a preview."""
        self._limits.count("look-ups", (await self._door.visitor(request, ("mc",))).holder)
        holder, pcs = request.query_params.get("of", ""), await self._hub.call(self._pcs)
        if holder not in (TABLE, *pcs):
            raise HTTPException(404)
        return HTMLResponse(self._card(pcs.get(holder, "the table"), self._links.keys(pcs)[holder]))

    async def joining(self, request: Request) -> Response:
        """Shows the link for making a PC, or opens or closes it."""
        viewer = await self._door.visitor(request, ("mc",))
        if request.method == "POST":
            self._limits.count("lines", viewer.holder)
            sent = await lines.read_json(request)
            if type(sent) is not dict or type(sent.get("open")) is not bool:
                raise UsageError("That neither opens nor closes it.", 'Send {"open": true}.')
            self._links.set_joining(is_open=sent["open"])
            return as_json({"open": sent["open"]})
        self._limits.count("look-ups", viewer.holder)
        key = self._links.joining()
        return HTMLResponse(live.joining_link(key and self._card("making a PC", key)))

    async def join(self, request: Request) -> Response:
        """Makes a PC, and gives its link."""
        self._limits.count("new PCs", self._door.viewer(request, ("newcomer",)).holder)
        posted = await lines.read_body(request)
        self._door.viewer(request, ("newcomer",))  # the MC may have closed it meanwhile
        if len(posted.id or "") < _SHORTEST_ID:
            raise UsageError(f"It needs an id of {_SHORTEST_ID} characters.", "Use the page.")
        key = lines.request_of(request, posted.id or "")
        record = self._hub.campaign.record
        receipt = await self._hub.call(record, posted.what, player=NO_PC_YET, request=key)
        await self._hub.look()
        who = str(receipt.entry)
        if receipt.is_dry_run or not (own := self._links.keys([who]).get(who)):
            raise RefusedError(
                "That PC is not in the story.", "Load the page, and make them again."
            )
        return as_json({"link": f"{self._url}/{own}"})


def _is_local(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
