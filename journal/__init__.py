"""An event-sourced journal for Urban Shadows. The names in `__all__` are public, and no others."""

from journal.campaign import Campaign
from journal.errors import JournalError, NotAllowedError, RefusedError, StorageError, UsageError
from journal.writing.receipt import Receipt

__all__ = [
    "Campaign", "JournalError", "NotAllowedError", "Receipt", "RefusedError", "StorageError",
    "UsageError",
]  # fmt: skip
