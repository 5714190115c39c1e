"""What is to be posted, and what has been. It is kept in a file beside the links, which only the
user can read, and which several programs may share.

It holds no text. What a post should say is always worked out afresh from the journal, so a secret
or an erased word can never be waiting to go out.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from journal import StorageError
from journal.text.keys import beside, cannot_keep, write_privately

Kind = Literal["play", "recap"]
_LOCK_SECONDS = 30.0


class Message(BaseModel):
    id: str  # none, if it cannot be changed: the address gave none, or someone has deleted it
    digest: str  # of what it says


class Recap(BaseModel, frozen=True):
    who: str | None = None  # a PC's lasting id
    story: bool = False
    until: str  # the uuid of the latest entry when it was posted


class Post(BaseModel):
    entry: str  # its uuid; for a recap, that of its session's start
    recap: Recap | None = None
    address: str | None = None  # once any of it is sent
    messages: list[Message] = []

    @property
    def kind(self) -> Kind:
        return "recap" if self.recap else "play"


class Contents(BaseModel):
    campaign: str  # tells this one from an earlier one in the same place
    addresses: dict[Kind, str] = {}
    dead: list[str] = []
    not_before: dict[str, float] = {}  # when each address is to be asked again
    seen: str | None = None  # the uuid of the latest entry of play that was looked at
    posts: list[Post] = []  # oldest first

    def address_for(self, kind: Kind) -> str | None:
        """Play and recaps may each have a channel, and otherwise share one."""
        return self.addresses.get(kind) or next(iter(self.addresses.values()), None)

    def has_used(self, address: str) -> bool:
        return any(post.address == address for post in self.posts)


class Outbox:
    def __init__(self, location: str, campaign: str) -> None:
        self.path, self._campaign = beside(location, "posts"), campaign
        self._lock = FileLock(f"{self.path}.lock", mode=0o600)
        self._saved = b""
        self._contents = Contents(campaign=campaign)

    @contextmanager
    def alone(self) -> Iterator[Contents]:
        """No other program posts until the block ends, and then any change is saved."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(timeout=_LOCK_SECONDS)
        except Timeout:
            raise StorageError(
                "Another `shadows` is waiting for an answer to a post.", "Try again in a moment."
            ) from None
        except OSError as error:
            raise cannot_keep(self.path, error) from None
        try:
            contents = self.read()
            try:
                yield contents
            finally:
                self._save(contents)
        finally:
            self._lock.release()

    def read(self) -> Contents:
        try:
            stored = self.path.read_bytes() if self.path.exists() else b""
            if stored != self._saved:
                contents = Contents.model_validate_json(stored) if stored else None
                is_ours = contents and contents.campaign == self._campaign
                self._contents = (
                    contents if contents and is_ours else Contents(campaign=self._campaign)
                )
                self._saved = stored
        except OSError as error:
            raise cannot_keep(self.path, error) from None
        except ValidationError:
            raise StorageError(
                f"{self.path} is damaged, so what was posted is not known.",
                "Delete it, and give the address again. Earlier posts will stay as they are.",
            ) from None
        return self._contents

    def _save(self, contents: Contents) -> None:
        text = contents.model_dump_json(exclude_defaults=True)
        if text.encode() != self._saved and (contents.addresses or self._saved):
            write_privately(self.path, text)
            self._saved = text.encode()
