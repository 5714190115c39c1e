"""Harm, healing and scars."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

from journal.domain.command import (
    Actor,
    ChoiceDueError,
    Command,
    Context,
    Plan,
    Text,
    Who,
    active,
    active_pc,
    anyone,
    person,
)
from journal.domain.event import Event, SheetEvent, Teller, aside
from journal.domain.marks import Words
from journal.domain.remarks import Explained
from journal.domain.state import Character, Injury, State
from journal.domain.terms import HARM_BOXES, SCARS, STAT_UNDER, TIERS, Scar, Tier, read_scar
from journal.errors import RefusedError, UsageError, either
from journal.language.syntax import Arg, Fields, Opt, Phrase
from journal.rules.cast.death import CharacterDied
from journal.rules.offers.effects import triggered
from journal.rules.sheet.modifiers import armor_of
from journal.text import values
from journal.text.matching import quote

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
        if self.taken and character.is_pc and character.id not in state.hurt:
            state.hurt += (character.id,)
        if self.text and self.taken and character.is_pc and (now := tier_of(character.harm)):
            entered = [
                tier for tier, boxes in TIERS.items() if before < boxes.start <= character.harm
            ]
            character.injuries += tuple(
                Injury(tier, self.text, state.entry) for tier in entered or [now]
            )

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


class Stunned(SheetEvent):
    """S-harm put someone out of action for a while. It fills no box."""

    kind = "stunned"
    amount: int
    text: Words

    def change(self, character: Character, state: State) -> None:
        """Nothing on the sheet."""

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} suffers {self.amount} s-harm{aside(self.text)}"


class Scattered(SheetEvent):
    """A full harm track scattered a PC who cannot die of it. They stay active."""

    kind, matters = "scattered", ("who",)

    def change(self, character: Character, state: State) -> None:
        """The track stays full until they re-form."""

    def tell(self, say: Teller) -> str:
        return f"{say.name(self.who)} scatters"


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
    player_is = "who"
    also, says = ("hurt", "damage"), ("harm", "damage")
    who: Who
    amount: Annotated[
        int,
        Arg("N", values.amount),
        Phrase("_-harm|_harm"),
        Phrase("for _"),
        Phrase("_ap|_-ap", lambda word: Fields(amount=values.amount(word), pierces=True)),
    ]
    text: Text = ""
    pierces: Annotated[
        bool,
        Opt("--ap", "The hit pierces armor."),
        Phrase("harm? ap|a.p|a/p|armor-piercing|armour-piercing", after="amount"),
        Phrase("harm? armor|armour piercing", after="amount"),
    ] = False
    stuns: Annotated[
        bool, Opt("--stun", "It is s-harm, which fills no box."), Phrase("s-harm", after="amount")
    ] = False
    armor: Annotated[
        int | None,
        Opt("--armor", "Armor for this hit, in place of what is worn.", "N", values.count),
    ] = None
    scar: Annotated[
        Scar | None, Opt("--scar", "Ignore the whole hit by marking this scar.", "SCAR", read_scar)
    ] = None
    die: Annotated[bool, Opt("--die", "If the hit is lethal, the PC dies.")] = False
    scatter: Annotated[bool, Opt("--scatter", "If the hit fills the track, the PC scatters.")] = (
        False
    )
    may_scatter: bool = False

    def resolve(self, context: Context) -> Self:
        named = super().resolve(context)
        book = context.rulebook().book(anyone(context.state, named.who).playbook)
        return named.but(
            may_scatter=bool(book and "scatter" in book.on and context.state.edition == 2)
        )

    def sequel(self, context: Context, events: Sequence[Event]) -> Plan:
        victim, last = anyone(context.state, self.who), events[-1]
        if isinstance(last, Scattered | CharacterDied):
            return {
                "": triggered(
                    context, "scatter" if isinstance(last, Scattered) else "death", (victim, None)
                )
            }
        is_first = vars(events[0]).get("taken") and victim.id not in context.state.hurt
        return {"": triggered(context, "first_harm", (victim, None))} if is_first else {}

    def check(self) -> None:
        if bool(self.scar) + self.die + self.scatter > 1:
            raise UsageError(
                "--scatter, --scar and --die do not go together.", "The player chooses one."
            )
        if self.stuns and (self.scar or self.die):
            raise UsageError("S-harm neither scars nor kills.", "Leave one of them out.")

    def notices(self, context: Context) -> list[str]:
        if self.scatter and not self.may_scatter:
            return [f"{anyone(context.state, self.who).name}'s playbook does not scatter."]
        if self.pierces or not re.search(r"\b(ap|armou?r.piercing)\b", self.text, re.IGNORECASE):
            return []
        return ["Armor was counted. If it pierces: undo, and put ap straight after the amount."]

    def decide(self, state: State, entry: int) -> list[Event]:
        victim = active(state, self.who)
        if self.stuns:
            return [Stunned(who=victim.id, amount=self.amount, text=self.text)]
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
        )
        if scar:
            return [hit, _take_scar(state, victim.id, scar)]
        if self.scatter and victim.is_pc and taken and victim.harm + taken >= HARM_BOXES:
            return [hit, Scattered(who=victim.id)]
        if not victim.is_pc or victim.harm + taken <= HARM_BOXES:
            return [hit]
        if not self.die:
            raise _lethal(victim, taken, self.may_scatter)
        return [hit, CharacterDied(who=victim.id)]


def _lethal(pc: Character, taken: int, may_scatter: bool) -> ChoiceDueError:
    free = _free_scars(pc)
    answers: dict[str, dict[str, Any]] = {scar: {"scar": scar} for scar in free}
    answers |= {"scatter": {"scatter": True}} if may_scatter else {}
    ends = "--scatter or --die" if may_scatter else "--die"
    return ChoiceDueError(
        f"{taken} harm would kill {pc.name}, who has {pc.harm} of {HARM_BOXES} marked.",
        f"The player chooses: add --scar {'|'.join(free)} to ignore the hit, or {ends}."
        if free
        else f"No --scar is left to take: add {ends}.",
        answers | {"die": {"die": True}},
    )


class Heal(Explained):
    """Heal harm: 1, unless you say more or `all`. Or heal a scar.

    With care and rest a box heals every few days, and a Critical box in about a week.
    """

    verb, example = "heal", "heal Ada"
    player_is = "who"
    says = ("heals", "heal", "healed")
    who: Who
    amount: Annotated[int | None, Arg("N", values.amount), Phrase("_ harm|box|boxes")] = None
    fully: Annotated[
        bool, Opt("--all", "Heal all of it."), Phrase("all|fully harm?", unless=("amount",))
    ] = False
    scar: Annotated[
        Scar | None,
        Opt("--scar", "Heal this scar.", "SCAR", read_scar),
        Phrase("scar _"),
        Phrase("_ scar? $"),
    ] = None

    def decide(self, state: State, entry: int) -> list[Event]:
        character = person(state, self.who)
        amount = character.harm if self.fully else self.amount or int(not self.scar)
        if not amount and not self.scar:
            raise RefusedError(f"{character.name} has no harm.", "For a scar: heal WHO --scar SCAR")
        events: list[Event] = [Healed(who=character.id, amount=amount)] if amount else []
        return [*events, heal_scar(character, self.scar)] if self.scar else events


class TakeScar(Explained):
    """Mark a scar with no hit logged. To turn a logged hit into a scar, use `amend`."""

    verb, example = "scar", "scar Ada broken"
    player_is = "who"
    says, joiners = ("scar", "a scar", "the scar"), "a"
    who: Actor
    scar: Annotated[Scar, Arg("SCAR", read_scar)]

    def decide(self, state: State, entry: int) -> list[Event]:
        return [_take_scar(state, self.who, self.scar)]

    def notices(self, context: Context) -> list[str]:
        way = f"undo, then: amend N --scar {self.scar}"
        is_hurt = anyone(context.state, self.who).harm > 0
        return [f"The harm stays. For the scar to take hit N instead: {way}"] * is_hurt
