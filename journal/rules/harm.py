"""Harm, healing and scars."""

from collections.abc import Iterator
from typing import Annotated, Any

from journal.domain.command import (
    ChoiceDueError,
    Command,
    Text,
    Who,
    active,
    active_pc,
    anyone,
)
from journal.domain.event import Event, SheetEvent, Teller, aside
from journal.domain.marks import Words
from journal.domain.state import Character, Injury, State
from journal.domain.terms import HARM_BOXES, SCARS, STAT_UNDER, TIERS, Scar, Tier, read_scar
from journal.errors import RefusedError, UsageError, either
from journal.language import values
from journal.language.syntax import Arg, Opt
from journal.language.words import quote
from journal.rules.death import CharacterDied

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
    character.injuries = tuple(
        i for i in character.injuries if TIERS[i.tier].start <= character.harm
    )


class HarmSuffered(SheetEvent):
    """A hit landed. `taken` is what armor left of it, or 0 if a scar took it."""

    kind = "harm_suffered"
    dealt: int
    absorbed: int
    taken: int
    scar: Scar | None
    text: Words

    def change(self, character: Character, state: State) -> None:
        before = character.harm
        set_harm(character, before + self.taken)
        if self.text and self.taken and character.is_pc and (now := tier_of(character.harm)):
            entered = [
                tier for tier, boxes in TIERS.items() if before < boxes.start <= character.harm
            ]
            character.injuries += tuple(Injury(tier, self.text) for tier in entered or [now])

    def tell(self, say: Teller) -> str:
        name, text = say.name(self.who), aside(self.text)
        armor = f", {self.dealt} less {self.absorbed} for armor" if self.absorbed else ""
        if self.scar:
            return f"{name} ignores {self.dealt - self.absorbed} harm{armor}{text}"
        if not self.taken:
            return f"{name}'s armor stops {self.dealt} harm{text}"
        return f"{name} suffers {self.taken} harm{armor}{text}"

    def notices(self, say: Teller) -> Iterator[str]:
        character = anyone(say.state, self.who)
        if not self.taken:
            return
        if not character.is_pc:
            yield f"{character.name} has {character.harm} harm."
            if self.taken >= KILLS_A_MORTAL:
                yield f"4 harm at once kills a mortal human. If so: die {say.typed(self.who)}"
        elif character.state == "active" and (tier := tier_of(character.harm)):
            yield f"Harm {character.harm} of {HARM_BOXES}. {say.word(tier)} harm {CARE[tier]}."
        for partner in character.bonds:
            yield f"{say.name(partner)} senses {character.name}'s danger through their bond."


class Healed(SheetEvent):
    """Harm healed, from the worst box down."""

    kind = "healed"
    amount: int

    def change(self, character: Character, state: State) -> None:
        set_harm(character, character.harm - self.amount)

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} heals {self.amount} harm"

    def notices(self, say: Teller) -> Iterator[str]:
        yield f"Harm is now {anyone(say.state, self.who).harm}."


class ScarTaken(SheetEvent):
    """A PC marked a scar."""

    kind, matters = "scar_taken", ("who", "scar")
    scar: Scar

    def change(self, character: Character, state: State) -> None:
        character.scars = tuple(s for s in SCARS if s in character.scars or s == self.scar)

    def tell(self, say: Teller) -> str:
        stat = say.word(STAT_UNDER[self.scar])
        return f"{say.name(self.who)} takes a scar: {say.word(self.scar)}, -1 {stat}"


class ScarHealed(SheetEvent):
    """A scar healed, which gives its point back."""

    kind = "scar_healed"
    scar: Scar

    def change(self, character: Character, state: State) -> None:
        character.scars = tuple(scar for scar in character.scars if scar != self.scar)

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} is no longer {say.word(self.scar)}"


def _free_scars(pc: Character) -> list[Scar]:
    return [scar for scar in SCARS if scar not in pc.scars]


def _take_scar(state: State, who: str, scar: Scar) -> Event:
    pc = active_pc(state, who, "take scars")
    if scar in pc.scars:
        free = _free_scars(pc)
        raise RefusedError(
            f"{pc.name} is already {scar.title()}.",
            f"Choose {either(free)}."
            if free
            else "All four scars are marked; one must heal first.",
        )
    return ScarTaken(who=pc.id, scar=scar)


def heal_scar(character: Character, scar: Scar) -> Event:
    if scar not in character.scars:
        raise RefusedError(
            f"{character.name} is not {scar.title()}.",
            f"Their scars: {either(character.scars, 'and')}.",
        )
    return ScarHealed(who=character.id, scar=scar)


class Harm(Command):
    """Log a hit. Armor is taken off for you.

    As a scale, 1 is a beating, 2 a gunshot, 3 a sword or a point-blank shot, and 4 a grenade.
    A hit that does not fit on a PC's track needs the player's choice: --scar or --die.
    """

    verb, example = "harm", "harm Ada 2 shot in the shoulder"
    who: Who
    amount: Annotated[int, Arg("N", values.amount)]
    text: Text = ""
    pierces: Annotated[bool, Opt("--ap", "The hit pierces armor.")] = False
    armor: Annotated[
        int | None,
        Opt("--armor", "Armor for this hit, in place of what is worn.", "N", values.count),
    ] = None
    scar: Annotated[
        Scar | None, Opt("--scar", "Ignore the whole hit by marking this scar.", "SCAR", read_scar)
    ] = None
    die: Annotated[bool, Opt("--die", "If the hit is lethal, the PC dies.")] = False

    def check(self) -> None:
        if self.scar and self.die:
            raise UsageError("--scar and --die do not go together.", "The player chooses one.")

    def decide(self, state: State, entry: int) -> list[Event]:
        victim = active(state, self.who)
        if self.die and not victim.is_pc:
            raise RefusedError(
                f"{victim.name} is an NPC, and dies only when the MC says so.",
                f"Log the harm without --die, then: die {quote(victim.name)}",
            )
        armor = 0 if self.pierces else victim.armor if self.armor is None else self.armor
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
        )
        if scar:
            return [hit, _take_scar(state, victim.id, scar)]
        if not victim.is_pc or victim.harm + taken <= HARM_BOXES:
            return [hit]
        if not self.die:
            raise _lethal(victim, taken)
        return [hit, CharacterDied(who=victim.id)]


def _lethal(pc: Character, taken: int) -> ChoiceDueError:
    free = _free_scars(pc)
    answers: dict[str, dict[str, Any]] = {scar: {"scar": scar} for scar in free}
    return ChoiceDueError(
        f"{taken} harm would kill {pc.name}, who has {pc.harm} of {HARM_BOXES} marked.",
        f"The player chooses: add --scar {'|'.join(free)} to ignore the hit, or --die."
        if free
        else "No --scar is left to take: add --die.",
        answers | {"die": {"die": True}},
    )


class Heal(Command):
    """Heal harm, or a scar.

    With care and rest a box heals every few days, and a Critical box in about a week.
    """

    verb, example = "heal", "heal Ada 1"
    who: Who
    amount: Annotated[int | None, Arg("N", values.amount)] = None
    scar: Annotated[Scar | None, Opt("--scar", "Heal this scar.", "SCAR", read_scar)] = None

    def check(self) -> None:
        if not self.amount and not self.scar:
            raise UsageError(
                "heal needs N or --scar.", "Try: heal WHO 1, or heal WHO --scar broken"
            )

    def decide(self, state: State, entry: int) -> list[Event]:
        character = anyone(state, self.who)
        events: list[Event] = [Healed(who=character.id, amount=self.amount)] if self.amount else []
        return [*events, heal_scar(character, self.scar)] if self.scar else events


class TakeScar(Command):
    """Mark a scar with no hit logged. To turn a logged hit into a scar, use `amend`."""

    verb, example = "scar", "scar Ada broken"
    who: Who
    scar: Annotated[Scar, Arg("SCAR", read_scar)]

    def decide(self, state: State, entry: int) -> list[Event]:
        return [_take_scar(state, self.who, self.scar)]
