"""One watch on the journal for every open page, and one rendering of what they share."""

import asyncio
import os
import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from journal import Campaign, JournalError
from journal.frontend.watching import Beat, Pulse
from projections import live
from projections.live import Parts, Viewer

T = TypeVar("T")

# A file's date is cheap to look at, and the journal itself is asked when that changes.
_GLANCE_SECONDS, _LOOK_SECONDS, _REMOTE_SECONDS = 0.08, 0.8, 0.15
_HEARTBEAT_SECONDS = 10


class Hub:
    def __init__(self, campaign: Campaign, warn: Callable[[str], None]) -> None:
        self.campaign, self._warn = campaign, warn
        self.trouble = ""  # why the journal cannot be read just now
        self.is_closing = False
        self.links_file = ""  # when it changes, each stream checks that its link still holds
        # The journal does one thing at a time, and never on the loop that serves the pages.
        self._worker = ThreadPoolExecutor(1, "journal")
        self._pulse = Pulse(campaign)
        self.beat, self.identity = self._pulse.take(), self._pulse.identity
        self._changed = asyncio.Event()
        self._watching = Counter[Viewer | None]()
        self._watcher: asyncio.Task[None] | None = None
        self._parts: tuple[Beat, dict[Viewer, Parts]] = self.beat, {}
        self._memory: live.Memory = {}

    async def call(self, work: Callable[..., T], *args: Any, **kwargs: Any) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._worker, partial(work, *args, **kwargs))

    async def parts(self, viewer: Viewer) -> Parts:
        beat, made = self._parts
        if beat == self.beat and viewer in made:
            return made[viewer]
        return await self.call(self._render, viewer, [v for v in +self._watching if v])

    def _render(self, viewer: Viewer, others: list[Viewer]) -> Parts:
        beat, made = self._parts
        if beat != self.beat:
            if (beat.rules, beat.generation) != (self.beat.rules, self.beat.generation):
                self._memory.clear()
            beat, made = self.beat, {}
        if viewer not in made:
            made = made | live.parts(self.campaign, {viewer, *others} - made.keys(), self._memory)
        self._parts = beat, made
        return made[viewer]

    async def changes(self, viewer: Viewer | None = None) -> AsyncGenerator[bool, None]:
        """False now and after each change, and True at a steady beat. A reader who is slow misses
        nothing and holds up no one, since nothing is queued for them."""
        self._watching[viewer] += 1
        if not self._watcher or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        try:
            await self.look()
            due = time.monotonic() + _HEARTBEAT_SECONDS
            while not self.is_closing:
                changed = self._changed
                if is_due := time.monotonic() >= due:
                    due = time.monotonic() + _HEARTBEAT_SECONDS
                yield is_due
                with suppress(TimeoutError):
                    async with asyncio.timeout(due - time.monotonic()):
                        await changed.wait()
        finally:
            self._watching[viewer] -= 1

    async def look(self) -> None:
        try:
            beat, trouble = await self.call(self._take_pulse), ""
        except JournalError as error:
            beat, trouble = self.beat, f"{error.message} {error.hint}"
        if trouble and trouble != self.trouble:
            self._warn(trouble)
        if (beat, trouble) != (self.beat, self.trouble):
            self.beat, self.trouble = beat, trouble
            self._wake()

    def _take_pulse(self) -> Beat:
        beat = self._pulse.take()
        for notice in self._pulse.notices():
            self._warn(notice)
        return beat

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _watch(self) -> None:
        stamp, links, looked = None, _stamp(self.links_file), 0.0
        while self._watching.total():
            links_before, links = links, _stamp(self.links_file)
            if links != links_before:
                self._wake()
            before, stamp = stamp, _stamp(self.campaign.location)
            if not stamp or stamp != before or time.monotonic() - looked > _LOOK_SECONDS:
                await self.look()
                looked = time.monotonic()
            await asyncio.sleep(_GLANCE_SECONDS if stamp else _REMOTE_SECONDS)

    def close(self) -> None:
        self.is_closing = True
        self._wake()


def _stamp(location: str) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        stat = os.stat(location)  # noqa: PTH116 - it may be an address
        return stat.st_mtime_ns, stat.st_size
    return None
