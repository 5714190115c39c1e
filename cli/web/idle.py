"""Connections that ask for nothing are closed, so that they cannot use up the server's room."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

IDLE_SECONDS = 10
MOST_IDLE = 128


class Impatient(H11Protocol):
    """Uvicorn itself waits for ever for a first request, or for the rest of one."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_waiting()
        idle = [one for one in self.connections if isinstance(one, Impatient) and one.is_idle()]
        for longest in sorted(idle, key=Impatient.idle_until)[:-MOST_IDLE]:
            longest.transport.close()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._start_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        super().connection_lost(exc)

    def _start_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(IDLE_SECONDS, self._close_if_idle)

    def idle_until(self) -> float:
        return self._timer.when() if self._timer else 0

    def is_idle(self) -> bool:
        is_answering = self.cycle is not None and not self.cycle.response_complete
        return not (is_answering or self.transport.is_closing())

    def _close_if_idle(self) -> None:
        if self.is_idle():
            self.transport.close()
