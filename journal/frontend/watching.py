"""Seeing what others log while a program is open."""

from typing import Any

from journal.campaign import Campaign
from journal.domain.rulebook import HOUSE_RULES
from journal.reading.following import Tail


class Pulse:
    """For a program that keeps a campaign open, and must know when to look again."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        with campaign._latest() as repository:
            history = repository.story.history
            self.identity = history.entry(1).uuid
            history.find(self.identity)  # builds its index now, and not at the first tap
            self._replacements = len(repository.replacements)

    def notices(self) -> list[str]:
        """About the journal itself, each once. They stay for the MC's next receipt too."""
        with self._campaign._alone() as repository:
            is_new = len(repository.replacements) > self._replacements
            self._replacements = len(repository.replacements)
            return repository.unsaid[-1:] if is_new else []

    def take(self) -> tuple[str, int]:
        """Something that changes whenever the journal or its house rules do."""
        with self._campaign._latest() as repository:
            rules = repository.store.folder / HOUSE_RULES
            [latest] = repository.story.history.latest(1)
            return latest.uuid, rules.stat().st_mtime_ns if rules.exists() else 0


class Watch:
    """What others log while a program is open."""

    def __init__(self, campaign: Campaign, after: int | None = None, *, mc: bool) -> None:
        self._campaign = campaign
        with campaign._latest() as repository:
            repository.story.history.entry(1)  # damage anywhere should show before play begins
            self._tail = Tail(repository, after, mc=mc)

    def news(self) -> tuple[list[str], list[dict[str, Any]]]:
        """Notices about the journal itself, and the new entries."""
        with self._campaign._latest() as repository:
            entries = self._tail.news()
            notices, repository.unsaid = repository.unsaid, []
        return notices, entries

    def entries(self) -> list[dict[str, Any]]:
        with self._campaign._latest():
            return self._tail.news()

    def skip(self) -> None:
        """What has been logged since was our own."""
        with self._campaign._alone():
            self._tail.skip()
