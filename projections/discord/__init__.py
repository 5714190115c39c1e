"""Posting to a Discord webhook. The HTTP library is loaded only when there is something to post."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from journal import Campaign
from journal.text.keys import beside


def post_recap(
    campaign: Campaign,
    address: str | None = None,
    *,
    session: int | None = None,
    who: str | None = None,
    story: bool = False,
) -> dict[str, Any]:
    """Post a recap, or edit the one that was posted. An address is remembered, and no secret is
    ever posted. If it cannot go out now, this raises a StorageError, and it is sent later."""
    from projections.discord.at_once import send_recap

    return send_recap(campaign, address, session, who, story)


@contextmanager
def posting(
    campaign: Campaign, address: str | None = None, *, notify: Callable[[str], object] | None = None
) -> Iterator[None]:
    """Post rolls, harm, Debts and scenes as anyone logs them, until the block ends. `notify` is
    called with a sentence, from another thread, if posts cannot go out."""
    from projections.discord.live import Live

    with closing(Live(campaign, address, notify or (lambda _: None))):
        yield


def update_posts(campaign: Campaign) -> dict[str, Any] | None:
    """Send what waits, and edit or delete the posts that corrections and erasures have changed.
    It gives None if nothing was ever posted from here."""
    if not beside(campaign.location, "posts").exists():
        return None
    from projections.discord.at_once import send_all

    return send_all(campaign)
