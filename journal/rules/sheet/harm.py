"""Harm, healing and scars."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from journal.domain.command import (
    Amount,
    ChoiceDueError,
    Command,
    Context,
    Count,
    Explained,
    Text,
    active,
    active_pc,
    anyone,
    person,
)
from journal.domain.event import IF_ANY, Event, Teller, TrackEvent, unchanged
from journal.domain.follow_up import FollowUp, propose, reminder
from journal.domain.marks import Person, Quantity, Words
from journal.domain.state import Character, Injury, State
from journal.domain.terms import HARM_BOXES, SCARS, STAT_UNDER, TIERS, Scar, Tier
from journal.errors import RefusedError, UsageError
from journal.rules.cast.death import CharacterDied
from journal.rules.offers.effects import triggered
from journal.rules.sheet.modifiers import armor_of
from journal.text.matching import SMALL_WORDS, bare, quote
from journal.text.wording import aside, either

KILLS_A_MORTAL = 4
CARE: dict[Tier, str] = {
    "faint": "needs rest",
    "serious": "needs care, or it worsens",
    "critical": "is fatal without a hospital or magic",
}


def tier_of(harm: int) -> Tier | None:
    return next((tier for tier, boxes in TIERS.items() if harm in boxes), None)


def set_harm(character: Character, harm: int) -> None:
    character.harm = max(0, min(harm, HARM_BOXES) if character.is_pc else harm)
    still_marked = (i for i in character.injuries if TIERS[i.tier].start <= character.harm)
    character.injuries = tuple(still_marked)


class _Hit(TrackEvent):
    upcasters = (unchanged,)
    source: Annotated[Person | None, IF_ANY] = None  # who dealt it
    text: Words

    def wordless(self) -> Self:
        return self.but(source=None, text="")

    def _from(self, say: Teller) -> str:
        """The table's own words may already name the source."""
        name = say.name(self.source) if self.source else ""
        is_said = not (set(bare(name).split()) - SMALL_WORDS).isdisjoint(bare(self.text).split())
        return "" if is_said or not name else f" from {name}"


class HarmSuffered(_Hit):
    """A hit landed. `taken` is what armor left of it, or 0 if a scar took it."""

    kind = "harm_suffered"
    dealt: Quantity
    absorbed: Quantity
    taken: Quantity
    scar: Scar | None

    def change(self, character: Character, state: State) -> None:
        before = character.harm
        set_harm(character, before + self.taken)
        if self.taken and character.is_pc and character.id not in state.hurt:
            state.hurt += (character.id,)
        if self.text and self.taken and character.is_pc and (now := tier_of(character.harm)):
            entered = [t for t, boxes in TIERS.items() if before < boxes.start <= character.harm]
            character.injuries += tuple(Injury(t, self.text, state.entry) for t in entered or [now])

    def tell(self, say: Teller) -> str:
        name, text, harm = say.name(self.who), aside(self.text), f"harm{self._from(say)}"
        armor = f", {self.dealt} less {self.absorbed} for armor" if self.absorbed else ""
        if self.scar:
            return f"{name} ignores {self.dealt - self.absorbed} {harm}{armor}{text}"
        if not self.taken:
            return f"{name}'s armor stops {self.dealt} {harm}{text}"
        return f"{name} suffers {self.taken} {harm}{armor}{text}"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        character = anyone(say.state, self.who)
        if not self.taken:
            return
        if not character.is_pc:
            yield reminder(f"{character.name} has {character.harm} harm.")
            if self.taken >= KILLS_A_MORTAL:
                die = propose("die", who=self.who)
                yield reminder("4 harm at once kills a mortal human.", "If so: {0}", die)
        elif character.state == "active" and (tier := tier_of(character.harm)):
            care = f"{say.word(tier)} harm {CARE[tier]}."
            yield reminder(f"Harm {character.harm} of {HARM_BOXES}. {care}")
        for partner in map(say.name, character.bonds):
            yield reminder(f"{partner} senses {character.name}'s danger through their bond.")


class Stunned(_Hit):
    """S-harm put someone out of action for a while. It fills no box."""

    kind = "stunned"
    amount: Quantity

    def tell(self, say: Teller) -> str:
        harm = f"{self.amount} s-harm{self._from(say)}"
        return f"{say.name(self.who)} suffers {harm}{aside(self.text)}"


class Scattered(TrackEvent):
    """A full harm track scattered a PC who cannot die of it. They stay active."""

    kind, matters = "scattered", ("who",)  # the track stays full until they re-form
    told = "{who} scatters"


class Healed(TrackEvent):
    """Harm healed, from the worst box down."""

    kind, told = "healed", "{who} heals {amount} harm"
    amount: Quantity

    def change(self, character: Character, state: State) -> None:
        set_harm(character, character.harm - self.amount)

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        yield reminder(f"Harm is now {anyone(say.state, self.who).harm}.")


class ScarTaken(TrackEvent):
    """A PC marked a scar."""

    kind, matters = "scar_taken", ("who", "scar")
    scar: Scar

    def change(self, character: Character, state: State) -> None:
        character.scars = tuple(s for s in SCARS if s in character.scars or s == self.scar)

    def tell(self, say: Teller) -> str:
        stat = say.word(STAT_UNDER[self.scar])
        return f"{say.name(self.who)} takes a scar: {say.word(self.scar)}, -1 {stat}"


class ScarHealed(TrackEvent):
    """A scar healed, which gives its point back."""

    kind, told = "scar_healed", "{who} is no longer <scar>"
    scar: Scar

    def change(self, character: Character, state: State) -> None:
        character.scars = tuple(scar for scar in character.scars if scar != self.scar)


def free_scars(pc: Character) -> list[Scar]:
    return [scar for scar in SCARS if scar not in pc.scars]


def _take_scar(state: State, who: str, scar: Scar) -> Event:
    pc = active_pc(state, who, "take scars")
    if scar in pc.scars:
        free = free_scars(pc)
        all_marked = "All four scars are marked; one must heal first."
        hint = f"Choose {either(free)}." if free else all_marked
        raise RefusedError(f"{pc.name} is already {scar.title()}.", hint)
    return ScarTaken(who=pc.id, scar=scar)


def heal_scar(character: Character, scar: Scar) -> Event:
    if scar not in character.scars:
        raise RefusedError(
            f"{character.name} is not {scar.title()}.",
            f"Their scars: {either(character.scars, 'and')}.",
        )
    return ScarHealed(who=character.id, scar=scar)


class Harm(Command):
    """Log harm. Armor is taken off for you."""

    verb, asks = "harm", ("scar", "die", "scatter")
    who: Person
    amount: Amount
    text: Text = ""
    pierces: bool = False
    stuns: bool = False
    armor: Count | None = None
    scar: Scar | None = None
    die: bool = False
    scatter: bool = False
    source: Person | None = None
    may_scatter: bool = False

    def prepare(self, context: Context) -> Self:
        book = context.rulebook().book_of(anyone(context.state, self.who), context.state.edition)
        return self.but(may_scatter=bool(book and "scatter" in book.on))

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        victim, kinds = anyone(context.state, self.who), set(map(type, events))
        taken = vars(events[0]).get("taken")
        if self.scatter and not self.may_scatter:
            yield reminder(f"{victim.name}'s playbook does not scatter.")
        if self.scar and ScarTaken not in kinds:
            yield reminder("The armor stops all of it, so no scar is marked.")
        if Scattered in kinds:
            yield from triggered(context, "scatter", (victim, None))
        elif CharacterDied in kinds:
            yield from triggered(context, "death", (victim, None))
        elif taken and victim.id not in context.state.hurt:
            yield from triggered(context, "first_harm", (victim, None))
        if self.may_scatter and not self.scatter and taken and victim.harm + taken == HARM_BOXES:
            again = self.but(scatter=True).proposed()
            yield reminder("A full track may scatter them.", "If it does: undo, then: {0}", again)

    def check(self) -> None:
        if bool(self.scar) + self.die + self.scatter > 1:
            raise UsageError(
                "Scattering, a scar and death do not go together.", "The player chooses one."
            )
        if self.stuns and (self.scar or self.die):
            raise UsageError("S-harm neither scars nor kills.", "Leave one of them out.")

    def decide(self, state: State, entry: int) -> list[Event]:
        victim = active(state, self.who)
        source = self.source and anyone(state, self.source).id
        if self.stuns:
            return [Stunned(who=victim.id, amount=self.amount, text=self.text, source=source)]
        if self.die and not victim.is_pc:
            raise RefusedError(
                f"{victim.name} is an NPC, and dies only when the MC says so.",
                f"Log the harm without --die, then: die {quote(victim.name)}",
            )
        armor = 0 if self.pierces else armor_of(victim) if self.armor is None else self.armor
        absorbed = min(armor, self.amount)
        scar = self.scar if absorbed < self.amount else None
        taken = 0 if scar else self.amount - absorbed
        hit = HarmSuffered(
            who=victim.id,
            dealt=self.amount,
            absorbed=absorbed,
            taken=taken,
            scar=scar,
            text=self.text,
            source=source,
        )
        if scar:
            return [hit, _take_scar(state, victim.id, scar)]
        if self.scatter and victim.is_pc and taken and victim.harm + taken >= HARM_BOXES:
            return [hit, Scattered(who=victim.id)]
        if not victim.is_pc or victim.harm + taken <= HARM_BOXES:
            return [hit]
        if not self.die:
            raise self._lethal(victim, taken)
        return [hit, CharacterDied(who=victim.id)]

    def _lethal(self, pc: Character, taken: int) -> ChoiceDueError:
        free, answers = free_scars(pc), []
        for scar in free:
            text = f"Take a scar: {scar.title()} (-1 {STAT_UNDER[scar].title()})"
            answers.append(self.but(scar=scar).proposed(scar, text))
        if self.may_scatter:
            answers.append(self.but(scatter=True).proposed("scatter", "Scatter"))
        ends = "--scatter or --die" if self.may_scatter else "--die"
        return ChoiceDueError(
            f"{taken} harm would kill {pc.name}, who has {pc.harm} of {HARM_BOXES} marked.",
            f"The player chooses: add --scar {'|'.join(free)} to ignore the hit, or {ends}."
            if free
            else f"No --scar is left to take: add {ends}.",
            *answers,
            self.but(die=True).proposed("die", "Die"),
        )


class Heal(Explained):
    """Heal harm: 1, unless you say more or `all`. Or heal a scar."""

    verb = "heal"
    who: Person
    amount: Amount | None = None
    fully: bool = False
    scar: Scar | None = None

    def decide(self, state: State, entry: int) -> list[Event]:
        character = person(state, self.who)
        amount = character.harm if self.fully else self.amount or int(not self.scar)
        if not amount and not self.scar:
            raise RefusedError(f"{character.name} has no harm.", "For a scar: heal WHO --scar SCAR")
        events: list[Event] = [Healed(who=character.id, amount=amount)] if amount else []
        return [*events, heal_scar(character, self.scar)] if self.scar else events


class TakeScar(Explained):
    """Mark a scar with no hit logged. To turn a logged hit into a scar, use `amend`."""

    verb = "scar"
    who: Person
    scar: Scar

    def decide(self, state: State, entry: int) -> list[Event]:
        return [_take_scar(state, self.who, self.scar)]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        if anyone(context.state, self.who).harm:
            way = f"undo, then: amend N --scar {self.scar}"
            yield reminder("The harm stays.", f"For the scar to take hit N instead: {way}")
