"""How a verb declares its arguments. Parsing, help, completion and the manual all read this."""

import inspect
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from journal.domain.command import Command
from journal.domain.follow_up import FollowUp, Proposal
from journal.history.decider import Correction
from journal.language.lexicon import Known, Scope
from journal.text import values
from journal.text.values import Reader

# An argument with this label is a whole command, as in `amend`.
COMMAND = "COMMAND..."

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
    is_remark: bool = False  # text that is refused if it looks like a slip in another argument
    optional_with: tuple[str, ...] = ()  # it is required, unless one of these is given
    by_phrase: bool = False  # it has no place of its own: only its phrases fill it
    write: Callable[[Any], str] | None = None  # if a value is not simply written as it prints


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
    no_text_after: tuple[str, ...] = ()  # once one of these is given, text cannot follow it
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
    has_default: bool = False  # though its field has none, as the verb's `bind` finds one
    is_id: bool = False  # only an exact line spells it out
    holds_terminal: bool = False  # so it cannot stand in a file, or come from afar


Ways = Arg | Opt | Phrase | list[Arg | Opt | Phrase]  # in which one field can be given

JSON = Opt("--json", "Print one JSON value and nothing else.")
MC = Opt("--mc", "Include secrets.")
DRY_RUN = Opt("--dry-run", "Show what would happen, and append nothing.")
HELP = Opt("--help", "Show how to use the verb.")
WHY = Opt("--why", "The reason, for the log.", "TEXT")
YIELDING_WHY = WHY._replace(yields=True)
REMARK = Arg("TEXT", rest=True, is_remark=True)
SECRET = Opt("--secret", "Keep it out of every view until `reveal`.", is_cautious=True)
# Every command that has one of these fields takes it in the same way.
_USUAL: dict[str, Ways] = {"remark": [REMARK, YIELDING_WHY], "secret": SECRET}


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
        also: str = "",  # other words for it at the start of a line, with commas between
        says: str = "",  # likewise, after who acts; "-" if a move alone says it
        joiners: str = "",  # words that mean nothing before one of its arguments
        needs_for_text: tuple[str, ...] = (),  # one of these, if the line starts with a name
        tidy: Callable[[Given], Given] = dict,  # for an argument that depends on another
        bind: Callable[[Given, Scope], Iterable[FollowUp] | None] | None = None,
        **fields: Ways,
    ) -> None:
        """`bind` turns words that only the campaign can explain into ids, in place. It may give
        remarks on how they were read."""
        self.target, self.example, self.more = target, example, more
        self.command = target if isinstance(target, type) and issubclass(target, Command) else None
        self.name = self.command.verb if self.command else target.__name__.rstrip("_")
        self.appends, self.is_action = appends or self.command is not None, is_action
        self.also = [words for words in also.split(", ") if words]
        self.says = [words.strip("-") for words in says.split(", ") if words]
        self.joiners, self.needs_for_text = joiners.split(), needs_for_text
        self.tidy, self.bind = tidy, bind
        if self.command:
            fields |= {f: way for f, way in _USUAL.items() if f in self.command.model_fields}
        ways = [
            (f, w) for f, some in fields.items() for w in (some if type(some) is list else [some])
        ]
        args = [(field, way) for field, way in ways if isinstance(way, Arg)]
        options = [(field, way) for field, way in ways if isinstance(way, Opt)]
        # The rest of the line comes last.
        self.args = dict(sorted(args, key=lambda a: (a[1].is_remark, a[1].rest, a[1].by_phrase)))
        self.options = {option.flag: (field, option) for field, option in options}
        self.phrases = [(field, way) for field, way in ways if isinstance(way, Phrase)]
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
    def needs_the_program(self) -> bool:
        """Whether it takes files or a terminal, which a session file or a chat does not have."""
        options = self.verb.options.values()
        return self.verb.is_action or any(o.holds_terminal and f in self.given for f, o in options)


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
