"""A cache of the state a little before the head, so that opening costs the same at any length.

It is never trusted: it must come from this very code, match its own hash, and name an entry that
the journal has. `History` notices if a later entry corrects something before it.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from journal.domain.state import State
from journal.history.history import Changes, History
from journal.history.story import Story

LAG = 24  # live entries left after it, so that an undo or a quick amendment does not spoil it
REFRESH_AFTER = 24
FAR_LAG = 320  # of a second one, which lets a view of the latest night load no more than that


class Checkpoint(BaseModel):
    model_config = ConfigDict(defer_build=True)

    first: int  # the entry to load from
    row: int  # where that entry starts
    settled: int  # the head when this was taken
    uuid: str  # the head's
    state: State  # before the first entry
    secrets: dict[str, tuple[str, ...]]  # the history's
    said: dict[int, tuple[str, ...]]  # likewise

    @classmethod
    def of(cls, story: Story, *, far: bool = False) -> "Checkpoint | None":
        history, live = story.history, 0
        for position in reversed(range(len(history.order))):
            slot = history.order[position]
            live += bool(history.events(slot))
            if live >= (FAR_LAG if far else LAG) and slot > 1 and not history.is_inserted(slot):
                # What was inserted just before that entry is loaded with it.
                while position and history.order[position - 1] > slot:
                    position -= 1
                return cls.model_construct(
                    first=slot,
                    row=history.entry(slot).row,
                    settled=history.head,
                    uuid=history.entries[-1].uuid,
                    state=story.state_at(position),
                    secrets=dict(history.secrets),
                    said=dict(history.said),
                )
        return None

    def story(self) -> Story:
        history = History(self.first, self.settled)
        history.secrets |= self.secrets
        history.said |= self.said
        return Story(history, self.state)

    def is_spoilt_by(self, changes: Changes, story: Story) -> bool:
        """Whether a new one is due. Opening would find that out too, but by a whole replay."""
        order = story.history.order
        return story.history.is_whole and self.first in order[story.earliest(changes) + 1 :]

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
    files = sorted(Path(__file__).parent.parent.rglob("*.py"))
    return sha256(b"".join(path.read_bytes() for path in files)).digest()
