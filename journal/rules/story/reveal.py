"""Revealing a secret. `history.told` and `secrecy` keep secrets out of sight."""

from collections.abc import Iterator

from journal.domain.command import Command, Text
from journal.domain.event import Event, Teller
from journal.domain.follow_up import FollowUp, reminder
from journal.domain.ids import entry_of
from journal.domain.marks import EntryNumber, Id, Person
from journal.domain.state import State
from journal.errors import RefusedError
from journal.text.matching import loose


class SecretRevealed(Event):
    """What an entry brought in as a secret is now known: all of it, or `only` these ids."""

    kind = "secret_revealed"
    entry: EntryNumber
    only: tuple[Id, ...] = ()

    def apply(self, state: State) -> None:
        kept = [key for key, entry in state.secrets.items() if entry == self.entry]
        known = tuple(key for key in kept if not self.only or key in self.only)
        gone = (key for key in self.only if key not in (*kept, *state.revealed, *state.secrets))
        state.revealed += (*known, *gone)
        for key in known:
            del state.secrets[key]
        state.replace_secrets(known)

    def tell(self, say: Teller) -> str:
        return f"{'A' if self.only else 'The'} secret of #{self.entry} is out"

    def recount(self, say: Teller) -> str:
        state = say.state
        keys = self.only or [key for key in state.revealed if entry_of(key) == self.entry]
        for key in keys if len(keys) == 1 else ():
            if debt := state.debts.get(key):
                return f"{say.name(debt.debtor)}'s Debt to {say.name(debt.creditor)} comes to light"
            if known := state.character(key) or state.clocks.get(key):
                return f"{known.name} is a secret no longer"
            if fact := state.facts.get(key):
                return f"Something about {say.name(fact.subject)} comes to light"
        return "A secret comes to light"

    def follow_ups(self, say: Teller) -> Iterator[FollowUp]:
        for who in self.only or say.state.revealed:
            if who in say.state.characters and entry_of(who) == self.entry:
                yield reminder(f"Notes and entries that name {say.name(who)} are now shown too.")


class Reveal(Command):
    """Reveal what an entry logged with --secret, or one NPC by name."""

    verb, can_be_secret = "reveal", False
    entry: EntryNumber
    about: Text = ""
    who: Person | None = None
    only: tuple[Id, ...] = ()  # of several things that the entry hid
    struck: tuple[Id, ...] = ()  # what the entry hid, if it has been taken back

    def decide(self, state: State, entry: int) -> list[Event]:
        if self.struck:
            return [SecretRevealed(entry=self.entry, only=self.struck)]
        kept = [key for key, at in state.secrets.items() if at == self.entry]
        debts = state.debts | state.spent
        if self.who:
            kept = [key for key in kept if key == self.who]
        elif self.only:
            kept = [key for key in kept if key in self.only]
        elif self.about:
            kept = [k for k in kept if k in debts and loose(self.about) in loose(debts[k].reason)]
        if not kept:
            raise RefusedError(
                f"Entry {self.entry} holds no such secret of its own.",
                "`secrets --mc` lists what is hidden, with the line that reveals each.",
            )
        only = tuple(kept) if self.who or self.about or self.only else ()
        return [SecretRevealed(entry=self.entry, only=only)]
