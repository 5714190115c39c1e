"""Which journal a command means."""

import os
from pathlib import Path

from journal import RefusedError, StorageError, UsageError
from journal.errors import either

DEFAULT = "campaign.shadows"


def given(location: str | None) -> str | None:
    if location == "":
        raise UsageError("-j is empty.", "Give the journal's path, or leave -j out.")
    return location or os.environ.get("SHADOWS_JOURNAL") or None


def nearest() -> str | None:
    try:
        here = Path.cwd()
    except OSError:  # the folder has been deleted
        return None
    for folder in (here, *here.parents):
        names = _journals_in(folder)
        if len(names) > 1:
            raise StorageError(
                f"{folder} has more than one journal: {either(names, 'and')}.",
                "Choose one with: shadows -j FILE ..., or set SHADOWS_JOURNAL.",
            )
        if names:
            return names[0] if folder == here else str(folder / names[0])
    return None


def existing(location: str | None) -> str:
    if found := given(location) or nearest():
        return found
    raise StorageError(
        "There is no journal in this folder or above it.",
        "Start one with: shadows init TITLE. Or name one with -j FILE, or try: shadows demo",
    )


def new(location: str | None) -> str:
    if found := given(location):
        return found
    if names := _journals_in(Path()):
        raise RefusedError(
            f"This folder already has a journal, {names[0]}, which is never overwritten.",
            "For a new campaign, go to another folder.",
        )
    return DEFAULT


def _journals_in(folder: Path) -> list[str]:
    try:
        found = [path for path in folder.iterdir() if path.suffix == ".shadows"]
        # A Mac leaves a ._ twin beside each file on a foreign drive.
        return sorted(path.name for path in found if path.name[:2] != "._" and not path.is_dir())
    except OSError:
        return []
