"""An event-sourced journal for Urban Shadows. The names in `__all__` are public, and no others."""

from journal._campaign import Campaign
from journal._errors import JournalError, RefusedError, StorageError, UsageError
from journal._receipt import Receipt

__all__ = ["Campaign", "JournalError", "Receipt", "RefusedError", "StorageError", "UsageError"]
