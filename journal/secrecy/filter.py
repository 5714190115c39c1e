"""The one way out of the journal, for whatever a person is to see.

The MC who asks for secrets reads the whole story. Everyone else reads the story as the players
were told it, with the secret names in its words masked.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from journal.catalog import CATALOG
from journal.domain.event import Event, NextPart
from journal.domain.folding import joined, parts, subjects_of
from journal.domain.follow_up import HOUSE_LINE, FollowUp, Proposal
from journal.domain.house_lines import ids_in
from journal.domain.ids import entry_of, id_of
from journal.domain.marks import PERSON, THING, WORDS, marked
from journal.domain.remarks import by_a_player
from journal.domain.state import Debt, Offers, State
from journal.errors import JournalError
from journal.history.markers import EntryInserted, Reasoned, is_plain, sections
from journal.history.replay import Replay
from journal.history.slot import EntryVersion
from journal.history.story import Story
from journal.rules.offers.taking import still_open
from journal.secrecy.masks import Masks
from journal.secrecy.untold import untold


class SecretFilter:
    def __init__(self, story: Story, *, mc: bool, audit: bool = False) -> None:
        """For an `audit` of what was taken back, secret names that were taken back count too."""
        self._whole, self._mc, self._secrets = story, mc, story.secrets
        self.hidden = frozenset[str]() if mc else story.secrets.hidden
        self._masks = Masks(story, self.hidden, audit=audit)
        self._cleared: dict[int, Event] = {}  # by `id`, as many entries share one event
        self.text, self.mentions = self._masks.text, self._masks.mentions
        self.hides_prose, self.found = self._masks.hides_prose, self._masks.found

    @property
    def story(self) -> Replay:
        """As this reader knows it. Its states have yet to pass `state`."""
        return self._whole if self._mc else self._whole.told

    @cached_property
    def players(self) -> "SecretFilter":
        """Theirs, for the MC's view to be compared with."""
        return SecretFilter(self._whole, mc=False)

    # Events

    def hides(self, event: Event) -> bool:
        return not self._mc and (self._secrets.hides(event) or self.hides_prose(event))

    def hides_part(self, part: Sequence[Event]) -> bool:
        return not self._mc and (self._secrets.hides_part(part) or self.hides_prose(part[0]))

    def hides_any_part(self, events: Sequence[Event]) -> bool:
        return any(map(self.hides_part, parts(events)))

    def is_kept(self, slot: int) -> bool:
        """Whether an entry is secret now, and so in the versions that it had before that too."""
        return id_of(slot) in self.hidden and self._secrets.is_kept(slot)

    def hides_for_itself(self, event: Event) -> bool:
        """Rather than for the part that someone secret has in it."""
        own = self._whole.history.secrets.keys() & event.ids(THING)
        return not self.hidden.isdisjoint(own) or self.hides_prose(event)

    def touches(self, events: Sequence[Event]) -> bool:
        """Whether an entry logs or corrects anything secret."""
        for marker, own in sections(events):
            about = [own]
            if marker and not isinstance(marker, EntryInserted):
                about += self._whole.history.versions_ever(marker.entry)
            if any(map(self.hides_any_part, about)):
                return True
        return False

    def reasons(self, events: Sequence[Event]) -> Sequence[Event]:
        """Any entry's events, less the reason for correcting a secret, which is part of it."""
        if is_plain(events) or not any(isinstance(e, Reasoned) and e.why for e in events):
            return events
        if not self.touches(events):
            return events
        return [e.but(why="") if isinstance(e, Reasoned) else e for e in events]

    def events(self, events: Sequence[Event]) -> Sequence[Event]:
        """What may be shown of an entry: nothing of a part that is about something secret."""
        if all(map(self._is_clear, events)):
            return [event for event in events if not event.is_internal]
        shown = (part for part in parts(events) if not self.hides_part(part))
        return joined(self.remains(part, events) for part in shown)

    def live(self, start: int, stop: int | None) -> Iterator[tuple[EntryVersion, Sequence[Event]]]:
        """Each entry of `story` between two positions, with what may be shown of it."""
        story, history = self.story, self.story.history
        for version in history.live(start, stop):
            slot, events = version.slot, version.events
            stated = history.restated(slot, events)
            is_clear = all(map(self._is_clear, events if stated is events else (*events, *stated)))
            if is_clear and not self._secrets.is_kept(slot):  # as nearly all are
                yield version, [event for event in stated if not event.is_internal]
            elif known := story.known(slot, events):
                yield version._replace(events=tuple(known)), self.events(stated)

    def _is_clear(self, event: Event) -> bool:
        """A quick yes for the usual event, which has nothing to do with any secret."""
        if self._cleared.get(id(event)) is event:
            return True
        is_clear = type(event) is not NextPart and (
            self._mc
            or (
                not event.secret_id()
                and event.rests_on() not in self.hidden
                and self._masks.leaves_alone(event)
            )
        )
        if is_clear:
            self._cleared[id(event)] = event
        return is_clear

    def overheard(self, events: Sequence[Event], slot: int | None) -> list[Event]:
        """What shows even of an entry's secret parts, such as a PC's mark. A correction gives the
        `slot` that they are in."""
        hidden = (part for part in parts(events) if self.hides_part(part))
        heard = (self._secrets.overheard(part, slot) for part in hidden)
        return [event for some in heard for event in self.remains(some, events)]

    def remains(self, events: Sequence[Event], of: Sequence[Event] = ()) -> list[Event]:
        """Of events whose part is no secret, those that are none themselves. If they are only some
        `of` an entry's, give those too."""
        story = [event for event in events if not event.is_internal]
        if not self.hidden:
            return story
        said = player.words if (player := by_a_player(of or events)) else ()
        return [self._masks.event(event, said) for event in story if not self.hides(event)]

    def to_reveal(self, events: Sequence[Event]) -> list[int]:
        """The entries whose secrets keep this one hidden, or a name in it masked."""
        now, keys = self._whole.state, set[str]()
        for part in parts(events):
            keys.update(subjects_of(part))
        for event in () if by_a_player(events) else events:
            keys.update(*(self._masks.named_in(str(text)) for text in event.ids(WORDS)))
        for clock in keys & self._masks.hidden_clocks.keys():
            keys.update(self._masks.named_in(self._masks.hidden_clocks[clock].text))
        struck = (keys & self.hidden).difference(now.secrets, now.hidden_by)
        return sorted(
            {*(now.secrets[key] for key in now.secrets_behind(keys)), *map(entry_of, struck)}
        )

    # Follow-ups

    def offers(self, made: Offers) -> dict[int, FollowUp]:
        """Those still open that give nothing away, by their numbers."""
        return {n: offer for n, offer in still_open(made).items() if not self._gives_away(offer)}

    def is_untold(self, entry: int, number: int) -> bool:
        """For the MC: whether the players lack this offer."""
        if not (self._mc and self._secrets.hidden):
            return False
        made = self.players.story.state.offers.get(entry)
        return not made or number not in self.players.offers(made)

    def _gives_away(self, follow_up: FollowUp) -> bool:
        """Whether it names anyone or anything secret."""
        if not self.hidden:
            return False
        return (
            not self.hidden.isdisjoint((follow_up.who, follow_up.other))
            or self.mentions(f"{follow_up.text} {follow_up.advice}")
            or any(map(self.is_in, follow_up.commands))
        )

    def is_in(self, command: Proposal) -> bool:
        """Whether a command names anyone or anything secret."""
        if command.verb == HOUSE_LINE:
            ids = ids_in(command)
        else:
            kind, data = CATALOG.current(command)
            some = (data[field] for field in marked(kind, PERSON, THING) if data.get(field))
            ids = [key for value in some for key in ([value] if isinstance(value, str) else value)]
        texts = [command.text, *map(str, command.data.values())]
        return not self.hidden.isdisjoint(ids) or any(map(self.mentions, texts))

    # State

    @cached_property
    def now(self) -> State:
        return self.state(self.story.state)

    def state(self, state: State) -> State:
        """One of `story`'s, for reading only. Its `secrets` are what to mark as unknown to the
        players. Ask for its offers and its thousands of spent Debts apart."""
        state = state.but(secrets=self._marked, hidden_by={}, offers={}, spent={})
        return state if self._masks.is_idle else self._masks.record(state)

    @cached_property
    def _marked(self) -> dict[str, int]:
        if not (self._mc and self._secrets.hidden):
            return {}
        keys = (*self._secrets.hidden, *untold(self._whole.state, self.players.now))
        return {key: entry_of(key) for key in keys}

    def spent(self, state: State) -> list[Debt]:
        return list(self._masks.record(State(spent=state.spent)).spent.values())

    def players_city(self) -> State:
        """The state in which a player's line is read, with the offers that they can see."""
        state, offers = self.story.state, {}
        if not self.hidden:
            return state
        for entry, made in state.offers.items():
            if shown := {*self.offers(made), *made.taken}:
                kept = (o if n in shown else o.but(who=None) for n, o in enumerate(made.offers, 1))
                offers[entry] = made._replace(offers=tuple(kept))
        return self.now.but(offers=offers)


@contextmanager
def masking(story: Story, *, mc: bool) -> Iterator[None]:
    """Takes secret names out of any error that is raised inside it."""
    try:
        yield
    except JournalError as error:
        secrets = SecretFilter(story, mc=mc)
        error.message, error.hint = secrets.text(error.message), secrets.text(error.hint)
        error.args = (error.message,)
        raise
