"""Carrying out what follows from an entry: checking its offers, and logging the automatic ones."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from journal.domain.catalog import Catalog
from journal.domain.command import ChoiceDueError, Command, Context, Plan
from journal.domain.event import Event, Teller, fold
from journal.domain.lexicon import CampaignLexicon
from journal.domain.state import Offer, State
from journal.errors import RefusedError, UsageError
from journal.language.parser import parse
from journal.rules.offers.effects import NAME, TEXT
from journal.rules.offers.taking import OffersMade, Take, named
from journal.rules.rolls.rolling import Rolling, band_of

_DEEPEST = 3  # a house rule could make an effect its own cause


class Sequel(NamedTuple):
    events: list[Event]
    notices: list[str]


class Follower(NamedTuple):
    catalog: Catalog
    context: Context
    author: str

    def follow(self, command: Command, own: Sequence[Event], *, offering: bool) -> Sequel:
        """Without `offering`, as in a correction, there is only what follows by itself."""
        plan = command.sequel(self.context, own)
        if not any(plan.values()):
            return Sequel([], [])
        band = band_of(own)
        notes = [o.text for o in plan.get(band, ()) if not o.lines]
        if isinstance(command, Take):
            answers = {
                field: v for field in ("scar", "die", "scatter") if (v := getattr(command, field))
            }
            state = self._after(own)
            events, offers = self._run(state, command.lines, answers, 0)
            sequel = Sequel([*self._made("", {"": offers * offering}), *events], [])
        else:
            works: dict[str, bool] = {}
            plan = {band: list(self._sound(offers, works)) for band, offers in plan.items()}
            sequel = self.settle(own, plan, offering=offering)
        say = Teller(self.context.state)
        return Sequel(sequel.events, [named(note, say.typed) for note in notes] + sequel.notices)

    def settle(self, own: Sequence[Event], plan: Plan, *, offering: bool = True) -> Sequel:
        """Log the plan's automatic offers, for the way that the roll came out."""
        band, events, notices, now = band_of(own), [], [], []
        state: State | None = None
        for offer in plan.get(band, ()):
            if offer.is_automatic:
                state = state or self._after(own)
                try:
                    trial = state.copy()
                    followed, more = self._run(trial, offer.lines, {}, 0)
                except ChoiceDueError:
                    offer = offer._replace(is_automatic=False)
                except (RefusedError, UsageError) as refusal:
                    notices.append(f"Not logged: {refusal.message}")
                    continue
                else:
                    state = trial
                    events += followed
                    now += more
            now.append(offer)
        plan = {
            b: [o for o in offers if offering or o.is_automatic]
            for b, offers in (plan | {band: now}).items()
        }
        return Sequel([*self._made(band, plan), *events] if any(plan.values()) else [], notices)

    def _made(self, band: str, plan: Plan) -> list[Event]:
        ordered = {
            b: tuple(sorted(some, key=lambda o: not o.is_sure)) for b, some in plan.items() if some
        }
        return [OffersMade(author=self.author, band=band, plan=ordered)]

    def _after(self, own: Sequence[Event]) -> State:
        state = self.context.state.copy()
        fold(state, self.context.entry, own)
        return state

    def _sound(self, offers: Sequence[Offer], works: dict[str, bool]) -> Iterator[Offer]:
        """Each offer, with only the commands that the rules would take."""
        is_auto = self.context.state.options.get("offers") == "auto"
        for offer in offers:
            if not offer.text:  # it is no offer, but part of the command
                yield offer
                continue
            *texts, given = offer.text.split("\n")
            for line in offer.lines:
                if line not in works:
                    works[line] = self._works(line)
            # One that follows by itself says why it could not.
            is_price = (
                offer.is_automatic and len(offer.lines) == 1 and offer.lines[0].startswith("spend")
            )
            kept = [
                (t, line)
                for t, line in zip(texts, offer.lines, strict=False)
                if works[line] or is_price
            ]
            if kept:
                at_once = (
                    is_auto
                    and offer.is_sure
                    and self.context.player in (None, offer.who)
                    and not (offer.costs_other and offer.who == offer.other)
                )
                yield offer._replace(
                    text="\n".join([*(text for text, _ in kept), given]),
                    lines=tuple(line for _, line in kept),
                    is_automatic=offer.is_automatic or at_once,
                )

    def _works(self, line: str) -> bool:
        if not {NAME, TEXT}.isdisjoint(line.split()) or line.startswith(
            ("revive", "honor", "forfeit")
        ):
            return True  # it waits on a name, or on this very entry
        try:
            command, context = self._resolved(self.context.state, line)
            command.decide(context.state, context.entry)
        except (RefusedError, UsageError) as refusal:
            return isinstance(refusal, ChoiceDueError)
        return True

    def _resolved(self, state: State, line: str) -> tuple[Command, Context]:
        context = self.context._replace(state=state, now=state)
        verb = parse(line, self.catalog, CampaignLexicon(lambda: state, context.rulebook)).verb
        if (
            not isinstance(verb, Command)
            or isinstance(verb, Rolling | Take)
            or verb.verb in ("session", "scene")
        ):
            raise UsageError(f"`{verb.verb}` cannot be an effect.", "Mend the house rule.")
        return verb.resolve(context), context

    def _run(
        self, state: State, lines: Sequence[str], answers: Mapping[str, Any], depth: int
    ) -> tuple[list[Event], list[Offer]]:
        """Fold these lines into the state. Gives their events, and the offers that they make."""
        events: list[Event] = []
        offers: list[Offer] = []
        for line in lines:
            command, context = self._resolved(state, line)
            command = command.but(**{k: v for k, v in answers.items() if k in command.fields()})
            decided = [*command.decide(state, context.entry), *command.postscript()]
            plan = command.sequel(context, decided) if depth < _DEEPEST else {}
            further = list(self._replace(context=context)._sound(plan.get("", ()), {}))
            fold(state, context.entry, decided)
            events += decided
            for offer in further:
                if offer.is_automatic:
                    more, later = self._run(state, offer.lines, {}, depth + 1)
                    events, offers = events + more, offers + later
                else:
                    offers.append(offer._replace(choice=offer.choice and offer.choice + 100))
        return events, offers
