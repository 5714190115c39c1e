"""What every command of play is.

A command is resolved, then decided. `resolve` draws on the world outside the rules: it turns names
into ids, throws the dice and looks up the move. `decide` is pure. The resolved command is stored
with its entry, so that a correction can decide it again on another state.
"""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from journal.domain.event import Event, Upcaster
from journal.domain.names import find_as_of
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, Offer, State
from journal.errors import RefusedError
from journal.language.syntax import Arg, Known, Opt, Verb, syntax
from journal.text import values
from journal.text.matching import quote

CAST, PLAY, CITY, HISTORY = "Campaign and cast", "Play", "The city", "History"

ANYONE = ""

Who = Annotated[str, Arg("WHO", values.name, names=Known.PERSON)]
Actor = Annotated[str, Arg("WHO", values.name, names=Known.PC)]
Other = Annotated[str, Arg("OTHER", values.name, names=Known.PERSON)]
Text = Annotated[str, Arg("TEXT", rest=True)]
Sentence = Annotated[str, Arg("TEXT", values.sentence, rest=True)]
Why = Annotated[str, Opt("--why", "The reason, for the log.", "TEXT")]
Secret = Annotated[
    bool, Opt("--secret", "Keep it out of every view until `reveal`.", is_cautious=True)
]


class Context(NamedTuple):
    """All that a command may draw on while it is resolved."""

    state: State  # just before the command's place in the story
    now: State  # for today's names; the same, unless the command amends the past
    entry: int
    rulebook: Callable[[], Rulebook]
    throw: Callable[[], tuple[int, int]]
    today: date
    last: Callable[[], int]
    mc: bool
    latest_offers: Callable[[], int | None] = lambda: None  # the entry; of this line's author
    player: str | None = None  # the PC, if it is their player's line and not the MC's

    @classmethod
    def of(
        cls, state: State, entry: int, rulebook: Callable[[], Rulebook], *, mc: bool
    ) -> "Context":
        """For a command at the end of the story whose dice and date do not matter."""
        return cls(state, state, entry, rulebook, lambda: (1, 1), date.min, lambda: entry - 1, mc)

    def find(self, name: str, kind: Known = Known.PERSON) -> str:
        return find_as_of(self.state, self.now, name, _not_yet, mc=self.mc, pc=kind is Known.PC).id


def _not_yet(known: Character) -> RefusedError:
    return RefusedError(
        f"{known.name} had not joined the cast at that point.",
        f"Choose a place after entry {known.id.partition('.')[0]}.",
    )


# What may follow, for each way that the entry's roll could come out, or under "" if it has none.
# An offer with no lines is a reminder.
Plan = dict[str, list[Offer]]


class Discreet(str):
    """A notice that gives nothing away, and so is shown for a secret entry too."""


class ChoiceDueError(RefusedError):
    """A refusal that one of these commands would settle. A terminal asks which."""

    def __init__(self, message: str, hint: str, answers: dict[str, dict[str, Any]]) -> None:
        super().__init__(message, hint)
        self.answers = answers  # each answer, with the fields of the command that it changes


class Command(Verb):
    """A request to log something. It gives events, or a refusal."""

    group = PLAY
    appends = True
    upcasters: ClassVar[tuple[Upcaster, ...]] = ()
    # A verb is closed to players until it names the field that must be their own PC, or ANYONE.
    player_is: ClassVar[str | None] = None

    def permit(self, context: Context) -> None:
        """Raise NotAllowedError if the resolved command is more than a player may do."""

    def resolve(self, context: Context) -> Self:
        ids = {
            field: context.find(name, kind)
            if isinstance(name, str)
            else tuple(context.find(one, kind) for one in name)
            for field, kind in syntax(type(self)).people.items()
            if (name := getattr(self, field))
        }
        return self.but(**ids) if ids else self

    def decide(self, state: State, entry: int) -> list[Event]:
        raise NotImplementedError

    def postscript(self) -> list[Event]:
        """Events that end the entry, and that no rule decides."""
        return []

    def sequel(self, context: Context, events: Sequence[Event]) -> "Plan":
        """What may follow from the events that it gave."""
        return {}

    def inherit(self, replaced: Sequence[Event]) -> Self:
        """Keep what an amendment need not repeat. Fixing a typo must not reveal a secret."""
        if "secret" in self.fields() and getattr(replaced[0], "secret", False):
            return self.but(secret=True)
        return self

    def notices(self, context: Context) -> list[str]:
        """Remarks on the resolved command that none of its events would make."""
        return []

    def stored(self) -> dict[str, Any]:
        return {
            "topic": f"{self.verb}.v{len(self.upcasters) + 1}",
            "data": self.as_json(),
        }


def anyone(state: State, who: str) -> Character:
    if character := state.character(who):
        return character
    raise RefusedError("That character is not in the cast at this point.", "`cast` lists who is.")


def person(state: State, who: str) -> Character:
    character = anyone(state, who)
    if character.sort:
        raise RefusedError(
            f"{character.name} is a {character.sort}, and that is for a PC or an NPC.",
            "Name one, or write what happens with: note TEXT",
        )
    return character


def active(state: State, who: str) -> Character:
    character = person(state, who)
    if character.state != "active":
        raise RefusedError(
            f"{character.name} is {character.state}.",
            f"To bring them back: revive {quote(character.name)}",
        )
    return character


def active_pc(state: State, who: str, only_pcs: str) -> Character:
    """The PC who acts. `only_pcs` ends the sentence "Only PCs ..." if it is an NPC."""
    character = anyone(state, who)
    if not character.is_pc:
        raise RefusedError(
            f"{character.name} is {character.called}, and only PCs {only_pcs}.",
            "Name a PC first, or write what happens with: note TEXT",
        )
    return active(state, who)
