"""What may follow from an entry: a reminder, an offer or a question. They are one kind of thing."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from journal.domain.marks import WITH_IDS, WORDS, Person, Public, Quantity, Words
from journal.domain.versions import name_in

Blank = Literal["WHO", "TEXT"]
WHO: Blank = "WHO"
TEXT: Blank = "TEXT"
SOMEONE = "@?"  # in a proposal's text, whoever is yet to be named
HOUSE_LINE = "house-line"  # the verb of a table's own line in its house rules, until it is read
# pydantic is slow to copy a plain {}, and to look into `dict`.
EMPTY: Any = Field(default_factory=lambda: {})  # noqa: PIE807


class Data(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, protected_namespaces=()
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        # pydantic has noted these as no fields. Left here, they would be evaluated again for every
        # subclass, which is a tenth of a command's time.
        for name in cls.__class_vars__:
            cls.__annotations__.pop(name, None)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Proposal(Data):
    """A command in its stored form, which someone may yet log."""

    topic: Public  # its verb and version
    data: dict[Public, Annotated[Any, WORDS]]
    # The fields that are left to whoever logs it. One that is in `data` too need not be given.
    needs: dict[Public, Blank] = EMPTY
    text: Annotated[Words, WITH_IDS] = ""  # what it does
    word: Public = ""  # picks it, if it is one of several answers

    @property
    def verb(self) -> str:
        return name_in(self.topic)

    @property
    def blanks(self) -> dict[str, Blank]:
        """What must be given before it can be logged."""
        return {field: blank for field, blank in self.needs.items() if field not in self.data}

    def with_fields(self, **fields: Any) -> Self:
        return self.but(data=self.data | fields)


def propose(verb: str, /, **fields: Any) -> Proposal:
    """By its verb, so that one topic need not import another. Upcasters keep version 1 good."""
    return Proposal(topic=f"{verb}.v1", data=fields)


class FollowUp(Data):
    text: Words = ""  # for an offer, the condition that is shown beside it
    commands: tuple[Proposal, ...] = ()  # that answer it
    who: Person | None = None  # whose choice it is; none for the MC's
    must_wait: bool = False  # nothing is logged until it is answered
    advice: Words = ""  # only for someone who types. {0} is the first command, as a line
    is_public: bool = False  # it gives nothing away, so it is shown for a secret entry too

    # An offer stays open until `take` logs its commands, all together.
    is_offer: bool = False
    other: Person | None = None
    band: Public = ""  # how its entry's roll must come out: miss, weak, strong or twelve
    is_sure: bool = False
    is_automatic: bool = False  # it is logged with its entry
    is_aside: bool = False  # it never is, and a session file's bare `take` prefers another entry
    choice: Quantity = 0  # offers that share this number are a choice
    is_required: bool = False  # the move leaves no way round that choice
    picks: Quantity = 1  # of that choice
    mc_picks: Quantity = 0  # of those, which no player may make
    times: Quantity = 1  # that it can be taken. With 0 it only keeps the others' numbers
    agreed: tuple[Person, ...] = ()  # the PCs whose players passed it on

    @property
    def answers(self) -> list[Proposal]:
        """If it is a question."""
        return [command for command in self.commands if command.word]


def reminder(text: str, advice: str = "", *commands: Proposal) -> FollowUp:
    return FollowUp(text=text, advice=advice, commands=commands)
