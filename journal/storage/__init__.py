"""Keeping entries: one eventsourcing stream a campaign, in SQLite or PostgreSQL."""

import os

# We build the library's recorders ourselves, so its settings are never read from the environment.
# This one alone is read on import. A host program's value stands, and a stray one must not crash
# us.
try:
    import eventsourcing.persistence
except Exception:
    if (_stray := os.environ.pop("TZINFO_TOPIC", None)) is None:
        raise
    import eventsourcing.persistence  # noqa: F401

    os.environ["TZINFO_TOPIC"] = _stray
