"""What a `reveal` brings out, found by comparing what the players see before and after it."""

from collections.abc import Iterator, Sequence

from journal.domain.event import Event, Teller
from journal.domain.follow_up import FollowUp, reminder
from journal.history.story import Story
from journal.reading.moments import moments_of
from journal.reading.telling import tell
from journal.secrecy.filter import SecretFilter

_MOST_LISTED = 12

Seen = dict[int, Sequence[Event]]  # by entry


def seen_by_players(story: Story) -> Seen:
    """From the very start, since a note from before a secret can hold its name."""
    secrets = SecretFilter(story, mc=False)
    moments = moments_of(secrets, 0, secrets.story.state_at(0))
    return {moment.entry: moment.events for moment, _ in moments}


def brought_out(story: Story, before: Seen, reveal: int) -> Iterator[FollowUp]:
    say = Teller(story.told.state)
    news = {
        entry: new
        for entry, events in seen_by_players(story).items()
        if entry != reveal and (new := [e for e in events if e not in before.get(entry, ())])
    }
    entries = list(news)
    for entry in entries[:_MOST_LISTED]:
        yield reminder(f"Now shown: #{entry} {'; '.join(tell(news[entry], say))}")
    if rest := entries[_MOST_LISTED:]:
        yield reminder(f"And {len(rest)} more: {', '.join(f'#{entry}' for entry in rest)}")
