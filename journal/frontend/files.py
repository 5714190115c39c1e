"""Choosing the journal for a file, and showing what became of it."""

from contextlib import closing, suppress
from pathlib import Path

from journal.campaign import Campaign
from journal.errors import JournalError
from journal.files.backup import read_backup
from journal.files.rerunning import known_as, taken_from
from journal.files.running import Audience, Transcript
from journal.files.session_files import SessionFile
from journal.storage.location import Location, open_store
from journal.text.paths import user_path

__all__ = ["Audience", "SessionFile", "Transcript", "campaign_of", "has_run", "rehearse_restore"]


def campaign_of(location: Location) -> str | None:
    """What every copy of a campaign has in common, if the journal can be read."""
    with suppress(JournalError), closing(open_store(location)) as store:
        return next((entry.uuid for _, entry in store.read()), None)
    return None


def has_run(campaign: Campaign, path: Path) -> bool:
    with campaign._latest() as repository:
        history = repository.story.history
        return bool(taken_from(history, known_as(path, repository.store.folder, history))[0])


def rehearse_restore(backup: Location, location: Location) -> tuple[str, int]:
    """Check all that `Campaign.restore` would. Gives the journal's name and its length."""
    records = read_backup(user_path(backup)).records
    with closing(open_store(location, new=True)) as store:
        return store.name, len(records)
