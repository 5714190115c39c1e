"""Seeing what others log while a program is open."""

from typing import Any, NamedTuple

from journal.campaign import Campaign
from journal.domain.ids import entry_of
from journal.domain.rule_files import HOUSE_RULES
from journal.history.history import History
from journal.reading.following import Tail


class Beat(NamedTuple):
    """It changes whenever the journal or its house rules do."""

    latest: str
    rules: int
    generation: str  # what was shown of an earlier one may since be erased, or numbered otherwise
    pcs: dict[str, str]  # by their ids, which a sync can change: an id of each that lasts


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

    def take(self) -> Beat:
        with self._campaign._latest() as repository:
            rules, story = repository.store.folder / HOUSE_RULES, repository.story
            history = story.history
            return Beat(
                history.entry(history.head).uuid,
                rules.stat().st_mtime_ns if rules.exists() else 0,
                (repository.store.generation or b"").decode(errors="replace"),
                {pc.id: _lasting(pc.id, history) for pc in story.state.pcs()},
            )


def _lasting(who: str, history: History) -> str:
    return f"{history.entry(entry_of(who)).uuid}/{who.partition('.')[2]}"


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
