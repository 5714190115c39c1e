"""Intimate moments and the bonds that they leave."""

from collections.abc import Iterator, Sequence
from typing import Self

from journal.domain.command import Command, Context, Other, Plan, Text, Who, active, anyone
from journal.domain.event import Event, SheetEvent, Teller, aside
from journal.domain.marks import Person, Words
from journal.domain.state import Character, State
from journal.errors import RefusedError
from journal.rules.offers.effects import triggered
from journal.rules.sheet.circles import marking, no_mark_notices
from journal.text.matching import quote


class IntimacyShared(SheetEvent):
    """Two characters shared a moment, and a bond until time passes."""

    kind = "intimacy_shared"
    upcasters = (lambda old: old | {"bond": True},)
    partner: Person
    text: Words
    bond: bool = True

    def change(self, character: Character, state: State) -> None:
        partner = state.character(self.partner)
        if self.bond and partner and partner is not character and partner.id not in character.bonds:
            character.bonds += (partner.id,)
            partner.bonds += (character.id,)

    def tell(self, say: Teller) -> str:
        pair = f"{say.name(self.who)} and {say.name(self.partner)}"
        bond = ", and a bond until time passes" * self.bond
        return f"{pair} share a moment{bond}{aside(self.text)}"

    def notices(self, say: Teller) -> Iterator[str]:
        yield from no_mark_notices(say.state, self.who, self.partner)
        yield from no_mark_notices(say.state, self.partner, self.who)


class Intimacy(Command):
    """Log an intimate moment. Each PC marks the other's Circle."""

    verb, example = "intimacy", "intimacy Ada Bo the last ferry home"
    player_is = "who"
    also, joiners = ("intimate",), "and with &"
    says = (
        "intimacy",
        "is intimate",
        "are intimate",
        "share intimacy",
        "share a moment",
        "shares a moment",
        "share an intimate moment",
        "shares an intimate moment",
        "intimate moment",
        "intimate",
    )
    who: Who
    other: Other
    text: Text = ""
    is_bondless: bool = False

    def resolve(self, context: Context) -> Self:
        named, state = super().resolve(context), context.state
        books = (
            context.rulebook().book(anyone(state, who).playbook) for who in (named.who, named.other)
        )
        is_limited = state.options.get("bonds") == "wolf"
        return named.but(is_bondless=is_limited and not any(book and book.bonds for book in books))

    def sequel(self, context: Context, events: Sequence[Event]) -> Plan:
        one, other = anyone(context.state, self.who), anyone(context.state, self.other)
        return {"": triggered(context, "intimacy", (one, other), (other, one))}

    def decide(self, state: State, entry: int) -> list[Event]:
        one, other = active(state, self.who), active(state, self.other)
        if one is other:
            raise RefusedError(f"Both names mean {one.name}.", "Name two different characters.")
        return [
            IntimacyShared(who=one.id, partner=other.id, text=self.text, bond=not self.is_bondless),
            *marking(one, (other.circle, "intimacy")),
            *marking(other, (one.circle, "intimacy")),
        ]

    def notices(self, context: Context) -> list[str]:
        one, other = anyone(context.state, self.who), anyone(context.state, self.other)
        reminders = []
        for pc, partner in ((one, other), (other, one)):
            book = context.rulebook().book(pc.playbook)
            if (
                book
                and book.intimacy
                and (context.state.edition == 1 or not book.on.get("intimacy"))
            ):
                text = book.intimacy.replace("{who}", quote(pc.name))
                text = text.replace("{partner}", quote(partner.name))
                reminders.append(f"{pc.name}'s intimacy move: {text}")
        return reminders
