"""Remembering when each part of a page last changed, for the pages that have to ask."""

import os

from projections.live import Parts, Viewer


class Polls:
    def __init__(self) -> None:
        self._run = os.urandom(4).hex()  # what a page saw before a restart counts for nothing
        self._parts: dict[Viewer, Parts] = {}
        self._changed: dict[Viewer, dict[str, int]] = {}

    def since(self, viewer: Viewer, parts: Parts, seen: str) -> tuple[Parts, str]:
        """The parts that changed after the page had `seen` this, and what it has seen now. The
        count is the viewer's own, so a secret does not move it."""
        changed, before = self._changed.setdefault(viewer, {}), self._parts.get(viewer, {})
        step = max(changed.values(), default=0) + 1
        changed |= {name: step for name, part in parts.items() if before.get(name) != part}
        self._parts[viewer] = before | parts
        run, _, count = seen.partition("-")
        last = int(count) if run == self._run and count.isdecimal() and len(count) < 12 else 0
        new = {name: part for name, part in parts.items() if changed[name] > last}
        return new, f"{self._run}-{max(changed.values(), default=0)}" if parts else seen
