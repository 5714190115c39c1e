"""How a verb declares its arguments. Parsing, help, completion and the manual all read this."""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from journal.language.form import Form
from journal.language.lexicon import Known
from journal.text import values

__all__ = ["Arg", "Fields", "Known", "Opt", "Phrase", "Verb", "syntax", "usage"]

Reader = Callable[[str], Any]

# An argument with this label is a whole command, as in `amend`.
COMMAND = "COMMAND..."


class Fields(dict[str, Any]):
    """What a reader gives if its words say several things at once."""


class Arg(NamedTuple):
    """An argument that is known by its place."""

    label: str
    read: Reader = values.text
    rest: bool = False  # free text, to the end of the line
    after: str = ""  # the little word before it, such as "into"
    many: bool = False  # takes each word that is left
    names: Known | None = None
    is_remark: bool = False  # text that is refused if it looks like a slip in another argument
    spared_by: tuple[str, ...] = ()  # it is required, unless one of these is given
    by_phrase: bool = False  # it has no place of its own: only its phrases fill it


class Phrase(NamedTuple):
    """Words that fill a field by what they are, with no flag and in any order.

    In the `pattern`, `_` is the field's value, `a|b` is either word, `a?` may be left out, `x_` is
    a value with something stuck to it, and `$` is the end of the line. With no `_`, it is a switch.
    """

    pattern: str
    read: Reader | None = None  # the field's own, by default
    after: str | None = None  # the field that it comes after; the first argument, by default
    late: bool = False  # it may also come after the free text
    run: str = ""  # the value is a whole run of words like this, and a bad one is an error
    unless: tuple[str, ...] = ()  # not in a line whose words give one of these fields
    shaky: tuple[str, ...] = ()  # once one of these is given, it is text if text goes on from it
    only_for: tuple[str, Known] | None = None  # that field must be of that kind
    rank: int = 0  # of two readings that are otherwise equal, the lower wins
    is_usual: bool = False  # a line with only such phrases has no rival reading


class Opt(NamedTuple):
    """An option. One with no label is a switch."""

    flag: str
    help: str
    label: str = ""
    read: Reader = values.text
    many: bool = False
    names: Known | None = None
    is_cautious: bool = False  # a dash before it makes it an option even in the middle of text
    yields: bool = False  # inside a correction, it is the correction's


class Verb(Form):
    """Something that can be typed. Its docstring is its help."""

    verb: ClassVar[str] = ""
    group: ClassVar[str] = ""
    example: ClassVar[str] = ""
    appends: ClassVar[bool] = False
    is_typed: ClassVar[bool] = True  # false for a command that is only ever stored
    also: ClassVar[tuple[str, ...]] = ()  # other words for it at the start of a line
    says: ClassVar[tuple[str, ...]] = ()  # how English has it after who acts; "" for nothing
    joiners: ClassVar[str] = ""  # words that mean nothing before one of its arguments
    needs_for_text: ClassVar[tuple[str, ...]] = ()  # one of these, if the line starts with a name

    def tidied(self) -> Self:
        """With any argument split up whose reading depends on another."""
        return self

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
    people: dict[str, Known]
    phrases: tuple[tuple[str, Phrase], ...]
    own: dict[str, Arg | Opt]  # by field: how its value is read


@cache
def syntax(verb: type[Verb]) -> Syntax:
    marks = [(name, mark) for name, field in verb.fields().items() for mark in field.metadata]
    args = [(name, mark) for name, mark in marks if isinstance(mark, Arg)]
    options = [(name, mark) for name, mark in marks if isinstance(mark, Opt)]
    return Syntax(
        # Inherited fields come first in a model, but the rest of the line must come last.
        args=dict(
            sorted(args, key=lambda item: (item[1].is_remark, item[1].rest, item[1].by_phrase))
        ),
        options={option.flag: (name, option) for name, option in options},
        common=(DRY_RUN, JSON, MC, HELP) if verb.appends else (JSON, MC, HELP),
        required=frozenset(n for n, field in verb.fields().items() if field.is_required())
        | {name for name, arg in args if arg.spared_by},
        people={name: m.names for name, m in args + options if m.names and m.names.is_someone},
        phrases=tuple((name, mark) for name, mark in marks if isinstance(mark, Phrase)),
        own={**dict(options), **dict(args)},
    )


@cache
def usage(verb: type[Verb]) -> str:
    form = syntax(verb)
    parts = [(name, f"{arg.after} {arg.label}".strip(), "") for name, arg in form.args.items()]
    parts = [p for n, p in enumerate(parts) if p[1] != "TEXT" or not n or parts[n - 1][1] != "TEXT"]
    parts += [
        (name, f"{option.flag} {option.label}".strip(), "..." if option.many else "")
        for name, option in form.options.values()
    ]
    shown = [text if name in form.required else f"[{text}]{more}" for name, text, more in parts]
    return " ".join([verb.verb, *shown])
