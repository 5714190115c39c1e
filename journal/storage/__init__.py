"""Keeping entries: one eventsourcing stream a campaign, in SQLite or PostgreSQL."""

import os

# We build the library's recorders ourselves, so its settings are never read from the environment.
# This one alone is read on import, where a stray value would crash the program.
_stray = os.environ.pop("TZINFO_TOPIC", None)
import eventsourcing.persistence  # noqa: E402, F401

if _stray is not None:
    os.environ["TZINFO_TOPIC"] = _stray
