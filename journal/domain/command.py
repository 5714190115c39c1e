"""What every command is: a few typed fields, which name people and things by their ids.

`prepare` draws on the world outside the rules: it throws the dice and looks up the move. `decide`
is pure. The prepared command is stored with its entry, so that a correction can decide it again.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, Field

from journal.domain.dice import UNTHROWN, Dice
from journal.domain.event import Event
from journal.domain.follow_up import Data, FollowUp, Proposal
from journal.domain.marks import PERSON, Label, Naming, Words, marked
from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, State
from journal.domain.versions import Upcaster, topic_for
from journal.errors import RefusedError, UsageError
from journal.text.matching import quote
from journal.text.values import MAX_AMOUNT, MAX_NAME, MAX_TEXT, step

Text = Annotated[Words, Field(max_length=MAX_TEXT)]
Sentence = Annotated[Words, Field(max_length=MAX_TEXT, pattern=r"\S")]
Name = Annotated[Label, Field(max_length=MAX_NAME, pattern=r"\S")]
NewName = Annotated[Naming, Field(max_length=MAX_NAME, pattern=r"\S")]
Term = Annotated[Label, Field(max_length=MAX_TEXT)]  # or any words in place of one
Amount = Annotated[int, Field(ge=1, le=MAX_AMOUNT)]
Count = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Signed = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Step = Annotated[Signed, AfterValidator(lambda by: step(str(by)))]


class Context(NamedTuple):
    """All that a command may draw on while it is prepared."""

    state: State  # just before the command's place in the story
    now: State  # for today's names; the same, unless the command amends the past
    entry: int
    rulebook: Callable[[], Rulebook]
    mc: bool  # whether it may reach secrets
    throw: Callable[[], Dice] = lambda: UNTHROWN
    today: date = date.min
    player: str | None = None  # the PC, if the command is their player's and not the MC's
    # Each entry that its author knows of, with its first event: the latest first.
    known_entries: Callable[[], Iterable[tuple[int, Event]]] = tuple


class Command(Data):
    """A request to log something. It gives events, or a refusal."""

    verb: ClassVar[str] = ""  # the name that it is stored under
    upcasters: ClassVar[tuple[Upcaster, ...]] = ()
    actor: ClassVar[str] = "who"  # the field that says whose own play it is
    can_be_secret: ClassVar[bool] = True
    lasting: ClassVar[tuple[str, ...]] = ()  # fields that no line gives, and an amendment keeps
    asks: ClassVar[tuple[str, ...]] = ()  # the fields that answer a question which it may raise
    secret: bool = False

    def check(self) -> None:
        """Raise UsageError if the fields make no sense together."""

    def prepare(self, context: Context) -> Self:
        """With what it takes from the rulebook, the dice or the calendar."""
        return self

    def decide(self, state: State, entry: int) -> list[Event]:
        raise NotImplementedError

    def follow_ups(self, context: Context, events: Sequence[Event]) -> Iterable[FollowUp]:
        """What may follow from the events that it gave. The context is from before them."""
        return ()

    def stored(self) -> dict[str, Any]:
        return {
            "topic": topic_for(self.verb, self.upcasters),
            "data": self.model_dump(mode="json", exclude_defaults=True),
        }

    def proposed(self, word: str = "", text: str = "") -> Proposal:
        return Proposal(**self.stored(), word=word, text=text)


class Explained(Command):
    """A command whose own events have no place for a reason."""

    remark: Text = ""


def prepared(command: Command, context: Context) -> Command:
    """A command from anywhere, ready to decide. An id from before a merge becomes the kept one."""
    command.check()
    ids: dict[str, Any] = {}
    for field in marked(type(command), PERSON):
        if isinstance(value := getattr(command, field), tuple):
            ids[field] = tuple(anyone(context.state, who).id for who in value)
        elif value is not None:
            ids[field] = anyone(context.state, value).id
    merged = {field: kept for field, kept in ids.items() if kept != getattr(command, field)}
    return (command.but(**merged) if merged else command).prepare(context)


def without(*fields: str) -> Upcaster:
    return lambda old: {key: value for key, value in old.items() if key not in fields}


class LackError(UsageError):
    """Something that the verb needs was not given."""


class ChoiceDueError(RefusedError):
    """A refusal that one of these commands would settle, in place of the one refused."""

    def __init__(self, message: str, hint: str, *answers: Proposal) -> None:
        super().__init__(message, hint)
        self.follow_up = FollowUp(text=message, commands=answers, must_wait=True)

    def inside(self, outer: Callable[[Proposal], Command]) -> "ChoiceDueError":
        """The same question, asked of a command that the refused one stands inside."""
        answers = (outer(one).proposed(one.word, one.text) for one in self.follow_up.commands)
        return ChoiceDueError(self.message, self.hint, *answers)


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
