"""Seeing each entry once, as it comes."""

from typing import Any

from journal.reading.view import View
from journal.storage.repository import Repository


class Tail:
    def __init__(self, repository: Repository, after: int | None, *, mc: bool) -> None:
        self._repository, self._mc = repository, mc
        self._replacements = len(repository.replacements)
        self._seen = repository.story.history.head if after is None else after

    def news(self) -> list[dict[str, Any]]:
        """What is new since the last call; or in a file that was replaced, all that differs."""
        replacements = self._repository.replacements
        seen = min([self._seen, *replacements[self._replacements :]])
        view = View(self._repository, mc=self._mc)
        entries = [row.as_json() for row in view.audit(seen)]
        self._seen, self._replacements = view.head, len(replacements)
        return entries

    def skip(self) -> None:
        self._seen = self._repository.story.history.head
        self._replacements = len(self._repository.replacements)
