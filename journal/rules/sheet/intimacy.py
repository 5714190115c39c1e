"""Intimate moments and the bonds that they leave."""

from collections.abc import Iterator, Sequence
from typing import Self

from journal.domain.command import Command, Context, Text, active, anyone
from journal.domain.event import Event, SheetEvent, Teller
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.marks import Person, Words
from journal.domain.state import Character, State
from journal.errors import RefusedError
from journal.rules.offers.effects import triggered
from journal.rules.sheet.circles import marking, nothing_to_mark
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
        bond = ", and a bond until time passes" if self.bond else ""
        return self.filled("{who} and {partner} share a moment" + bond + "[ ({text})]", say)

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        yield from nothing_to_mark(say.state, self.who, self.partner)
        yield from nothing_to_mark(say.state, self.partner, self.who)


class Intimacy(Command):
    """Log an intimate moment. Each PC marks the other's Circle."""

    verb = "intimacy"
    who: Person
    other: Person
    text: Text = ""
    is_bondless: bool = False

    def prepare(self, context: Context) -> Self:
        state, rulebook = context.state, context.rulebook()
        books = (rulebook.book(anyone(state, who).playbook) for who in (self.who, self.other))
        is_limited = state.options.get("bonds") == "wolf"
        return self.but(is_bondless=is_limited and not any(book and book.bonds for book in books))

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        one, other = anyone(context.state, self.who), anyone(context.state, self.other)
        for pc, partner in ((one, other), (other, one)):
            book = context.rulebook().book(pc.playbook)
            in_play = context.rulebook().book_of(pc, context.state.edition)
            is_offered = in_play and in_play.on.get("intimacy")
            if book and book.intimacy and not is_offered:
                text, advice = (
                    one.replace("{who}", quote(pc.name)).replace("{partner}", quote(partner.name))
                    for one in (book.intimacy, book.intimacy_advice)
                )
                yield reminder(f"{pc.name}'s intimacy move: {text}", advice)
        yield from triggered(context, "intimacy", (one, other), (other, one))

    def decide(self, state: State, entry: int) -> list[Event]:
        one, other = active(state, self.who), active(state, self.other)
        if one is other:
            raise RefusedError(f"Both names mean {one.name}.", "Name two different characters.")
        return [
            IntimacyShared(who=one.id, partner=other.id, text=self.text, bond=not self.is_bondless),
            *marking(one, (other.circle, "intimacy")),
            *marking(other, (one.circle, "intimacy")),
        ]
