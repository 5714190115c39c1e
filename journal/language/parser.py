"""Binding words to a verb's arguments."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from journal.errors import UsageError, did_you_mean
from journal.language.syntax import (
    COMMAND,
    HELP,
    Arg,
    Known,
    Names,
    Opt,
    Verb,
    no_names,
    syntax,
    usage,
)
from journal.language.text import DASHES, loose
from journal.language.values import MAX_TEXT, is_dice, quoted, text
from journal.language.words import Word, from_shell, quote, rejoin, split, trim

# A word processor turns two hyphens into one dash, and a hurried hand types one.
_OPTION = re.compile(rf"(--|-?[{DASHES}][-{DASHES}]?|-)([^\W\d][^=\s]*)(?:=(.*))?", re.DOTALL)

_OTHER_WORDS = {
    **dict.fromkeys(("delete", "remove", "cancel"), "strike N"),
    **dict.fromkeys(("edit", "fix", "change"), "amend N COMMAND"),
    **dict.fromkeys(("damage", "hurt", "hit"), "harm WHO N"),
    **dict.fromkeys(("backup", "save"), "export jsonl --out FILE"),
    **{word: f"session {word}" for word in ("start", "end")},
}

Lookup = Callable[[str], type[Verb]]


class ParsedLine(NamedTuple):
    verb: Verb
    line: str = ""
    json: bool = False
    dry_run: bool = False
    mc: bool = False
    answers: Mapping[str, Any] = {}  # to a question that the same line raised before


class HelpWantedError(UsageError):
    def __init__(self, verb: type[Verb]) -> None:
        super().__init__("--help is not something to log.", f"Usage: {usage(verb)}")
        self.verb = verb


def unknown_verb(word: str, verbs: Collection[str]) -> UsageError:
    meant = _OTHER_WORDS.get(loose(word))
    near = f"Did you mean {meant}? " if meant else did_you_mean(word, verbs)
    return UsageError(
        f"{quoted(word)} is not a verb.", f"{near}A line starts with its verb; `help` lists them."
    )


def parse(line: str, lookup: Lookup, names: Names = no_names) -> ParsedLine:
    line = _within_limit(trim(text(line) if len(line) <= MAX_TEXT else line))
    if not line:
        raise UsageError("The command is empty.", "Start with a verb, as in: note It rains")
    return _parse(split(line), line, lookup, names)


def parse_arguments(
    arguments: Sequence[str], lookup: Lookup, names: Names = no_names
) -> ParsedLine:
    line = _within_limit(" ".join(quote(text(word)) for word in arguments))
    return _parse(from_shell(arguments), line, lookup, names)


def _within_limit(line: str) -> str:
    if len(line) > 4 * MAX_TEXT:
        raise UsageError(f"A text is at most {MAX_TEXT:,} characters.", "Split it in two.")
    return line


def _parse(words: list[Word], line: str, lookup: Lookup, names: Names) -> ParsedLine:
    binder = Binder(lookup(words[0].text), line, lookup, names)
    verb = binder.feed(words[1:]).finish()
    flags = binder.switches
    return ParsedLine(verb, line, "--json" in flags, "--dry-run" in flags, "--mc" in flags)


class Binder:
    """Deals out words to one verb's arguments and options, left to right."""

    def __init__(
        self,
        verb: type[Verb],
        line: str,
        lookup: Lookup,
        names: Names,
        outer: "Binder | None" = None,
    ) -> None:
        self.verb = verb
        self.form = syntax(verb)
        self.line = line
        self.lookup = lookup
        self.names = names
        self.outer = outer
        self.inner: Binder | None = None
        self.switches: set[str] = outer.switches if outer else set()
        self.given: dict[str, Any] = {}
        self.unfilled = list(self.form.args.items())
        self.wanting: Opt | None = None  # an option that the line ended on
        self.joiner_seen = False
        self._runs: list[list[Word]] = [[]]  # free text, in pieces if options interrupt it

    def feed(self, words: list[Word]) -> "Binder":
        pending = words[::-1]
        only_text = False
        while pending:
            word = pending.pop()
            if word.text == "--" and not word.quoted and not only_text:
                only_text = True
                # In the middle of a typed sentence it is also a dash.
                if self._runs[-1] and word.start >= 0:
                    self._runs[-1].append(word)
            elif not only_text and (option := self._as_option(word)):
                self._take_option(*option, pending)
                self._runs.append([])
            elif self.unfilled and self.unfilled[0][1].label == COMMAND:
                self._take_command([word, *reversed(pending)])
                break
            else:
                kind = self.unfilled[0][1].names if self.unfilled else None
                self._take_word(self._whole_name(word, pending, kind))
        return self

    def _whole_name(self, word: Word, pending: list[Word], kind: Known | None) -> Word:
        """The word, with those after it that go on to spell a known name."""
        while kind and not word.quoted and pending and pending[-1].text[:1].isalpha():
            known, longer = self.names(kind), f"{word.text} {pending[-1].text}"
            run = f" {loose(longer)} "
            if (kind is Known.PERSON and loose(word.text) in known) or not any(
                run in f" {name} " for name in known
            ):
                break
            word = word._replace(text=longer, end=pending.pop().end)
        return word

    def finish(self) -> Verb:
        if self.wanting:
            raise self._error(f"{self.wanting.flag} needs a value: {self.wanting.label}.")
        if self.inner:
            self.given[self.unfilled[0][0]] = self.inner.finish()
        if pieces := [rejoin(run, self.line) for run in self._runs if run]:
            field, arg = self.unfilled[0]
            self._set(field, arg.label, arg.read(" ".join(pieces)))
        if not self.form.required <= self.given.keys():
            labels = {field: option.flag for field, option in self.form.options.values()}
            labels = {f: f"{a.after} {a.label}".strip() for f, a in self.form.args.items()} | labels
            missing = [labels[f] for f in labels if f in self.form.required - self.given.keys()]
            raise self._error(f"{self.verb.verb} needs {' and '.join(missing)}.")
        verb = self.verb(**self.given)
        verb.check()
        return verb

    def _as_option(self, word: Word) -> tuple[str, str | None] | None:
        found = None if word.quoted else _OPTION.fullmatch(word.text)
        if not found:
            return None
        flag = f"--{loose(found[2])}"
        # A dash before any other word is punctuation.
        return (flag, found[3]) if found[1] == "--" or flag in self.flags() else None

    def flags(self) -> list[str]:
        own = [*self.form.options, *(option.flag for option in self.form.common)]
        return own + self.outer.flags() if self.outer else own

    def _take_option(self, flag: str, value: str | None, pending: list[Word]) -> None:
        if flag == HELP.flag:
            raise HelpWantedError(self.verb)
        if flag not in self.flags():
            raise UsageError(
                f"{self.verb.verb} has no option {quoted(flag)}.",
                f"{did_you_mean(flag, self.flags())}If it is text, put -- before it. "
                f"Usage: {usage(self.verb)}",
            )
        if flag not in self.form.options and self.outer:
            self.outer._take_option(flag, value, pending)
            return
        field, option = self.form.options.get(flag, ("", None))
        if option is None or not option.label:
            if value is not None:
                raise self._error(f"{flag} takes no value.")
            if option:
                self.given[field] = True
            else:
                self.switches.add(flag)
            return
        if value is None and pending and not self._as_option(pending[-1]):
            value = self._whole_name(pending.pop(), pending, option.names).text
        if value is None:
            self.wanting = option
        elif option.many:
            self.given[field] = (*self.given.get(field, ()), option.read(value))
        else:
            self._set(field, flag, option.read(value))

    def _take_command(self, words: list[Word]) -> None:
        line = self.line
        if words[0].quoted and words[0].text.strip():  # the whole command was put in quotes
            line = words[0].text
            words = split(line) + [Word(word.text, word.quoted) for word in words[1:]]
        if is_dice(words[0].text) and "--dice" in self.form.options:
            raise self._error(f"{quoted(words[0].text)} is not a verb.", "Did you mean --dice? ")
        verb = self.lookup(words[0].text)
        if any(arg.label == COMMAND for arg in syntax(verb).args.values()):
            raise self._error(f"{verb.verb} cannot stand inside {self.verb.verb}.")
        self.inner = Binder(verb, line, self.lookup, self.names, self).feed(words[1:])

    def _take_word(self, word: Word) -> None:
        while self.unfilled and self._passes_over(word):
            self.unfilled.pop(0)
        if not self.unfilled:
            flag = f"--{loose(word.text).lstrip('-')}"
            raise self._error(
                f"{self.verb.verb} does not expect {quoted(word.text)}.",
                f"Did you mean {flag}? "
                if flag in self.flags()
                else 'A name or value of several words goes in "quotes". ',
            )
        field, arg = self.unfilled[0]
        if arg.rest:
            self._runs[-1].append(word)
        elif arg.many:
            self.given[field] = (*self.given.get(field, ()), arg.read(word.text))
        elif arg.after and not self.joiner_seen:
            if loose(word.text) != arg.after:
                raise self._error(f"Expected '{arg.after}', not {quoted(word.text)}.")
            self.joiner_seen = True
        else:
            self._set(field, arg.label, arg.read(word.text))
            self.unfilled.pop(0)

    def _passes_over(self, word: Word) -> bool:
        """Whether the next argument is optional, and this word belongs to the one after it."""
        field, arg = self.unfilled[0]
        if field in self.form.required or len(self.unfilled) < 2:
            return False
        following: Arg = self.unfilled[1][1]
        is_joiner = bool(following.after) and loose(word.text) == following.after
        return is_joiner or bool(arg.unless and arg.unless(word.text))

    def _set(self, field: str, label: str, value: Any) -> None:
        if field in self.given:
            raise self._error(f"{label} is given twice.")
        self.given[field] = value

    def _error(self, message: str, hint: str = "") -> UsageError:
        return UsageError(message, f"{hint}Usage: {usage(self.verb)}")
