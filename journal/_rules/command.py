"""What every command of play is.

A command is resolved, then decided. `resolve` draws on the world outside the rules: it turns names
into ids, throws the dice and looks up the move. `decide` is pure. The resolved command is stored
with its entry, so that a correction can decide it again on another state.
"""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from journal._errors import RefusedError
from journal._language import values
from journal._language.syntax import VERBS, Arg, Opt, Verb, syntax
from journal._language.words import quote
from journal._rules.event import Event, Upcaster
from journal._rules.names import find_as_of
from journal._rules.rulebook import Rulebook
from journal._rules.state import Character, State

CAST, PLAY = "Campaign and cast", "Play"

Who = Annotated[str, Arg("WHO", values.name)]
Other = Annotated[str, Arg("OTHER", values.name)]
Text = Annotated[str, Arg("TEXT", rest=True)]
Why = Annotated[str, Opt("--why", "The reason, for the log.", "TEXT")]
Secret = Annotated[bool, Opt("--secret", "Keep it out of every view until `reveal`.")]


class Context(NamedTuple):
    """All that a command may draw on while it is resolved."""

    state: State  # just before the command's place in the story
    now: State  # the same, unless the command amends the past
    entry: int
    rulebook: Callable[[], Rulebook]
    throw: Callable[[], tuple[int, int]]
    today: date
    last: Callable[[], int]
    mc: bool

    def find(self, name: str) -> str:
        return find_as_of(self.state, self.now, name, _not_yet, mc=self.mc).id


def _not_yet(known: Character) -> RefusedError:
    return RefusedError(
        f"{known.name} had not joined the cast at that point.",
        f"Choose a place after entry {known.id.partition('.')[0]}.",
    )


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

    def resolve(self, context: Context) -> Self:
        ids = {
            field: context.find(name) if isinstance(name, str) else tuple(map(context.find, name))
            for field in syntax(type(self)).people
            if (name := getattr(self, field))
        }
        return self.but(**ids) if ids else self

    def decide(self, state: State, entry: int) -> list[Event]:
        raise NotImplementedError

    def inherit(self, replaced: Sequence[Event]) -> Self:
        """Keep what an amendment need not repeat. Fixing a typo must not reveal a secret."""
        if "secret" in type(self).model_fields and getattr(replaced[0], "secret", False):
            return self.but(secret=True)
        return self

    def notices(self, context: Context) -> list[str]:
        """Remarks on the resolved command that none of its events would make."""
        return []

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def stored(self) -> dict[str, Any]:
        return {
            "topic": f"{self.verb}.v{len(self.upcasters) + 1}",
            "data": self.model_dump(mode="json", exclude_defaults=True),
        }


# Commands that cannot be typed as they are stored, such as an import with its rows.
STORED_ONLY: dict[str, type[Command]] = {}


def load_command(stored: dict[str, Any] | None) -> Command | None:
    """A stored command, or None if this version cannot read it. It only ever advises."""
    try:
        verb, _, version = (stored or {})["topic"].rpartition(".v")
        model = STORED_ONLY.get(verb) or VERBS[verb]
        if not issubclass(model, Command) or not 1 <= int(version) <= len(model.upcasters) + 1:
            return None
        data = (stored or {})["data"]
        for upcast in model.upcasters[int(version) - 1 :]:
            data = upcast(data)
        return model.model_validate(data)
    except (AttributeError, KeyError, TypeError, ValueError):
        return None


def anyone(state: State, who: str) -> Character:
    if character := state.character(who):
        return character
    raise RefusedError("That character is not in the cast at this point.", "`cast` lists who is.")


def active(state: State, who: str) -> Character:
    character = anyone(state, who)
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
            f"{character.name} is an NPC, and only PCs {only_pcs}.",
            "Name a PC first, or write what happens with: note TEXT",
        )
    return active(state, who)
