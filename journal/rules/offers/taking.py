"""Offers: what may follow from an entry, and taking it."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Self

from journal.domain.command import ANYONE, Command, Context, Plan
from journal.domain.event import Event, Teller
from journal.domain.marks import Public
from journal.domain.state import Offer, Offers, State
from journal.domain.terms import Scar, read_scar
from journal.errors import NotAllowedError, RefusedError, UsageError, either
from journal.language.syntax import Arg, Opt, Phrase
from journal.rules.offers.effects import NAME, TEXT
from journal.text import values

_MOST_OPEN = 100  # entries with offers; a table that starts no sessions would keep them all
_ID = re.compile(r"@(\d+(?:\.\d+)?)")


class OffersMade(Event):
    """What may follow from this entry, for each way that its roll could come out. The events after
    this one are what followed by itself."""

    kind, quiet, is_internal = "offers_made", True, True
    author: Public
    band: Public  # miss, weak, strong or twelve; empty if there is no roll
    plan: dict[Public, tuple[Offer, ...]]

    def apply(self, state: State) -> None:
        if offers := tuple(o for o in self.plan.get(self.band, ()) if not o.is_automatic):
            state.offers[state.entry] = Offers(self.author, offers)
            if len(state.offers) > _MOST_OPEN:
                del state.offers[next(iter(state.offers))]

    def tell(self, say: Teller) -> str:
        return "Offers are made"


class OffersTaken(Event):
    """Some of an entry's offers were taken. The events after this one are what they said."""

    kind, quiet, matters = "offers_taken", True, ("entry",)
    entry: int
    numbers: tuple[int, ...]

    def apply(self, state: State) -> None:
        if made := state.offers.get(self.entry):
            state.offers[self.entry] = made._replace(taken=(*made.taken, *self.numbers))

    def tell(self, say: Teller) -> str:
        return f"An offer of #{self.entry} is taken"

    def recount(self, say: Teller) -> str:
        return ""


def own_part(events: Sequence[Event]) -> Sequence[Event]:
    """An entry's events, without what followed from them."""
    for place, event in enumerate(events):
        if type(event) is OffersMade:
            return events[:place]
    return events


def is_open(made: Offers, number: int) -> bool:
    offer = made.offers[number - 1]
    picked = sum(
        made.offers[n - 1].choice == offer.choice for n in made.taken if n <= len(made.offers)
    )
    return number not in made.taken and not (offer.choice and picked >= offer.picks)


def named(text: str, name: Any) -> str:
    return _ID.sub(lambda found: name(found[1]), text)


def listed(entry: int, made: Offers, say: Teller) -> list[dict[str, Any]]:
    """Those still open, as JSON."""
    rows = []
    for number, offer in enumerate(made.offers, 1):
        *parts, given = named(offer.text, say.name).split("\n")
        text = ", and ".join(parts) + f" ({given})" * bool(given)
        words = {word for line in offer.lines for word in line.split()}
        if is_open(made, number):
            rows.append(
                {
                    "entry": entry,
                    "number": number,
                    "text": text[0].upper() + text[1:] if text.startswith("someone") else text,
                    "sure": offer.is_sure,
                    "for": offer.who and say.name(offer.who),
                    "commands": [named(line, say.typed) for line in offer.lines],
                    "needs": NAME if NAME in words else TEXT if TEXT in words else None,
                    "choice": offer.choice or None,
                    "picks": offer.picks if offer.choice else None,
                }
            )
    return rows


class Take(Command):
    """Log offers of your latest entry that made some: the sure ones, or those numbered.

    Where an offer has WHO or TEXT in it, give that after the number. `offers` lists what is open.
    """

    verb, example = "take", "take 1"
    player_is = ANYONE
    numbers: Annotated[
        tuple[int, ...],
        Arg("N...", values.amount, by_phrase=True, many=True),
        Phrase("_", lambda word: tuple(map(values.amount, word.split(","))), is_usual=True),
    ] = ()
    given: Annotated[str, Arg("WHO|TEXT", rest=True)] = ""
    entry: Annotated[
        values.EntryRef | None, Opt("--entry", "Another entry's offers.", "E", values.entry)
    ] = None
    scar: Annotated[Scar | None, Opt("--scar", "If its harm is lethal.", "SCAR", read_scar)] = None
    die: Annotated[bool, Opt("--die", "Likewise.")] = False
    scatter: Annotated[bool, Opt("--scatter", "Likewise.")] = False
    lines: tuple[str, ...] = ()

    def resolve(self, context: Context) -> Self:
        entry = context.last() if self.entry == "last" else self.entry or _latest(context)
        if entry is None:
            raise RefusedError("You have no offers to take.", "`offers` lists everyone's.")
        made = self._made(context.state, entry)
        theirs = [n for n, o in enumerate(made.offers, 1) if context.player in (None, o.who)]
        if not theirs or any(n not in theirs for n in self.numbers if n <= len(made.offers)):
            raise NotAllowedError(
                "That offer is not for your PC.", "Its player or the MC takes it."
            )
        sure = [n for n in theirs if made.offers[n - 1].is_sure]
        numbers = self.numbers or tuple(n for n in sure if n not in made.taken) or tuple(sure[:1])
        if not numbers:
            raise RefusedError(f"None of the offers of #{entry} is sure.", _which(entry, made))
        chosen = self.but(entry=entry, numbers=numbers)
        chosen.decide(context.state, context.entry)
        lines = [line for n in numbers for line in made.offers[n - 1].lines]
        return chosen.but(lines=tuple(self._filled(lines, context)))

    def _filled(self, lines: list[str], context: Context) -> list[str]:
        blanks = {word for line in lines for word in line.split()} & {NAME, TEXT}
        if not blanks:
            if self.given:
                raise UsageError(
                    f"That offer needs no {values.quoted(self.given)}.", "Leave it out."
                )
            return lines
        if len(blanks) > 1:
            raise RefusedError("That needs both a name and a text.", "Log it by its own verb.")
        blank = blanks.pop()
        if not self.given:
            numbers = " ".join(map(str, self.numbers))
            what = "a name" if blank == NAME else "a few words"
            raise RefusedError(f"That offer needs {what}.", f"Try: take {numbers} {blank}")
        given = values.name(self.given)
        word = (
            f"@{context.find(given)}"
            if blank == NAME
            else '"{}"'.format(re.sub('["“”„]', "'", given))
        )
        return [" ".join(word if w == blank else w for w in line.split(" ")) for line in lines]

    def _made(self, state: State, entry: int) -> Offers:
        if made := state.offers.get(entry):
            return made
        raise RefusedError(
            f"Entry {entry} has no offers: it made none, or they have lapsed.",
            "They lapse when a session starts, or their entry is struck or amended. See: offers",
        )

    def decide(self, state: State, entry: int) -> list[Event]:
        assert isinstance(self.entry, int)
        made = self._made(state, self.entry)
        for number in self.numbers:
            if number > len(made.offers):
                raise RefusedError(
                    f"#{self.entry} has no offer {number}.", _which(self.entry, made)
                )
            if number in made.taken:
                raise RefusedError(
                    f"Offer {number} of #{self.entry} is already taken.", "`undo` reopens it."
                )
            if not is_open(made, number):
                picks = made.offers[number - 1].picks
                raise RefusedError(
                    f"Offer {number} is part of a choice of only {picks}.",
                    "Take fewer, or `undo` one.",
                )
            made = made._replace(taken=(*made.taken, number))
        return [OffersTaken(entry=self.entry, numbers=self.numbers)]

    def sequel(self, context: Context, events: Sequence[Event]) -> Plan:
        return {"": [Offer("", self.lines, None, None, is_sure=True, is_automatic=True)]}


def _latest(context: Context) -> int | None:
    """A player's offers may come from anyone's entry."""
    if context.player is None:
        return context.latest_offers()
    waiting = (
        entry
        for entry, made in context.state.offers.items()
        for number, offer in enumerate(made.offers, 1)
        if offer.who == context.player and is_open(made, number)
    )
    return max(waiting, default=None)


def _which(entry: int, made: Offers) -> str:
    left = [str(n) for n in range(1, len(made.offers) + 1) if is_open(made, n)]
    return f"Give its number: {either(left)}. See: offers" if left else "All are settled."
