"""The words for checking a sheet, and for how it changed."""

from journal.application.changes import Change, by_character
from journal.files.checks import Expect

__all__ = ["Change", "Expect", "by_character"]
