"""Forward, ongoing and hold."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from journal.domain.command import (
    Amount,
    Command,
    Context,
    Explained,
    Name,
    Step,
    Text,
    active_pc,
    anyone,
)
from journal.domain.event import IF_ANY, Event, Teller, TrackEvent, unchanged
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import EntryNumber, Label, Person, Quantity, Words
from journal.domain.state import Character, Modifier, ModifierKind, State
from journal.domain.terms import TRAITS, UNTILS, Until, term
from journal.errors import RefusedError
from journal.text.matching import loose, quote
from journal.text.wording import aside, either

# Scopes that are no roll of a PC's.
ARMOR, FACTION_MOVES = "armor", "faction-moves"
ENDS = {"scene": "the scene ends", "session": "the session ends", "time": "time passes"}


def describe(modifier: Modifier, say: Teller) -> str:
    hold = modifier.kind == "hold"
    parts = [f"{modifier.amount} hold" if hold else f"{modifier.amount:+} {modifier.kind}"]
    if scope := modifier.scope:
        parts.append(f"for {say.word(scope) if scope in TRAITS and not hold else scope}")
    if modifier.when:
        condition = modifier.when.removeprefix("when ")
        parts.append(f'when "{condition}"')
    if modifier.until:
        parts.append(f"until {ENDS[modifier.until]}")
    return " ".join(parts) + aside(modifier.why)


def expire(state: State, *ends: Until) -> None:
    for character in state.characters.values():
        if character.modifiers:
            character.modifiers = tuple(m for m in character.modifiers if m.until not in ends)


def armor_of(character: Character) -> int:
    """What is worn, and what lasts for a while."""
    lent = sum(m.amount for m in character.modifiers if m.scope == ARMOR and m.kind == "ongoing")
    return max(0, character.armor + lent)


def fitting(pc: Character, scopes: Collection[str], conditions: Collection[str]) -> list[Modifier]:
    """The modifiers that apply to a roll with these loosely spelt stats, moves and conditions."""
    return [
        modifier
        for modifier in pc.modifiers
        if modifier.kind != "hold"
        and (modifier.scope is None or loose(modifier.scope) in scopes)
        and (modifier.when is None or loose(modifier.when) in conditions)
    ]


def matching(word: str, known: Iterable[str | None]) -> set[str]:
    """The pools or conditions that a word means: the exact one, or else those that contain it."""
    typed, options = loose(word), {loose(item) for item in known if item}
    return {typed} if typed in options else {item for item in options if typed in item}


class Granted(TrackEvent):
    """A modifier came into force."""

    modifier: ClassVar[ModifierKind]
    amount: Quantity
    scope: Label | None = None
    when: Label | None = None
    until: Until | None = None
    why: Words = ""

    def wordless(self) -> Self | None:
        is_named = self.when or (self.modifier == "hold" and self.scope)
        return None if is_named else self.but(why="")

    def _as_modifier(self, entry: int) -> Modifier:
        return Modifier(
            entry, self.modifier, self.amount, self.scope, self.when, self.until, self.why
        )

    def change(self, character: Character, state: State) -> None:
        last = max((m.place for m in character.modifiers if m.id == state.entry), default=0)
        character.modifiers += (self._as_modifier(state.entry)._replace(place=last + 1),)

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} takes {describe(self._as_modifier(0), say)}"


class ForwardGranted(Granted):
    """A PC took a modifier for the next roll that it fits."""

    kind, modifier = "forward_granted", "forward"


class OngoingGranted(Granted):
    """A PC took a modifier for every roll that it fits."""

    kind, modifier = "ongoing_granted", "ongoing"


class HoldGranted(Granted):
    """A PC took hold. `scope` is the name of the pool."""

    kind, modifier = "hold_granted", "hold"


class PenaltyImposed(Granted):
    """A forfeit left a PC with -1 on Status rolls in a Circle."""

    kind, modifier = "penalty_imposed", "penalty"


class Ended(TrackEvent):
    """A modifier went out of force."""

    upcasters = (unchanged,)
    granted: EntryNumber  # the entry that granted it
    place: Annotated[Quantity | None, IF_ANY] = None  # if that entry granted others of its kind

    @classmethod
    def of(cls, pc: Character, modifier: Modifier, **fields: Any) -> Self:
        alike = [m for m in pc.modifiers if (m.id, m.kind) == (modifier.id, modifier.kind)]
        place = modifier.place if len(alike) > 1 else None
        return cls(who=pc.id, granted=modifier.id, place=place, **fields)

    def change(self, character: Character, state: State) -> None:
        # An amendment may have made that entry grant another kind, which this does not end.
        ended = (self.granted, vars(self).get("what", "forward"))
        character.modifiers = tuple(
            m
            for m in character.modifiers
            if (m.id, m.kind) != ended or self.place not in (None, m.place)
        )


class ForwardUsed(Ended):
    """A roll used up a forward."""

    kind, quiet = "forward_used", True
    told = "{who} uses the forward from #{granted}"
    recounted = ""


class ModifierDropped(Ended):
    """A forward, ongoing or hold was ended by hand."""

    kind = "modifier_dropped"
    told = "{who} drops the {what} from #{granted}"
    recounted = "{who}'s {what} ends"
    what: ModifierKind


class HoldSpent(TrackEvent):
    """A PC spent hold from a pool."""

    kind, matters = "hold_spent", ("who", "pool")
    amount: Quantity
    pool: Label | None

    def wordless(self) -> Self | None:
        return None if self.pool else self

    def change(self, character: Character, state: State) -> None:
        owing, left = self.amount, {}
        # Points that would end soonest go first.
        grants = _pool(character, self.pool)
        for grant in sorted(grants, key=lambda m: (*UNTILS, None).index(m.until)):
            left[grant] = max(0, grant.amount - owing)
            owing -= grant.amount - left[grant]
        after = (m._replace(amount=left[m]) if m in left else m for m in character.modifiers)
        character.modifiers = tuple(m for m in after if m.amount)

    def tell(self, say: Teller) -> str:
        pool = f" for {self.pool}" if self.pool else ""
        return f"{say.name(self.who)} spends {self.amount} hold{pool}"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        left = sum(m.amount for m in _pool(anyone(say.state, self.who), self.pool))
        yield reminder(f"{left} left.")


def _pool(pc: Character, name: str | None) -> list[Modifier]:
    key = loose(name or "")
    return [m for m in pc.modifiers if m.kind == "hold" and loose(m.scope or "") == key]


def _scope(context: Context, word: str) -> str | None:
    """The stored form of a stat, Circle or move."""
    if term(word) in (*TRAITS, ARMOR, FACTION_MOVES, "size", "strength"):
        return term(word)
    labels = {loose(label): label for label in context.now.labels}
    key = labels.get(loose(word)) or context.rulebook().move_key(word)
    return key or next(iter(context.rulebook().find_faction_moves(word)), None)


class _Grant(Command):
    event: ClassVar[type[Granted]]
    who: Person
    amount: Step
    scope: Name | None = None
    when: Name | None = None
    until: Until | None = None
    why: Text = ""

    def prepare(self, context: Context) -> Self:
        scope = self.scope and _scope(context, self.scope)
        if self.scope and not scope:
            raise context.rulebook().unknown_move(
                self.scope, f"For anything else use: --when {quote(self.scope)}"
            )
        return self.but(scope=scope)

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = anyone(state, self.who)
        if not pc.power and (pc.sort or self.scope not in (ARMOR, FACTION_MOVES)):
            active_pc(state, self.who, f"take {self.verb}")
        limits = {"scope": self.scope, "when": self.when, "until": self.until, "why": self.why}
        return [self.event.model_validate({"who": pc.id, "amount": self.amount, **limits})]


class Forward(_Grant):
    """Give a modifier for the next roll that it fits."""

    verb, event = "forward", ForwardGranted


class Ongoing(_Grant):
    """Give a modifier for every roll that it fits, until it ends."""

    verb, event = "ongoing", OngoingGranted


class Hold(Command):
    """Give points to spend later."""

    verb = "hold"
    who: Person
    amount: Amount
    pool: Name | None = None
    until: Until | None = None
    why: Text = ""

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = active_pc(state, self.who, "take hold")
        held = HoldGranted(
            who=pc.id, amount=self.amount, scope=self.pool, until=self.until, why=self.why
        )
        return [held]


class Spend(Explained):
    """Spend hold: 1, unless you say more."""

    verb = "spend"
    who: Person
    amount: Amount = 1
    pool: Name | None = None

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = active_pc(state, self.who, "spend hold")
        pools = {loose(m.scope or ""): m.scope for m in pc.modifiers if m.kind == "hold"}
        if not pools:
            raise RefusedError(
                f"{pc.name} has no hold.", f"To give some: hold {quote(pc.name)} {self.amount}"
            )
        # A pool with no name can only be meant by leaving the name out.
        fits = matching(self.pool, pools) if self.pool else {""} if "" in pools else set(pools)
        if len(fits) != 1:
            named = [f"--for {quote(name)}" if name else "no --for" for name in pools.values()]
            raise RefusedError(f"Which of {pc.name}'s hold is meant?", f"Use {either(named)}.")
        pool = pools[fits.pop()]
        if (held := sum(m.amount for m in _pool(pc, pool))) < self.amount:
            raise RefusedError(
                f"{pc.name} has only {held} hold there.", f"Spend {held} or less, or give more."
            )
        return [HoldSpent(who=pc.id, amount=self.amount, pool=pool)]


class Drop(Explained):
    """End forward, ongoing or hold: all of that kind, or what fits --for and --when."""

    verb = "drop"
    who: Person
    what: Literal["forward", "ongoing", "hold"]
    scope: Name | None = None
    when: Name | None = None
    granted: EntryNumber | None = None  # the entry that granted it
    place: Quantity | None = None  # among what that entry granted

    def prepare(self, context: Context) -> Self:
        scope = self.scope and self.what != "hold" and _scope(context, self.scope)
        return self.but(scope=scope or self.scope)

    def decide(self, state: State, entry: int) -> list[Event]:
        pc = anyone(state, self.who)
        fits = [modifier for modifier in pc.modifiers if modifier.kind == self.what]
        if self.granted:
            fits = [m for m in fits if m.id == self.granted and self.place in (None, m.place)]
        if self.scope:
            scopes = matching(self.scope, (m.scope for m in fits))
            fits = [m for m in fits if loose(m.scope or "") in scopes]
        if self.when:
            conditions = matching(self.when, (m.when for m in fits))
            fits = [m for m in fits if loose(m.when or "") in conditions]
        if not fits:
            raise RefusedError(
                f"{pc.name} has no such {self.what}.", f"See what is live: sheet {quote(pc.name)}"
            )
        return [ModifierDropped.of(pc, m, what=self.what) for m in fits]
