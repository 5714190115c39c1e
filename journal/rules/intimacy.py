"""Intimate moments and the bonds that they leave."""

from collections.abc import Iterator

from journal.domain.command import Command, Context, Other, Text, Who, active, anyone
from journal.domain.event import Event, SheetEvent, Teller, aside
from journal.domain.marks import Person, Words
from journal.domain.state import Character, State
from journal.errors import RefusedError
from journal.language.words import quote
from journal.rules.circles import marking, no_mark_notices


class IntimacyShared(SheetEvent):
    """Two characters shared a moment, and a bond until time passes."""

    kind = "intimacy_shared"
    partner: Person
    text: Words

    def change(self, character: Character, state: State) -> None:
        partner = state.character(self.partner)
        if partner and partner is not character and partner.id not in character.bonds:
            character.bonds += (partner.id,)
            partner.bonds += (character.id,)

    def tell(self, say: Teller) -> str:
        pair = f"{say.name(self.who)} and {say.name(self.partner)}"
        return f"{pair} share a moment, and a bond until time passes{aside(self.text)}"

    def notices(self, say: Teller) -> Iterator[str]:
        yield from no_mark_notices(say.state, self.who, self.partner)
        yield from no_mark_notices(say.state, self.partner, self.who)


class Intimacy(Command):
    """Log an intimate moment. Each PC marks the other's Circle."""

    verb, example = "intimacy", "intimacy Ada Bo the last ferry home"
    who: Who
    other: Other
    text: Text = ""

    def decide(self, state: State, entry: int) -> list[Event]:
        one, other = active(state, self.who), active(state, self.other)
        if one is other:
            raise RefusedError(f"Both names mean {one.name}.", "Name two different characters.")
        return [
            IntimacyShared(who=one.id, partner=other.id, text=self.text),
            *marking(one, (other.circle, "intimacy")),
            *marking(other, (one.circle, "intimacy")),
        ]

    def notices(self, context: Context) -> list[str]:
        one, other = anyone(context.state, self.who), anyone(context.state, self.other)
        reminders = []
        for pc, partner in ((one, other), (other, one)):
            book = context.rulebook().playbooks().get(pc.playbook or "")
            if book and book.intimacy:
                text = book.intimacy.replace("{who}", quote(pc.name))
                text = text.replace("{partner}", quote(partner.name))
                reminders.append(f"{pc.name}'s intimacy move: {text}")
        return reminders
