"""Drafting an entry: deciding a command at some place in the story."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from journal.domain.catalog import Catalog
from journal.domain.command import HISTORY, Command, Context
from journal.domain.dice import Dice
from journal.domain.event import Event
from journal.domain.rulebook import Rulebook
from journal.domain.state import State
from journal.errors import RefusedError, UsageError
from journal.history.markers import EntryInserted, Marker, RollRevised, Section, sections
from journal.history.sequels import Follower, Sequel
from journal.history.story import Story
from journal.language.parser import ParsedLine
from journal.language.syntax import Verb
from journal.rules.offers.taking import OffersMade, own_part
from journal.rules.rolls.aid import RollAided
from journal.rules.rolls.rolling import aided, band_of, roll_in
from journal.rules.story.sessions import Init

_OFFERS_REMEMBERED = 24


class Draft(NamedTuple):
    sections: list[Section]
    command: Command | None = None
    notices: Sequence[str] = ()
    author: str | None = None  # if it is not the transaction's

    def events(self) -> tuple[Event, ...]:
        parts = (((marker, *events) if marker else events) for marker, events in self.sections)
        return tuple(event for part in parts for event in part)


class Correction(Verb):
    """A request about other entries. The command inside it is resolved at its place in the past."""

    group, appends = HISTORY, True

    def draft(self, decider: "Decider") -> Draft:
        raise NotImplementedError


class Decider(NamedTuple):
    """What one line is decided with."""

    story: Story
    catalog: Catalog
    rulebook: Callable[[], Rulebook]
    throw: Callable[[], Dice]
    author: str
    line: ParsedLine
    is_secret: Callable[[Event], bool]  # for its own sake
    player: str | None = None

    @property
    def number(self) -> int:
        return self.story.history.head + 1

    def resolve(self, verb: Verb) -> Command | Correction:
        if not isinstance(verb, Command | Correction):
            raise UsageError(f"`{verb.verb}` logs nothing.", "Give a command of play.")
        if self.number == 1 and not isinstance(verb, Init):
            raise RefusedError("The campaign has not begun.", "Start with: init TITLE")
        if isinstance(verb, Correction):
            return verb
        return verb.resolve(self.context(self.story.state, self.number))

    def decide(self, request: Command | Correction) -> Draft:
        if isinstance(request, Correction):
            return request.draft(self)
        return self.with_aid(self.play(request, self.context(self.story.state, self.number), None))

    def context(self, state: State, slot: int) -> Context:
        story = self.story
        return Context(
            state,
            story.names,
            slot,
            self.rulebook,
            self.throw,
            date.today(),
            lambda: story.history.number("last"),
            self.line.mc,
            self._latest_offers,
            self.player,
        )

    def _latest_offers(self) -> int | None:
        """This author's latest entry that made offers, even if they have lapsed."""
        history = self.story.history
        still_open = [
            n for n, made in self.story.state.offers.items() if made.author == self.author
        ]
        latest = max(still_open, default=0)
        for entry in reversed(history.entries[-_OFFERS_REMEMBERED:]):
            if (
                entry.number > latest
                and entry.header.author == self.author
                and history.version(entry.number)
            ):
                own = sections(entry.events)[0][1]
                made = (e for e in own if type(e) is OffersMade)
                if any(not o.is_automatic for e in made for o in e.plan.get(e.band, ())):
                    return entry.number
        return latest or None

    def play(self, command: Command, context: Context, marker: Marker | None) -> Draft:
        """A resolved command's events, under the marker that puts them in the story."""
        if self.line.answers:
            command = command.but(**self.line.answers)
        events = (*command.decide(context.state, context.entry), *command.postscript())
        follower = Follower(self.catalog, context, self.author)
        sequel = follower.follow(command, events, offering=marker is None)
        notices = [*command.notices(context), *sequel.notices]
        return Draft([(marker, (*events, *sequel.events))], command, notices)

    def with_aid(self, draft: Draft) -> Draft:
        """The draft, with every roll whose help it adds, changes or removes reckoned again."""
        history = self.story.history
        markers = {
            self.number
            if marker is None or isinstance(marker, EntryInserted)
            else marker.entry: marker
            for marker, _ in draft.sections
        }
        new = dict(zip(markers, (events for _, events in draft.sections), strict=True))
        rolls = {aid.roll for slot in new for aid in _aid_in((*new[slot], *history.events(slot)))}
        rolls |= {slot for slot in new if slot != self.number and roll_in(new[slot])}
        # A helper's roll can be helped in its turn, so a change may run down a chain.
        while rolls:
            roll = rolls.pop()
            position = history.position(roll)
            events = new.get(roll, history.events(roll))
            later = {version.slot: version.events for version in history.live(position + 1)} | new
            rolled = roll_in(events)
            given = [aid for e in later.values() for aid in _aid_in(e) if aid.roll == roll]
            # An amendment can hand the roll to the helper, and no one helps themselves.
            amount = sum(aid.amount for aid in given if rolled and aid.who != rolled.who)
            if rolled and rolled.aid != amount:
                revised = self._aided(self.story.state_at(position), roll, events, amount)
                new[roll] = tuple(revised.events)
                draft = draft._replace(notices=[*draft.notices, *revised.notices])
                markers.setdefault(roll, RollRevised(entry=roll))
                rolls |= {aid.roll for aid in _aid_in(events)}
        return draft._replace(sections=[(markers[slot], new[slot]) for slot in new])

    def _aided(self, state: State, slot: int, events: Sequence[Event], amount: int) -> Sequel:
        """A roll's entry with this much aid. Its offers change with it, unless one has been
        taken."""
        own = aided(state, own_part(events), amount)
        rest = events[len(own_part(events)) :]
        if not rest or not isinstance(made := rest[0], OffersMade):
            return Sequel(own, [])
        is_changed, open_now = band_of(own) != made.band, self.story.state.offers.get(slot)
        if not is_changed or (open_now and open_now.taken):
            notices = [f"An offer of #{slot} was already taken, so its offers stay as they were."]
            return Sequel([*own, *rest], notices * is_changed)
        follower = Follower(self.catalog, self.context(state, slot), made.author)
        sequel = follower.settle(own, {band: list(some) for band, some in made.plan.items()})
        return Sequel([*own, *sequel.events], sequel.notices)


def _aid_in(events: Sequence[Event]) -> list[RollAided]:
    return [event for event in events if type(event) is RollAided]
