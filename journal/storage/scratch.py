"""A copy of a campaign that is only in memory, so that it leaves nothing behind."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from eventsourcing.popo import POPOAggregateRecorder

from journal.errors import RefusedError
from journal.storage.codec import Record
from journal.storage.store import Store


class ScratchStore(Store):
    stream, is_new = "campaign", False

    def __init__(self, original: Store, records: Sequence[Record]) -> None:
        self.name, self.folder = f"a scratch copy of {original.name}", original.folder
        self.events = POPOAggregateRecorder()
        self.drop_checkpoints()
        self.append(records)

    def _guarded(self) -> AbstractContextManager[None]:
        return nullcontext()

    def drop_checkpoints(self) -> None:
        self.checkpoints = POPOAggregateRecorder()

    def require_real(self) -> None:
        raise RefusedError(
            "A what-if changes nothing outside itself.", "Leave it first, and keep or discard it."
        )
