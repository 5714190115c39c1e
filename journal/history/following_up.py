"""Carrying out what follows from an entry: checking its offers, and logging the automatic ones."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from journal.domain.catalog import Catalog
from journal.domain.command import ChoiceDueError, Command, Context, anyone, prepared
from journal.domain.event import Event
from journal.domain.folding import fold
from journal.domain.follow_up import HOUSE_LINE, FollowUp, Proposal, reminder
from journal.domain.remarks import events_of
from journal.domain.several import Several
from journal.domain.state import State
from journal.errors import NotAllowedError, RefusedError, UsageError
from journal.history.consent import others_changed
from journal.rules.offers.costs import cost_to
from journal.rules.offers.effects import with_a_reason
from journal.rules.offers.taking import ANSWERS, OffersMade, Take
from journal.rules.rolls.events import band_of
from journal.rules.rolls.rolling import Rolling
from journal.rules.story.sessions import Scene, Session

# Turns a line of a table's house rules into its command.
LineReader = Callable[[str, Context], Proposal]

_DEEPEST = 3  # a house rule could make an effect its own cause
_AFTER_THE_ENTRY = ("revive", "honor", "forfeit")  # they fit only once their entry is logged
_INNER_CHOICES = 100  # keeps the choices of what follows apart from the entry's own


class Followed(NamedTuple):
    events: list[Event]
    reminders: list[FollowUp]


class FollowingUp(NamedTuple):
    catalog: Catalog
    context: Context
    author: str
    read: LineReader

    def of(self, command: Command, own: Sequence[Event], *, offering: bool) -> Followed:
        """Without `offering`, as in a correction, there is only what follows by itself."""
        if others := self._others(own, ()):
            name = anyone(self.context.state, others[0]).name
            raise NotAllowedError(
                f"That would change {name}'s sheet.", "Their own player or the MC can log it."
            )
        if isinstance(command, Take):
            return Followed(self._take(command, own, offering), [])
        follow_ups, band = list(command.follow_ups(self.context, own)), band_of(own)
        reminders = [one for one in follow_ups if not one.is_offer and one.band in ("", band)]
        reminders += self._faulty_house_lines(follow_ups, band)
        followed = self.settle(own, list(self._offers(follow_ups)), offering=offering)
        return Followed(followed.events, reminders + followed.reminders)

    def settle(
        self, own: Sequence[Event], offers: Sequence[FollowUp], *, offering: bool = True
    ) -> Followed:
        """Log the automatic offers, for the way that the roll came out."""
        band, events, reminders, kept = band_of(own), [], [], []
        state: State | None = None
        for offer in offers:
            if offer.is_automatic and offer.band == band:
                trial = state.copy() if state else self._after(own)
                try:
                    followed, more = self._log(trial, offer.commands, {})
                except ChoiceDueError:
                    offer = offer.but(is_automatic=False)
                except (RefusedError, UsageError) as refusal:
                    reminders.append(reminder(f"Not logged: {refusal.message}"))
                    continue
                else:
                    state = trial
                    events += followed
                    kept += [one.but(band=band) for one in more]
            kept.append(offer)
        kept = [offer for offer in kept if offering or offer.is_automatic]
        return Followed([self._made(band, kept), *events] if kept else [], reminders)

    def _take(self, take: Take, own: Sequence[Event], offering: bool) -> list[Event]:
        made = self.context.state.offers.get(take.entry)
        taken = [set(made.offers[number - 1].agreed) for number in take.numbers] if made else []
        agreed = sorted(set.intersection(*taken)) if taken else []
        try:
            events, offers = self._log(self._after(own), take.commands, take.answers(), agreed)
        except ChoiceDueError as due:
            raise due.inside(
                lambda answer: take.but(**{f: v for f, v in answer.data.items() if f in ANSWERS})
            ) from None
        return [self._made("", offers if offering else []), *events]

    def _others(self, events: Sequence[Event], agreed: Sequence[str]) -> list[str]:
        """If a player is logging, the PCs whom these events would change without their leave."""
        if not (player := self.context.player):
            return []
        state, entry = self.context.state, self.context.entry
        return sorted(others_changed(state, entry, events, {player, *agreed}))

    def _others_asked(self, command: Command, agreed: Sequence[str]) -> list[str]:
        if not self.context.player:
            return []
        try:
            return self._others(command.decide(self.context.state, self.context.entry), agreed)
        except ChoiceDueError as due:  # such as a lethal hit, where the choice is the victim's
            return self._others_asked(self.catalog.load(due.follow_up.answers[0]), agreed)

    def _made(self, band: str, offers: Sequence[FollowUp]) -> Event:
        ordered = tuple(sorted(offers, key=lambda offer: not offer.is_sure))
        return OffersMade(author=self.author, band=band, offers=ordered)

    def _after(self, own: Sequence[Event]) -> State:
        state = self.context.state.copy()
        fold(state, self.context.entry, own)
        return state

    def _offers(self, follow_ups: Iterable[FollowUp]) -> Iterator[FollowUp]:
        """Each offer, with only the commands that the rules would take."""
        works: list[Proposal] = []  # most are the same for several outcomes
        for offer in (one for one in follow_ups if one.is_offer):
            commands = []
            for command in offer.commands:
                with suppress(RefusedError, UsageError):
                    command = self._as_data(command)
                    if command not in works and not self._is_tried_later(command, offer):
                        self._try(command)
                        works.append(command)
                    commands.append(command)
            if commands:
                yield self._addressed(offer.but(commands=tuple(commands)))

    def _faulty_house_lines(self, follow_ups: Iterable[FollowUp], band: str) -> Iterator[FollowUp]:
        """They are not offered, and the table should hear why."""
        offers = (one for one in follow_ups if one.is_offer and one.band in ("", band))
        for command in (command for offer in offers for command in offer.commands):
            if command.verb == HOUSE_LINE and not command.needs:
                try:
                    self._load(self._as_data(command))
                except UsageError as fault:
                    yield reminder("", f"A house rule's line was not offered. {fault.message}")
                except RefusedError:
                    continue  # it is sound, and does not apply just now

    def _as_data(self, command: Proposal) -> Proposal:
        if command.verb != HOUSE_LINE:
            return command
        try:
            read = self.read(command.data["line"], self.context).but(text=command.text)
        except (RefusedError, UsageError):
            if command.needs:  # the line makes sense only with its blank filled in
                return command
            raise
        return with_a_reason(read, command.data.get("reason", ""))

    def _is_tried_later(self, command: Proposal, offer: FollowUp) -> bool:
        is_joining = offer.who is not None and offer.who not in self.context.state.characters
        # A price that cannot be paid is not dropped, so that the receipt says why.
        is_a_price = offer.is_automatic and len(offer.commands) == 1 and command.verb == "spend"
        return bool(command.needs) or command.verb in _AFTER_THE_ENTRY or is_joining or is_a_price

    def _try(self, proposal: Proposal) -> None:
        with suppress(ChoiceDueError):
            command = prepared(self._load(proposal), self.context)
            command.decide(self.context.state, self.context.entry)

    def _addressed(self, offer: FollowUp) -> FollowUp:
        """To the PC whom it costs; and logged at once, if that is the table's way."""
        state = self.context.state
        for command in offer.commands:
            payer = cost_to(command, self.catalog, state)
            if payer and payer.id != offer.who and (offer.who or payer.id == offer.other):
                return offer.but(who=offer.who and payer.id, is_automatic=False)
        if (owner := state.character(offer.who or "")) and not owner.is_pc:
            offer = offer.but(who=None)
        is_auto = state.options.get("offers") == "auto" and self.context.player in (None, offer.who)
        is_sure = offer.is_sure and not offer.is_aside
        return offer.but(is_automatic=True) if is_auto and is_sure else offer

    def _load(self, proposal: Proposal) -> Command:
        command = self.catalog.load(proposal)
        if isinstance(command, Rolling | Take | Session | Scene | Several):
            raise UsageError(f"`{command.verb}` cannot be an effect.", "Mend the house rule.")
        return command

    def _log(
        self,
        state: State,
        proposals: Sequence[Proposal],
        answers: Mapping[str, Any],
        agreed: Sequence[str] = (),
        depth: int = 0,
    ) -> tuple[list[Event], list[FollowUp]]:
        """Fold these commands into the state. Gives their events, and the offers that they make.
        In a player's entry, what would change another PC is offered to that PC instead."""
        context = self.context._replace(state=state, now=state)
        here = self._replace(context=context)
        events: list[Event] = []
        offers: list[FollowUp] = []
        passed_on: dict[str, list[Proposal]] = {}
        for proposal in map(here._as_data, proposals):
            command = self._load(proposal)
            command = command.but(**{f: v for f, v in answers.items() if f in command.asks})
            command = prepared(command, context)
            if others := here._others_asked(command, agreed):
                passed_on.setdefault(others[0], []).append(proposal)
                continue
            decided = events_of(command, state, context.entry)
            follow_ups = command.follow_ups(context, decided) if depth < _DEEPEST else ()
            further = list(here._offers(follow_ups))
            fold(state, context.entry, decided)
            events += decided
            for offer in further:
                if offer.is_automatic:
                    more, later = self._log(state, offer.commands, {}, (), depth + 1)
                    events, offers = events + more, offers + later
                else:
                    offers.append(offer.but(choice=offer.choice and offer.choice + _INNER_CHOICES))
        agreed = tuple(filter(None, (*agreed, context.player)))
        theirs = [
            FollowUp(commands=tuple(commands), who=pc, is_offer=True, agreed=agreed)
            for pc, commands in passed_on.items()
        ]
        return events, theirs + offers
