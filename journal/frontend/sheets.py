"""The words for checking a sheet, and for how it changed."""

from journal.files.checks import Expect
from journal.reading.changes import Change, by_character

__all__ = ["Change", "Expect", "by_character"]
