"""Revealing a secret. Keeping secrets out of sight is the job of `journal._veil`."""

from typing import Annotated, Self

from journal._errors import RefusedError
from journal._language import values
from journal._language.syntax import Arg
from journal._rules.command import CAST, Command, Context
from journal._rules.event import Event, Teller
from journal._rules.state import State


class SecretRevealed(Event):
    """What an entry brought in as a secret is now known."""

    kind = "secret_revealed"
    entry: int

    def apply(self, state: State) -> None:
        known = tuple(key for key, entry in state.secrets.items() if entry == self.entry)
        state.revealed += known
        for key in known:
            del state.secrets[key]

    def tell(self, say: Teller) -> str:
        return f"The secret of #{self.entry} is out"


class Reveal(Command):
    """Reveal what an entry logged with --secret. `log --mc` shows the numbers."""

    verb, group, example = "reveal", CAST, "reveal 6"
    entry: Annotated[values.EntryRef, Arg("ENTRY", values.entry)]

    def resolve(self, context: Context) -> Self:
        return self.but(entry=context.last()) if self.entry == "last" else self

    def decide(self, state: State, entry: int) -> list[Event]:
        if self.entry == "last" or self.entry not in state.secrets.values():
            raise RefusedError(
                f"Entry {self.entry} holds no secret of its own.",
                "`log --mc` shows, for each hidden entry, which one to reveal.",
            )
        return [SecretRevealed(entry=self.entry)]
