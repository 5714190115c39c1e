"""What was secret in either copy is secret in the joined history, until someone reveals it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from journal.domain.event import Event
from journal.domain.marks import WORDS
from journal.history.entry import Entry
from journal.rewriting.renumbering import renumbered_id
from journal.rewriting.secrets import with_secret_parts
from journal.rules.story.reveal import SecretRevealed
from journal.secrecy.filter import SecretFilter
from journal.storage.whole import Whole
from journal.syncing.joining import EarlyReveal, JoinedCopies


def with_secrets_kept(joined: JoinedCopies) -> JoinedCopies:
    joined = replace(joined, whole=joined.whole.with_entries(_amendments(joined)))
    for side, numbers in ((joined.ours, {}), (joined.theirs, joined.numbers)):
        joined = replace(joined, whole=joined.whole.with_entries(_prose(joined, side, numbers)))
    return joined


def early_reveals(joined: JoinedCopies) -> Iterator[EarlyReveal]:
    """What has been shown cannot be hidden again, so these wait for the MC's word."""
    for entry in sorted(joined.unshared):
        for event in joined.history.events(entry):
            if type(event) is SecretRevealed and joined.history.events(event.entry):
                amendment = joined.amendments(event.entry).get(not joined.is_theirs(entry))
                if amendment:
                    yield EarlyReveal(entry, event, amendment)


def _amendments(joined: JoinedCopies) -> Iterator[Entry]:
    """An amendment of a secret is a secret, as it would be had it been typed afterwards."""
    hidden, entries = set(), set(joined.only_theirs)
    for slot in joined.contested():
        versions = joined.history.versions(slot)
        if since := list(dropwhile(lambda version: not _is_secret(version.events), versions)):
            hidden.add(slot)
            entries.update(version.put_by for version in since)
    for entry in map(joined.history.entry, sorted(entries) if hidden else ()):
        if (new := with_secret_parts(entry, partial(_is_public_in, hidden))) is not entry:
            yield new


def _is_public_in(slots: set[int], slot: int, part: Sequence[Event]) -> bool:
    return slot in slots and not _is_secret(part)


def _is_secret(events: Sequence[Event]) -> bool:
    return any(event.secret_id() for event in events)


def _prose(joined: JoinedCopies, side: Whole, numbers: Mapping[int, int]) -> Iterator[Entry]:
    """A note that was hidden for the secret name in it, which the other copy has struck or given
    to someone public, becomes a secret of its own."""
    if not side.story.history.secrets:
        return
    before, after = (SecretFilter(one.story, mc=False) for one in (side, joined.whole))
    state = joined.whole.story.state
    out = {*state.revealed, *state.merged}

    def still_waits(event: Event) -> bool:
        named = {who for text in event.ids(WORDS) for one in before.found(text) for who in one.of}
        return any(renumbered_id(who, numbers) not in out for who in named & before.hidden)

    for entry in side.entries:
        if hidden := [
            e.ids(WORDS) for e in entry.events if before.hides_prose(e) and still_waits(e)
        ]:
            now = joined.history.entry(numbers.get(entry.number, entry.number))
            shown = [e for e in now.events if e.ids(WORDS) in hidden and not after.hides(e)]
            if (new := with_secret_parts(now, partial(_starts_with, shown))) is not now:
                yield new


def _starts_with(events: list[Event], slot: int, part: Sequence[Event]) -> bool:
    return part[0] in events
