"""The story as the players were told it: a second fold, over the entries that are no secret.

Nothing is taken out of this state, because no secret is ever put in. So a new event, field or
view keeps secrets with no code of its own.
"""

from collections.abc import Iterator, Sequence

from journal.domain.event import Event, KeptSecret
from journal.domain.folding import joined, parts, subjects_of
from journal.domain.ids import entry_of, id_of
from journal.domain.marks import PERSON, THING
from journal.domain.state import State
from journal.history.history import History, Origin
from journal.history.replay import Replay
from journal.history.slot import EntryVersion
from journal.rules.debts.events import DebtIncurred, DebtTransferred
from journal.rules.offers.taking import OffersMade


class Secrets:
    """What the players do not know of today. It decides for the past too."""

    def __init__(self, history: History, now: State, later: "Secrets | None" = None) -> None:
        """For a history that ends in the past, what is a secret `later` is one too."""
        self._out = {*now.revealed, *now.merged}
        # A secret that was struck or undone is still one, in the audit trail and in the past.
        self._unrevealed = history.secrets.keys() - self._out
        gone = self._unrevealed - now.characters.keys()
        self.hidden = frozenset({*now.secrets, *now.hidden_by, *gone})
        self._history, self._pcs = history, {pc.id: pc.pc_since for pc in now.pcs()}
        if later:
            self._out &= later._out
            self._unrevealed |= later._unrevealed
            self.hidden |= later.hidden

    def hides(self, event: Event) -> bool:
        return not self.hidden.isdisjoint(event.ids(PERSON, THING)) or self._was_secret(event)

    def _was_secret(self, event: Event) -> bool:
        """A secret amendment stays one after `undo` has made its entry public again."""
        secret = event.secret_id()
        return secret is not None and secret not in self._out

    def hides_part(self, part: Sequence[Event]) -> bool:
        if not self.hidden.isdisjoint(subjects_of(part)) or self._was_secret(part[0]):
            return True
        return any(type(event) is KeptSecret and self._was_secret(event) for event in part)

    def is_kept(self, slot: int) -> bool:
        """Whether the entry is itself a secret, in all the versions that it has had."""
        return id_of(slot) in self._unrevealed

    def told(self, slot: int, events: Sequence[Event]) -> Sequence[Event]:
        is_kept = self.is_kept(slot)
        if not is_kept and all(map(self._is_clear, events)):  # as nearly all are
            return events
        some = parts(events)
        if len(some) == 1 and not is_kept and not self.hides_part(events):
            return [events[0], *(event for event in events[1:] if not self.hides(event))]
        is_hidden = [is_kept or self.hides_part(part) for part in some]
        told = (
            self.overheard(part, slot) if hides else [e for e in part if not self.hides(e)]
            for part, hides in zip(some, is_hidden, strict=True)
        )
        # An entry's offers are numbered together, so they are hidden together.
        return joined(
            [e for e in part if type(e) is not OffersMade] if any(is_hidden) else part
            for part in told
        )

    def _is_clear(self, event: Event) -> bool:
        """Whether it has nothing to do with any secret."""
        return not (
            event.secret_id() or event.rests_on() in self.hidden
        ) and self.hidden.isdisjoint(event.ids(PERSON, THING))

    def overheard(self, part: Sequence[Event], slot: int | None) -> list[Event]:
        """What shows even of a secret: a PC's own tracks, and a Debt that someone secret hands
        on."""
        kinds = list(map(type, part))
        own = kinds.index(KeptSecret) if KeptSecret in kinds else 0
        heard: list[Event | None] = []
        for place, event in enumerate(part):
            if self._was_a_pc(event.track_of(), slot):
                heard.append(event.wordless() if place < own or self.hides(event) else event)
            elif type(event) is DebtTransferred and event.creditor in self.hidden and place >= own:
                debt = {"id": event.debt, "debtor": event.debtor, "reason": event.reason}
                heard.append(DebtIncurred(**debt, secret=False, creditor=event.to))
        return [event for event in heard if event and not self.hides(event)]

    def _was_a_pc(self, who: str | None, slot: int | None) -> bool:
        """At that entry, or with none, now. What befell an NPC in secret stays a secret."""
        if who not in self._pcs:
            return False
        since, position = self._pcs[who], self._history.position
        return not (since and slot) or position(slot) >= position(since)


class ToldStory(Replay):
    def __init__(self, history: History, secrets: Secrets) -> None:
        super().__init__(history)
        self._secrets = secrets

    def keep(self, secrets: Secrets) -> None:
        """A secret that is made or revealed changes what was told, from its own entry on."""
        if secrets is self._secrets:
            return
        if slots := set(map(entry_of, secrets.hidden ^ self._secrets.hidden)):
            is_far = any(map(self.history.lies_before_origin, slots))
            self.forget_from(0 if is_far else min(map(self.history.position, slots)))
        self._secrets = secrets

    def known(self, slot: int, events: Sequence[Event]) -> Sequence[Event]:
        return self._secrets.told(slot, events) if events else events

    def live(self, start: int = 0, stop: int | None = None) -> Iterator[EntryVersion]:
        for version in self.history.live(start, stop):
            events = self._secrets.told(version.slot, version.events)
            if events is version.events:
                yield version
            elif events:
                yield version._replace(events=tuple(events))

    def _origin_before(self, position: int) -> tuple[int, State]:
        origin = self.history.origin_before(position)
        while origin.position and is_outdated(origin, self._secrets, self.history):
            origin = self.history.origin_before(origin.position - 1)
        return origin.position, origin.told or origin.state


def is_outdated(origin: Origin, secrets: Secrets, history: History) -> bool:
    """Whether the players have since come to know more, or less, of what lies before it."""
    slots = map(entry_of, secrets.hidden ^ origin.hidden)
    return any(slot < origin.first or history.lies_before_origin(slot) for slot in slots)
