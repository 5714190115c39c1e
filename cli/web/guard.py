"""What stands between the page and other sites."""

import socket
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from projections import live


class Guard:
    """Refuses what another site asks of a visitor's browser, and locks down every reply."""

    def __init__(self, app: ASGIApp, addresses: Iterable[str]) -> None:
        """`addresses` are those that the links start with."""
        self._app, own = app, socket.gethostname().lower()
        urls = [urlsplit(address) for address in addresses]
        self._names = {"localhost", own, f"{own}.local", *(url.hostname for url in urls)}
        self._origins = {f"{url.scheme}://{url.netloc}".lower() for url in urls}
        self._prefixes = {url.path for url in urls if url.path}
        style, script = (b64encode(sha256(a.encode()).digest()).decode() for a in live.assets())
        self._headers = {
            "Content-Security-Policy": f"default-src 'none'; script-src 'sha256-{script}'; "
            f"style-src 'sha256-{style}'; connect-src 'self'; img-src data:; base-uri 'none'; "
            "form-action 'none'; frame-ancestors 'none'",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "X-Robots-Tag": "noindex",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Cache-Control": "no-store",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def locked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        for prefix in self._prefixes:  # some proxies take their path off, and others leave it on
            if scope["path"].startswith(f"{prefix}/"):
                scope = {**scope, "path": scope["path"].removeprefix(prefix)}
        app = self._app
        if fault := self._fault(Headers(scope=scope)):
            hint = "Open the link itself. Behind a proxy, the MC gives its address with --url."
            app = JSONResponse({"error": fault, "hint": hint}, 403)
        await app(scope, receive, locked)

    def _fault(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return "This server does not go by that name."
        origins = (None, f"http://{host}", f"https://{host}", *self._origins)
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin not in origins or (is_foreign and headers.get("sec-fetch-mode") != "navigate"):
            return "That came from another site."
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this machine, but cannot claim a number."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False
