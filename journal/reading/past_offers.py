"""Every offer that the story has made, with what became of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from journal.domain.follow_up import FollowUp
from journal.domain.state import State
from journal.history.slot import EntryVersion
from journal.reading.moments import Moment
from journal.rules.offers.taking import OffersMade, OffersTaken, still_open
from journal.secrecy.filter import SecretFilter


class PastOffer(NamedTuple):
    moment: Moment
    number: int
    offer: FollowUp
    taken_by: int | None  # the first entry that took it
    is_open: bool


def past_offers(
    story: Sequence[tuple[Moment, EntryVersion]], now: State, secrets: SecretFilter
) -> Iterator[PastOffer]:
    taken = {
        (event.entry, number): moment.entry
        for moment, _ in reversed(story)
        for event in moment.events
        if type(event) is OffersTaken
        for number in event.numbers
    }
    for moment, version in story:
        making = [event for event in version.events if type(event) is OffersMade]
        if not (making and moment.events):
            continue
        then = State(entry=moment.entry)
        for event in making:
            event.apply(then)
        if made := then.offers.get(moment.entry):
            left = still_open(now.offers[moment.entry]) if moment.entry in now.offers else {}
            for number, offer in secrets.offers(made).items():
                taken_by = taken.get((moment.entry, number))
                yield PastOffer(moment, number, offer, taken_by, number in left)
