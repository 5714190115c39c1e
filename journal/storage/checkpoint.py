"""A cache of the state a little before the head, so that opening costs the same at any length.

It is never trusted: it must come from this very code, match its own hash, and name an entry that
the journal has. `History` reads further back if a later entry corrects something before it.
"""

import os
from functools import cache
from hashlib import sha256
from itertools import islice
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from journal.domain.ids import entry_of
from journal.history.history import Origin
from journal.history.story import Story

LAG = 24  # live entries left after it, so that an undo or a quick amendment does not spoil it
REFRESH_AFTER = 24
FAR_LAG = 320  # of a second one, which lets a view of the latest night load no more than that


class Checkpoint(BaseModel):
    model_config = ConfigDict(defer_build=True)

    origin: Origin
    row: int  # where its first entry starts
    uuid: str  # of the entry that was the head when this was taken

    @classmethod
    def of(cls, story: Story, *, far: bool = False) -> "Checkpoint | None":
        history = story.history
        live = (place for place in history.backwards() if history.events(place[1]))
        far_enough = islice(live, (FAR_LAG if far else LAG) - 1, None)
        position, first = next((p for p in far_enough if not history.is_inserted(p[1])), (0, 1))
        if first == 1:
            return None
        # What was inserted just before that entry is loaded with it.
        while position > history.origin.position and history.slots(position - 1)[0] > first:
            position -= 1
        changed = {entry_of(secret): history.last_changed(secret) for secret in history.secrets}
        secrets, said, state = dict(history.secrets), dict(history.said), story.state_at(position)
        told = story.told.state_at(position) if story.secrets.hidden else None
        origin = Origin(first, position, history.head, state, secrets, said, changed)
        return cls.model_construct(
            origin=origin._replace(told=told, hidden=story.secrets.hidden),
            row=history.entry(first).row,
            uuid=history.entry(history.head).uuid,
        )

    def pack(self) -> bytes:
        body = self.model_dump_json(exclude_defaults=True).encode()
        return _seal(body) + body

    @classmethod
    def unpack(cls, packed: bytes) -> "Checkpoint | None":
        seal, body = packed[:64], packed[64:]
        return cls.model_validate_json(body) if seal == _seal(body) else None


def _seal(body: bytes) -> bytes:
    return sha256(_code() + body).hexdigest().encode()


@cache
def _code() -> bytes:
    """A fingerprint of the whole package, so that no one has to remember a version number, or
    which files the fold depends on."""
    fingerprint = sha256()
    for folder, _, names in sorted(os.walk(Path(__file__).parent.parent)):
        for name in sorted(name for name in names if name.endswith(".py")):
            # pathlib would take three times as long, at the start of every command.
            with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                fingerprint.update(file.read())
    return fingerprint.digest()
