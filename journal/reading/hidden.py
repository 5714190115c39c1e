"""What the players do not see, and what would bring each piece out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from journal.domain.event import Event, Introduction
from journal.domain.ids import entry_of
from journal.domain.marks import PERSON, THING
from journal.history.story import Story
from journal.reading.moments import Moment
from journal.rules.story.reveal import Reveal
from journal.secrecy.filter import SecretFilter


class Hidden(NamedTuple):
    moment: Moment  # with only the events that this is about
    reveals: list[Reveal]  # it takes all of them


def hidden_in(story: Story, moments: Sequence[Moment], players: SecretFilter) -> Iterator[Hidden]:
    for moment in moments if players.hidden else ():
        events = story.history.restated(moment.entry, story.history.events(moment.entry))
        known = players.events(events)
        if not (unknown := [event for event in moment.events if event not in known]):
            continue
        own = [e for e in events if isinstance(e, Introduction) and e.id in story.state.secrets]
        if len(set(map(_words, own))) > 1 and not any(event.is_internal for event in own):
            yield from _one_by_one(story, moment, unknown, players)
        else:
            entries = {*players.to_reveal(events), *players.to_reveal(unknown[:1])}
            entries.update([moment.entry] if own else ())
            yield Hidden(
                moment._replace(events=unknown), [Reveal(entry=n) for n in sorted(entries)]
            )


def _words(event: Event) -> tuple[object, ...]:
    """What tells it from another: three Debts for one reason are one secret to the MC."""
    return tuple(value for field, value in vars(event).items() if field != "id")


def _one_by_one(
    story: Story, moment: Moment, unknown: Sequence[Event], players: SecretFilter
) -> Iterator[Hidden]:
    """Of an entry that hides several things, such as a clock's steps or a spreadsheet's NPCs."""
    state = story.state
    for event in unknown:
        behind = state.secrets_behind(event.ids(PERSON, THING))
        own = {key for key in behind if entry_of(key) == moment.entry}
        others = (entry for entry in players.to_reveal([event]) if entry != moment.entry)
        reveals = [Reveal(entry=entry) for entry in others]
        reveals += [Reveal(entry=moment.entry, only=tuple(sorted(own)))] if own else []
        if reveals:
            yield Hidden(moment._replace(events=[event]), reveals)
