"""How a verb declares its arguments. Parsing, help, completion and the manual all read this."""

import inspect
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from journal.domain.command import Command
from journal.domain.follow_up import FollowUp, Proposal
from journal.domain.several import Several
from journal.errors import UsageError
from journal.history.decider import Correction
from journal.language.lexicon import Known, Scope
from journal.text import values
from journal.text.values import Reader

# An argument with this label is a whole command, as in `amend`.
COMMAND = "COMMAND..."
THEN = "--then"  # between the parts of an exact line

Given = dict[str, Any]  # what a line's words say, by field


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
    is_remark: bool = False  # an exact line gives it by its option
    optional_with: tuple[str, ...] = ()  # it is required, unless one of these is given
    is_option: bool = False  # it may be left out, and an option gives it too
    write: Callable[[Any], str] | None = None  # if a value is not simply written as it prints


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
    has_default: bool = False  # though its field has none, as the verb's `bind` finds one
    is_id: bool = False  # only an exact line spells it out
    holds_terminal: bool = False  # so it cannot stand in a file, or come from afar
    runs_on: bool = False  # with no quotes, its value is all the words up to the next option
    alone: Any = None  # what it gives with no value, if it needs none


Ways = Arg | Opt | list[Arg | Opt]  # in which one field can be given

JSON = Opt("--json", "Print one JSON value and nothing else.")
MC = Opt("--mc", "Include secrets.")
DRY_RUN = Opt("--dry-run", "Show what would happen, and append nothing.")
HELP = Opt("--help", "Show how to use the verb.")
WHY = Opt("--why", "The reason, for the log.", "TEXT")
YIELDING_WHY = WHY._replace(yields=True)
REMARK = Arg("TEXT", rest=True, is_remark=True)
SECRET = Opt("--secret", "Keep it out of every view until `reveal`.", is_cautious=True)


class Variant(NamedTuple):
    """An option that makes a line another verb's, so that people need learn only the one."""

    option: Opt
    verb: "Verb"
    field: str = ""  # the argument of that verb which the option's value is


class Verb:
    """How a command is typed, or a function that shows something. Its docstring is its help."""

    def __init__(
        self,
        target: Callable[..., Any],
        example: str,
        /,
        *,
        appends: bool = False,  # though it is no command
        is_action: bool = False,  # it reads or writes files, or holds the terminal
        more: str = "",  # help on typing it
        tidy: Callable[[Given], Given] = dict,  # for an argument that depends on another
        bind: Callable[[Given, Scope], Iterable[FollowUp] | None] | None = None,
        each: Callable[[Given, Scope], list[Given]] | None = None,
        variants: Sequence[Variant] = (),
        **fields: Ways,
    ) -> None:
        """`bind` turns words that only the campaign can explain into ids, in place. It may give
        remarks on how they were read. `each` parts words that list several things into the
        fields of a command for each."""
        self.target, self.example, self.more = target, example, more
        self.command = target if isinstance(target, type) and issubclass(target, Command) else None
        self.name = self.command.verb if self.command else target.__name__.rstrip("_")
        self.appends, self.is_action = appends or self.command is not None, is_action
        self.tidy, self.bind, self.each = tidy, bind, each
        self.variants = {variant.option.flag: variant for variant in variants}
        if self.command and "remark" in self.command.model_fields:
            fields["remark"] = [REMARK, YIELDING_WHY]
        if self.command and self.command.can_be_secret:
            fields["secret"] = SECRET
        ways = [
            (f, w) for f, some in fields.items() for w in (some if type(some) is list else [some])
        ]
        args = [(field, way) for field, way in ways if isinstance(way, Arg)]
        options = [(field, way) for field, way in ways if isinstance(way, Opt)]
        # The rest of the line comes last.
        self.args = dict(sorted(args, key=lambda a: (a[1].is_remark, a[1].rest, a[1].is_option)))
        self.options = {option.flag: (field, option) for field, option in options}
        self.flags = {option.flag: option for option in (*(o for _, o in options), *self.common)}
        self.own: dict[str, Arg | Opt] = {**dict(options), **dict(args)}  # how each value is read
        self.people = {f: w.names for f, w in self.own.items() if w.names and w.names.is_someone}
        self.nested = next((field for field, arg in args if arg.label == COMMAND), None)

    def __repr__(self) -> str:
        return f"The verb of {self.target.__module__}.{self.target.__name__}"

    @property
    def is_play(self) -> bool:
        return self.command is not None and not issubclass(self.command, Correction)

    @property
    def common(self) -> tuple[Opt, ...]:
        return (DRY_RUN, JSON, MC, HELP) if self.appends else (JSON, MC, HELP)

    @property
    def offered(self) -> dict[str, Opt]:
        """Every option that may be typed after it."""
        return {flag: variant.option for flag, variant in self.variants.items()} | self.flags

    @cached_property
    def defaults(self) -> Given:
        if self.command:
            fields = self.command.model_fields.items()
            return {name: field.default for name, field in fields if not field.is_required()}
        named = inspect.signature(self.target).parameters
        own = {name: one.default for name, one in named.items() if one.default is not one.empty}
        return {field: None for field in self.own if field not in named} | own

    @cached_property
    def required(self) -> set[str]:
        return {
            field
            for field, way in self.own.items()
            if (way.optional_with if isinstance(way, Arg) else False)
            or not (field in self.defaults or (isinstance(way, Opt) and way.has_default))
        }

    @property
    def is_prose(self) -> bool:
        """Whether it takes a text and nothing else."""
        return all(arg.rest for arg in self.args.values())

    def missing(self, given: Collection[str]) -> list[str]:
        excused = {
            f for f, arg in self.args.items() if any(one in given for one in arg.optional_with)
        }
        lacking = self.required - excused - {*given}
        return [field for field in dict.fromkeys((*self.args, *self.own)) if field in lacking]

    def label(self, field: str) -> str:
        way = self.own[field]
        return f"{way.after} {way.label}".strip() if isinstance(way, Arg) else way.flag

    def error(self, message: str, hint: str = "") -> UsageError:
        return UsageError(message, self.how(hint))

    def how(self, hint: str = "") -> str:
        """A way out, with an example on a line of its own. `help` has the room for the usage."""
        return f"{hint.strip()}\nExample: {self.example} (more: help {self.name})".lstrip()

    @property
    def paragraphs(self) -> list[str]:
        text = inspect.cleandoc(self.target.__doc__ or "") + "\n\n" + self.more
        return [" ".join(paragraph.split()) for paragraph in text.split("\n\n") if paragraph]

    @cached_property
    def usage(self) -> str:
        parts = {f"{arg.after} {arg.label}".strip(): (f, "") for f, arg in self.args.items()}
        for field, option in self.options.values():
            parts[f"{option.flag} {option.label}".strip()] = field, "..." if option.many else ""
        shown = (
            t if field in self.required else f"[{t}]{more}" for t, (field, more) in parts.items()
        )
        return " ".join([self.name, *shown])


def verb(example: str, /, **declared: Any) -> Callable[[Callable[..., Any]], Verb]:
    """Makes a function a verb. Whatever it takes as **options may be left out of a line."""
    return lambda function: Verb(function, example, **declared)


class Said(NamedTuple):
    """A verb and its words. Its names are still as they were typed."""

    verb: Verb
    given: Given

    @property
    def parts(self) -> list["Said"]:
        return list(self.given["commands"]) if self.verb is SEVERAL else [self]

    @property
    def needs_the_program(self) -> bool:
        """Whether it takes files or a terminal, which a session file or a chat does not have."""
        options = self.verb.options.values()
        return self.verb.is_action or any(o.holds_terminal and f in self.given for f, o in options)


SEVERAL = Verb(Several, "")  # no word says it


def shown_elsewhere(name: str) -> Verb:
    """Stands for a verb that shows something, where there is nothing to show it on."""

    def stand_in() -> None: ...

    stand_in.__name__ = name
    return Verb(stand_in, "")


def several(saids: Sequence[Said]) -> Said:
    parts = tuple(part for said in saids for part in said.parts)
    return parts[0] if len(parts) == 1 else Said(SEVERAL, {"commands": parts})


class ParsedLine(NamedTuple):
    what: Said | Proposal | Command  # a form or an answer to a question needs no reading
    line: str = ""
    json: bool = False
    dry_run: bool = False
    mc: bool = False

    @property
    def said(self) -> Said:
        """Of a line that has just been read."""
        assert isinstance(self.what, Said)
        return self.what
