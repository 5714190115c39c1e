"""How much one link may ask of the server."""

import time
from collections import Counter, defaultdict, deque

from cli.web.errors import HttpError

MOST_BYTES = 65_536  # of a body
MOST_QUERY = 8_192  # characters of a look-up's query
MOST_A_MINUTE = {"lines": 300, "look-ups": 1_800, "new PCs": 30, "backups": 6}  # from one link
MOST_STREAMS, MOST_STREAMS_IN_ALL = 32, 256


class Limits:
    def __init__(self) -> None:
        self._times: dict[tuple[str, str], deque[float]] = defaultdict(deque)
        self._streams = Counter[str]()

    def count(self, kind: str, holder: str) -> None:
        times, now, most = self._times[kind, holder], time.monotonic(), MOST_A_MINUTE[kind]
        while times and now - times[0] >= 60:
            times.popleft()
        if len(times) >= most:
            message = f"A link is limited to {most:,} {kind} a minute."
            raise HttpError(429, message, "Wait a little, and retry.")
        times.append(now)

    def open_stream(self, holder: str) -> None:
        if self._streams[holder] >= MOST_STREAMS or self._streams.total() >= MOST_STREAMS_IN_ALL:
            raise HttpError(429, "Too many pages are open on this link.", "Close some of them.")
        self._streams[holder] += 1

    def close_stream(self, holder: str) -> None:
        self._streams[holder] -= 1
