"""Taking a line's options out of its words."""

import re
from collections.abc import Collection
from typing import Any

from journal.errors import UsageError, did_you_mean
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.spans import Spans
from journal.language.syntax import COMMAND, HELP, Opt, Verb
from journal.language.words import Word
from journal.text.matching import DASHES, loose
from journal.text.values import quoted

# A word processor turns two hyphens into one dash, and a hurried hand types one.
_OPTION = re.compile(rf"(--|-?[{DASHES}][-{DASHES}]?|-)([^\W\d][^=\s]*)(?:=(.*))?", re.DOTALL)
_CLOSING_DASH = re.compile(rf"[{DASHES}]\W*$|[^\W\d][{DASHES[2:]}][^\W\d]")


class HelpWantedError(UsageError):
    def __init__(self, verb: Verb) -> None:
        super().__init__("--help is not something to log.", f"Usage: {verb.usage}")
        self.verb = verb.name


class Options:
    """One verb's options, and the words that are left for its arguments."""

    def __init__(self, verb: Verb, lexicon: Lexicon, outer: "Options | None" = None) -> None:
        self.verb, self.outer = verb, outer
        self._lexicon = lexicon
        self.given: dict[str, Any] = {}
        self.passed_on: list[tuple[str, Any]] = []  # to the verb that this one stands inside
        self.switches: set[str] = set()
        self.words: list[Word] = []
        self.command: list[Word] = []  # the words of a command inside this one
        self.wanting: Opt | None = None  # an option that the line ended on
        # The options that could as well be a dash and a word: their place in the line, and in
        # `words`.
        self.doubtful: dict[int, int] = {}

    def take(self, words: list[Word], as_text: Collection[int] = ()) -> "Options":
        labels = [arg.label for arg in self.verb.args.values()]
        at, cuts, is_literal = 0, 0, False
        while at < len(words):
            word, at = words[at], at + 1
            if word.text == "--" and not word.quoted and not is_literal:
                is_literal = True
                if word.start >= 0:  # in the middle of a typed sentence it is also a dash
                    self.words.append(word._replace(piece=word.piece + cuts, is_literal=True))
            elif (
                not is_literal
                and at - 1 not in as_text
                and (option := self._as_option(words, at - 1))
            ):
                if self._is_doubtful(word, option[0]):
                    self.doubtful[at - 1] = len(self.words)
                at, cuts = self._take(*option, words, at), cuts + 1
            elif labels[len(self.words) :][:1] == [COMMAND]:
                self.command = words[at - 1 :]
                break
            else:
                self.words.append(word._replace(piece=word.piece + cuts, is_literal=is_literal))
        return self

    def without_the_dashes(self) -> list[Word]:
        """The words, if the -- among them only marks where the text starts."""
        first = next((word for word in self.words if word.is_literal), None)
        return [word for word in self.words if word is not first or word.text != "--"]

    def flags(self) -> list[str]:
        own = [*self.verb.options, *(option.flag for option in self.verb.common)]
        return own + self.outer.flags() if self.outer else own

    def _as_option(self, words: list[Word], at: int) -> tuple[str, str | None] | None:
        found = None if words[at].quoted else _OPTION.fullmatch(words[at].text)
        if not found:
            return None
        flag = f"--{loose(found[2])}"
        if found[1] == "--":
            return flag, found[3]
        # A dash before any other word is punctuation, and so is one that another closes.
        is_closed = found[1] != "-" and any(
            _CLOSING_DASH.search(w.text) and not _OPTION.fullmatch(w.text) for w in words[at + 1 :]
        )
        return (flag, found[3]) if flag in self.flags() and not is_closed else None

    def _is_doubtful(self, word: Word, flag: str) -> bool:
        _, option = self.verb.options.get(flag, ("", None))
        return not word.text.startswith("--") and not (option and option.is_cautious)

    def _owner(self, flag: str) -> "Options":
        _, option = self.verb.options.get(flag, ("", None))
        is_outers = option is None or (option.yields and self.outer and flag in self.outer.flags())
        return self.outer if self.outer and is_outers else self

    def _take(self, flag: str, value: str | None, words: list[Word], at: int) -> int:
        """Gives the place of the next word."""
        if flag == HELP.flag:
            raise HelpWantedError(self.verb)
        if flag not in self.flags():
            raise UsageError(
                f"{self.verb.name} has no option {quoted(flag)}.",
                f"{did_you_mean(flag, self.flags())}If it is text, put -- before it. "
                f"Usage: {self.verb.usage}",
            )
        owner = self._owner(flag)
        field, option = owner.verb.options.get(flag, ("", None))
        if option is None or not option.label:
            if value is not None:
                raise owner.error(f"{flag} takes no value.")
            if option:
                self._keep(owner, field, True)
            else:
                self.switches.add(flag)
            return at
        if value is None and at < len(words) and not self._as_option(words, at):
            value, at = self._whole_name(words, at, option.names)
        if value is None:
            self.wanting = option
        else:
            self._keep(owner, field, option.read(value))
        return at

    def _whole_name(self, words: list[Word], at: int, kind: Known | None) -> tuple[str, int]:
        """The word, with those after it that go on to spell a known name."""
        spans = Spans(words, "", self._lexicon).names(at, kind, Fit.WORDS) if kind else []
        plain = [
            span for span in spans if not span.is_informal and words[span.end - 1].text[0] != "-"
        ]
        if len(spans) > len(plain) and all(w.text.isdigit() for w in words[at + 1 : spans[-1].end]):
            plain = spans  # the 2 of Guard 2
        return (plain[-1].value, plain[-1].end) if plain else (words[at].text, at + 1)

    def _keep(self, owner: "Options", field: str, value: Any) -> None:
        if owner is not self:
            self.passed_on.append((field, value))
        else:
            self.keep(field, value)

    def keep(self, field: str, value: Any) -> None:
        option = next(option for name, option in self.verb.options.values() if name == field)
        if option.many:
            value = (*self.given.get(field, ()), *(value if isinstance(value, tuple) else [value]))
        elif field in self.given and option.label:
            raise self.error(f"{option.flag} is given twice.")
        self.given[field] = value

    def error(self, message: str, hint: str = "") -> UsageError:
        return UsageError(message, f"{hint}Usage: {self.verb.usage}")
