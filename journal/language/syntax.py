"""How a verb declares its arguments. Parsing, help, completion and the manual all read this."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from functools import cache
from typing import Any, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict

from journal.language import values

Reader = Callable[[str], Any]

# An argument with this label is a whole command, as in `amend`.
COMMAND = "COMMAND..."


class Known(Enum):
    """A kind of thing that the campaign has names for."""

    PERSON = auto()  # a command's argument of this kind is resolved to an id
    MOVE = auto()
    CLOCK = auto()


# The loose spellings of a kind's names. With these, a name of several words needs no quotes.
Names = Callable[[Known], Collection[str]]


def no_names(kind: Known) -> Collection[str]:
    return ()


class Arg(NamedTuple):
    """A positional argument."""

    label: str
    read: Reader = values.text
    rest: bool = False  # takes the rest of the line
    after: str = ""  # the little word before it, such as "owes"
    unless: Callable[[str], bool] | None = None  # a word like this belongs to the next argument
    many: bool = False  # takes each word that is left
    names: Known | None = None


class Opt(NamedTuple):
    """An option. One with no label is a switch."""

    flag: str
    help: str
    label: str = ""
    read: Reader = values.text
    many: bool = False
    names: Known | None = None


class Verb(BaseModel):
    """Something that can be typed. Its docstring is its help."""

    # A run of the program uses few of the models, so each is built when first needed.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    verb: ClassVar[str] = ""
    group: ClassVar[str] = ""
    example: ClassVar[str] = ""
    appends: ClassVar[bool] = False
    is_typed: ClassVar[bool] = True  # false for a command that is only ever stored

    def check(self) -> None:
        """Raise UsageError if the arguments make no sense together."""

    def fits_a_file(self) -> bool:
        """Whether it may stand in a session file."""
        return True


JSON = Opt("--json", "Print one JSON value and nothing else.")
MC = Opt("--mc", "Include secrets.")
DRY_RUN = Opt("--dry-run", "Show what would happen, and append nothing.")
HELP = Opt("--help", "Show how to use the verb.")


class Syntax(NamedTuple):
    args: dict[str, Arg]  # by field
    options: dict[str, tuple[str, Opt]]  # by flag, with the field
    common: tuple[Opt, ...]
    required: frozenset[str]
    people: tuple[str, ...]


@cache
def syntax(verb: type[Verb]) -> Syntax:
    marks = [(name, mark) for name, field in verb.model_fields.items() for mark in field.metadata]
    args = [(name, mark) for name, mark in marks if isinstance(mark, Arg)]
    options = [(name, mark) for name, mark in marks if isinstance(mark, Opt)]
    return Syntax(
        # Inherited fields come first in a model, but the rest of the line must come last.
        args=dict(sorted(args, key=lambda item: item[1].rest)),
        options={option.flag: (name, option) for name, option in options},
        common=(DRY_RUN, JSON, MC, HELP) if verb.appends else (JSON, MC, HELP),
        required=frozenset(n for n, field in verb.model_fields.items() if field.is_required()),
        people=tuple(name for name, mark in marks if getattr(mark, "names", None) is Known.PERSON),
    )


def usage(verb: type[Verb]) -> str:
    form = syntax(verb)
    parts = [(name, f"{arg.after} {arg.label}".strip(), "") for name, arg in form.args.items()]
    parts += [
        (name, f"{option.flag} {option.label}".strip(), "..." if option.many else "")
        for name, option in form.options.values()
    ]
    shown = [text if name in form.required else f"[{text}]{more}" for name, text, more in parts]
    return " ".join([verb.verb, *shown])
