"""Which journal a command means."""

import os
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from journal import RefusedError, StorageError, UsageError
from journal.text.matching import quote
from journal.text.paths import user_path
from journal.text.wording import either

DEFAULT = "campaign.shadows"


def given(location: str | None) -> str | None:
    if location == "":
        raise UsageError("-j is empty.", "Give the journal's path, or leave -j out.")
    return location or os.environ.get("SHADOWS_JOURNAL") or None


def nearest(besides: str = "") -> str | None:
    """`besides` is a file that is not the one meant."""
    try:
        here = Path.cwd()
    except OSError:  # the folder has been deleted
        return None
    for folder in (here, *here.parents):
        names = _journals_in(folder)
        if besides and len(names) > 1:
            names = [name for name in names if not _is_the_same(folder / name, besides)]
        if len(names) > 1:
            raise _more_than_one(folder, names, here)
        if names:
            return names[0] if folder == here else str(folder / names[0])
    return None


def existing(location: str | None, *, besides: str = "") -> str:
    if found := given(location) or nearest(besides):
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


def _is_the_same(path: Path, other: str) -> bool:
    with suppress(OSError, ValueError):
        return path.samefile(user_path(other))
    return False


def _more_than_one(folder: Path, names: list[str], here: Path) -> StorageError:
    from journal.frontend.files import campaign_of

    said = f"{folder} has more than one journal: {either(names, 'and')}."
    choose = "one with: shadows -j FILE ..., or set SHADOWS_JOURNAL."
    # A shared folder names its "conflicted copy" after the original, and so at more length.
    paths = [name if folder == here else str(folder / name) for name in sorted(names, key=len)]
    campaigns = {path: campaign_of(path) for path in paths}
    for one, other in combinations(paths, 2):
        if campaigns[one] and campaigns[one] == campaigns[other]:
            join = f"shadows -j {quote(one)} sync {quote(other)}"
            way = f"They are copies of one campaign. To join them: {join}\nThen delete the second."
            return StorageError(said, f"{way} Or choose {choose}")
    return StorageError(said, f"Choose {choose}")


def _journals_in(folder: Path) -> list[str]:
    try:
        found = [path for path in folder.iterdir() if path.suffix == ".shadows"]
        # A Mac leaves a ._ twin beside each file on a foreign drive.
        return sorted(path.name for path in found if path.name[:2] != "._" and not path.is_dir())
    except OSError:
        return []
