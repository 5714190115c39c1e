"""Offers: what may follow from an entry, and taking it."""

from collections.abc import Hashable, Iterable, Sequence
from hashlib import sha256
from typing import Annotated, Any, Self

from pydantic import field_serializer

from journal.domain.command import Amount, Command, Context, Name
from journal.domain.event import IF_ANY, Event, unchanged
from journal.domain.follow_up import HOUSE_LINE, SOMEONE, TEXT, WHO, Blank, FollowUp, Proposal
from journal.domain.house_lines import with_blanks_filled
from journal.domain.ids import id_of
from journal.domain.marks import Author, EntryNumber, Person, Public, Quantity
from journal.domain.state import Offers, State
from journal.domain.terms import Scar, read_circle
from journal.errors import NotAllowedError, RefusedError, UsageError
from journal.rules.offers.first_version import upcast_offers, upcast_take
from journal.text import values
from journal.text.matching import quote
from journal.text.wording import either

ANSWERS = {"scar", "die", "scatter", "unlogged"}
_MOST_OPEN = 100  # entries with offers; a table that starts no sessions would keep them all


class OffersMade(Event):
    """What may follow from this entry, for each way that its roll could come out. The events after
    this one are what followed by itself."""

    kind, quiet, is_internal = "offers_made", True, True
    told = "Offers are made"
    upcasters = (upcast_offers, unchanged, unchanged)
    author: Author
    band: Public  # how the roll did come out; empty if there is none
    offers: tuple[FollowUp, ...]

    @field_serializer("offers")
    def _briefly(self, offers: tuple[FollowUp, ...]) -> list[dict[str, Any]]:
        return [offer.model_dump(mode="json", exclude_defaults=True) for offer in offers]

    def opened(self) -> tuple[FollowUp, ...]:
        return tuple(o for o in self.offers if o.band == self.band and not o.is_automatic)

    def apply(self, state: State) -> None:
        if offers := self.opened():
            if earlier := state.offers.get(state.entry):  # of another part of the entry
                used = max(offer.choice for offer in earlier.offers)
                offers = (
                    *earlier.offers,
                    *(o.but(choice=o.choice and o.choice + used) for o in offers),
                )
            state.offers[state.entry] = Offers(self.author, offers)
            if len(state.offers) > _MOST_OPEN:
                del state.offers[next(iter(state.offers))]


class OffersTaken(Event):
    """Some of an entry's offers were taken. The events after this one are what they said."""

    kind, quiet, matters = "offers_taken", True, ("entry",)
    told = "An offer of #{entry} is taken"
    recounted = ""
    upcasters = (unchanged,)
    entry: EntryNumber
    numbers: tuple[Quantity, ...]
    by_player: Annotated[bool, IF_ANY] = False

    def happens_once(self) -> Hashable:
        return self.kind, self.entry, frozenset(self.numbers)

    def rests_on(self) -> str:
        return id_of(self.entry)

    def apply(self, state: State) -> None:
        if made := state.offers.get(self.entry):
            state.offers[self.entry] = taking(made, self.numbers, by_player=self.by_player)


def taking(made: Offers, numbers: Sequence[int], *, by_player: bool) -> Offers:
    by_players = (*made.by_players, *numbers) if by_player else made.by_players
    return made._replace(taken=(*made.taken, *numbers), by_players=by_players)


def own_part(events: Sequence[Event]) -> Sequence[Event]:
    """An entry's events, without what followed from them."""
    for place, event in enumerate(events):
        if type(event) is OffersMade:
            return events[:place]
    return events


def still_open(made: Offers) -> dict[int, FollowUp]:
    """By their numbers, from 1. Once a player has made their picks, the rest are the MC's."""
    offers = dict(enumerate(made.offers, 1))

    def picked(numbers: Sequence[int], choice: int) -> int:
        return sum(offers[number].choice == choice for number in numbers if number in offers)

    found = {}
    for number, offer in offers.items():
        is_chosen = offer.choice and picked(made.taken, offer.choice) >= offer.picks
        if made.taken.count(number) < offer.times and not is_chosen:
            own = offer.picks - offer.mc_picks
            is_the_mcs = offer.mc_picks and picked(made.by_players, offer.choice) >= own
            found[number] = offer.but(who=None) if is_the_mcs else offer
    return found


def id_of_offer(offer: FollowUp) -> str:
    """It tells an offer from another that help or an amendment has put under its number."""
    said = "".join(command.model_dump_json() for command in offer.commands)
    return sha256(said.encode()).hexdigest()[:8]


def needs_of(commands: Iterable[Proposal]) -> set[Blank]:
    return {blank for command in commands for blank in command.needs.values()}


def blanks_of(commands: Iterable[Proposal]) -> set[Blank]:
    return {blank for command in commands for blank in command.blanks.values()}


def takes_words(commands: Sequence[Proposal]) -> bool:
    """For a blank, or as the reason for a Debt."""
    return TEXT in needs_of(commands) or any(command.verb == "debt" for command in commands)


class Take(Command):
    """Log an entry's offers: those whose numbers you give, or else those that are sure."""

    verb = "take"
    upcasters = (upcast_take,)
    entry: EntryNumber
    numbers: tuple[Amount, ...] = ()
    offer: Public = ""  # only if the first of them still has this id
    whom: Person | None = None  # for an offer that needs a name
    given: Name | None = None  # for one that needs a few words
    # The answers to what its commands may ask.
    scar: Scar | None = None
    die: bool = False
    scatter: bool = False
    unlogged: bool = False
    commands: tuple[Proposal, ...] = ()
    by_player: bool = False

    def prepare(self, context: Context) -> Self:
        made = self._made(context.state)
        theirs = [n for n, o in enumerate(made.offers, 1) if context.player in (None, o.who)]
        if not theirs or any(n not in theirs for n in self.numbers if n <= len(made.offers)):
            raise NotAllowedError(
                "That offer is not for your PC.", "Its player or the MC takes it."
            )
        sure = [n for n in theirs if made.offers[n - 1].is_sure]
        numbers = self.numbers or tuple(n for n in sure if n not in made.taken) or tuple(sure[:1])
        if not numbers:
            raise RefusedError(f"None of the offers of #{self.entry} is sure.", _which(made))
        chosen = self.but(numbers=numbers, offer="", by_player=bool(context.player))
        chosen.decide(context.state, context.entry)
        if self.offer not in ("", id_of_offer(made.offers[numbers[0] - 1])):
            raise RefusedError("That offer has changed.", "See `offers`, and choose again.")
        commands = [command for n in numbers for command in made.offers[n - 1].commands]
        chosen._check_blanks(commands)
        return chosen.but(commands=tuple(self._filled(one, commands) for one in commands))

    def _check_blanks(self, commands: Sequence[Proposal]) -> None:
        if self.given and not takes_words(commands):
            raise UsageError(f"That offer needs no {values.quoted(self.given)}.", "Leave it out.")
        if self.whom and WHO not in needs_of(commands):
            raise UsageError("That offer needs no name.", "Leave it out.")
        blanks = [blank for blank in (WHO, TEXT) if blank in blanks_of(commands)]
        if missing := [blank for blank in blanks if not self._given_for(blank)]:
            what = " and ".join("a name" if blank == WHO else "a few words" for blank in missing)
            words = " ".join([*map(str, self.numbers), *blanks])
            raise RefusedError(f"That offer needs {what}.", f"Try: take {words}")

    def _given_for(self, blank: Blank) -> str | None:
        return self.whom if blank == WHO else self.given

    def _filled(self, command: Proposal, among: Sequence[Proposal]) -> Proposal:
        """What is given goes into the blanks. With none of its kind, it replaces what was usual."""
        if command.verb == "debt" and self.given and TEXT not in needs_of(among):
            command = command.with_fields(reason=self.given)
        if not command.needs:
            return command
        fields = {
            field: read_circle(given) if field == "circle" else given
            for field, blank in command.needs.items()
            if (given := self._given_for(blank))
            if field in command.blanks or blank not in blanks_of(among)
        }
        if command.verb == HOUSE_LINE:
            typed = {WHO: f"@{self.whom}", TEXT: quote(self.given or "")}
            fields = {"line": with_blanks_filled(command, typed)}
        text = command.text.replace(SOMEONE, f"@{self.whom}")
        return command.with_fields(**fields).but(needs={}, text=text)

    def answers(self) -> dict[str, Any]:
        return self.model_dump(include=ANSWERS, exclude_defaults=True)

    def _made(self, state: State) -> Offers:
        if made := state.offers.get(self.entry):
            return made
        raise RefusedError(
            f"Entry {self.entry} has no offers: it made none, or they have lapsed.",
            "They lapse when a session starts, or their entry is struck or comes out otherwise. "
            "See: offers",
        )

    def decide(self, state: State, entry: int) -> list[Event]:
        made = self._made(state)
        known = [number for number, offer in enumerate(made.offers, 1) if offer.times]
        if beyond := [number for number in self.numbers if number not in known]:
            raise RefusedError(f"#{self.entry} has no offer {beyond[0]}.", _which(made))
        for number in self.numbers:
            if made.taken.count(number) >= made.offers[number - 1].times:
                raise RefusedError(
                    f"Offer {number} of #{self.entry} is already taken.", "`undo` reopens it."
                )
            if number not in still_open(made):
                picks = made.offers[number - 1].picks
                raise RefusedError(
                    f"Offer {number} is part of a choice of only {picks}.",
                    "Take fewer, or `undo` one.",
                )
            if self.by_player and not still_open(made)[number].who:
                raise NotAllowedError("You have made your pick.", "The MC makes the other.")
            made = taking(made, [number], by_player=self.by_player)
        return [OffersTaken(entry=self.entry, numbers=self.numbers, by_player=self.by_player)]


def _which(made: Offers) -> str:
    left = list(map(str, still_open(made)))
    return f"Give its number: {either(left)}. See: offers" if left else "All are settled."
