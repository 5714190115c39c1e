"""Reading a line as it is typed, and seeing what others log."""

from collections.abc import Collection
from typing import Any

from journal.campaign import Campaign
from journal.language.syntax import Known


def names_in(campaign: Campaign, kind: Known) -> Collection[str]:
    """For the parser alone, as it has the secret ones too."""
    with campaign._latest() as repository:
        return repository.names(kind)


class Watch:
    """What others log while the prompt is open."""

    def __init__(self, campaign: Campaign, *, mc: bool) -> None:
        from journal.application.following import Follower

        self._campaign = campaign
        with campaign._latest() as repository:
            repository.whole()
            self._follower = Follower(repository, None, mc=mc)

    def news(self) -> tuple[list[str], list[dict[str, Any]]]:
        """Notices about the journal itself, and the new entries."""
        with self._campaign._latest() as repository:
            entries = self._follower.news()
            notices, repository.unsaid = repository.unsaid, []
        return notices, entries

    def skip(self) -> None:
        """What has been logged since was our own."""
        with self._campaign._alone():
            self._follower.skip()
