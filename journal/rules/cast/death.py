"""Leaving the story, and coming back to it."""

from collections.abc import Iterator, Sequence

from journal.domain.command import Command, Context, Explained, Text, active, anyone, person
from journal.domain.event import Event, Teller, TrackEvent
from journal.domain.follow_up import FollowUp, propose, reminder
from journal.domain.marks import Person, Words
from journal.domain.state import Character, State
from journal.errors import RefusedError
from journal.rules.offers.effects import triggered


class CharacterDied(TrackEvent):
    """A character died, by the player's choice or the MC's word."""

    kind, matters = "character_died", ("who",)
    told = "{who} dies[ ({text})]"
    text: Words = ""

    def change(self, character: Character, state: State) -> None:
        character.state = "dead"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        if anyone(say.state, self.who).is_pc:
            yield reminder(f"Play {say.name(self.who)}'s end move.")


class CharacterRetired(TrackEvent):
    """A character left the story alive."""

    kind, told = "character_retired", "{who} retires"

    def change(self, character: Character, state: State) -> None:
        character.state = "retired"


class CharacterRevived(TrackEvent):
    """A dead or retired character is active again."""

    kind, told = "character_revived", "{who} is back"

    def change(self, character: Character, state: State) -> None:
        character.state = "active"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        if harm := anyone(say.state, self.who).harm:
            heal = propose("heal", who=self.who, amount=harm)
            yield reminder(f"{harm} harm is still marked.", "To clear it: {0}", heal)


class Die(Command):
    """Log a death that no harm caused. The harm track stays as it is."""

    verb = "die"
    who: Person
    text: Text = ""

    def decide(self, state: State, entry: int) -> list[Event]:
        character = person(state, self.who)
        if character.state == "dead":
            raise RefusedError(f"{character.name} is already dead.", "`revive` brings them back.")
        return [CharacterDied(who=character.id, text=self.text)]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        yield from triggered(context, "death", (anyone(context.state, self.who), None))


class Retire(Explained):
    """Take someone out of play. Their Debts stay on the ledger."""

    verb = "retire"
    who: Person

    def decide(self, state: State, entry: int) -> list[Event]:
        return [CharacterRetired(who=active(state, self.who).id)]

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterator[FollowUp]:
        yield from triggered(context, "retirement", (anyone(context.state, self.who), None))


class Revive(Explained):
    """Bring back the dead or retired. The harm track stays as it is."""

    verb = "revive"
    who: Person

    def decide(self, state: State, entry: int) -> list[Event]:
        character = anyone(state, self.who)
        if character.state == "active":
            raise RefusedError(
                f"{character.name} is neither dead nor retired.", "To clear harm: heal WHO N"
            )
        return [CharacterRevived(who=character.id)]
