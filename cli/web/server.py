"""Listening, in a thread of its own, so that the prompt can have the terminal."""

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn

from cli.screen import Screen
from cli.web.guard import Guard
from cli.web.hub import Hub
from cli.web.idle import Impatient
from cli.web.links import Links
from cli.web.network import in_the_room
from cli.web.routes import Site
from journal import Campaign, RefusedError
from journal.text.wording import either

_EVERYWHERE = ("0.0.0.0", "::")
_MOST_CONNECTIONS = 512


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, hub: Hub) -> None:
        super().__init__(config)
        self._hub = hub

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hub.close()  # or it would wait for streams that never end
        await asyncio.sleep(0.05)
        await super().shutdown(sockets)


@contextmanager
def serving(
    location: str, screen: Screen, host: str, port: int, url: str | None, *, new_links: bool
) -> Iterator[dict[str, Any]]:
    """Serve until the block ends. It gives the address and the links."""
    with Campaign.open(location) as campaign, _listen(host, port) as listener:
        hub = Hub(campaign, screen.warn)
        shown, *others = room = in_the_room() if host in _EVERYWHERE else {host: ""}
        local = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
        links = Links(campaign.location, hub.identity, lambda: hub.beat.pcs, renew=new_links)
        hub.links_file = str(links.path)
        site = Site(hub, links, url or local, screen)
        addresses = {"url": url or local, "links": site.invitations.addresses()}
        if others and not url:
            listed = either([f"{address} ({room[address]})" for address in others])
            screen.warn(
                f"If phones cannot reach {shown} ({room[shown]}), try --host with {listed}."
            )
        if os.path.isfile(location) and not os.access(location, os.W_OK):  # noqa: PTH113
            screen.warn(f"{location} is read-only, so the pages can show it but not log to it.")
        config = uvicorn.Config(
            Guard(site.application(), [local, url or local]),
            http=Impatient,
            lifespan="off",
            ws="none",
            log_level="critical",  # a request's path is a key, so none is ever written down
            access_log=False,
            server_header=False,
            proxy_headers=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        server = _Server(config, hub)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield addresses
        finally:
            server.should_exit = True
            thread.join(5)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        is_both = host == "::" and socket.has_dualstack_ipv6()  # as its links are IPv4
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=is_both)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise RefusedError(
                f"Port {port} is already in use, perhaps by another `serve`.",
                "Stop that, or choose another with --port; --port 0 finds a free one.",
            ) from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise RefusedError(
            f"Cannot listen on {host}, port {port}: {cause}.",
            "Give an address of this machine and a port above 1023; or use --lan.",
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
