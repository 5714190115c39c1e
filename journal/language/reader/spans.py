"""What the words from some place in a line could be: a name, a value, a phrase or text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from journal.errors import UsageError
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.syntax import Arg, Opt, Phrase
from journal.language.words import Word, rejoin
from journal.text import values
from journal.text.matching import DASHES, SMALL_WORDS, loose
from journal.text.values import Reader

_LONGEST_NAME = 12
_LABELS = ("size", "strength", "status", "armor")  # with a bad number, still no part of a name
_STOPS = ",;:."
_POSSESSIVE = re.compile(r"['’]s?$")
_NOT_IN_A_NAME = re.compile(r"[+-]\d+|\d,\d")


class Span(NamedTuple):
    start: int
    end: int
    value: Any
    faults: tuple[UsageError | None, ...] = ()  # None is a name that no one has
    unexplained: int = 0
    is_informal: bool = False
    is_exact: bool = False  # it is someone's whole name


class Spans:
    def __init__(self, words: Sequence[Word], line: str, lexicon: Lexicon) -> None:
        self.words, self.line, self._lexicon = words, line, lexicon
        self.keys = [loose(word.text[:200]).rstrip(_STOPS) or word.text for word in words]
        self._is_new = False
        self._phrases: dict[tuple[int, int, bool], list[Span]] = {}
        self._names: dict[tuple[int, Known], list[tuple[Span, Fit]]] = {}

    def is_plain(self, at: int) -> bool:
        return not (self.words[at].quoted or self.words[at].is_literal)

    def _joined(self, start: int, end: int) -> str:
        return " ".join(word.text for word in self.words[start:end])

    def _ends(self, start: int) -> Iterator[int]:
        """Where a name that starts here could end. Quotes and options bound it."""
        first = self.words[start]
        yield start + 1
        for at in range(start + 1, min(len(self.words), start + _LONGEST_NAME)):
            word = self.words[at]
            if first.quoted or word.quoted or word.piece != first.piece:
                return
            yield at + 1

    def value(self, start: int, end: int, read: Reader) -> Span:
        text = self._joined(start, end)
        try:
            return Span(start, end, read(text))
        except UsageError as error:
            try:
                return Span(start, end, read(text.rstrip(_STOPS)), is_informal=True)
            except UsageError:
                return Span(start, end, None, (error,))

    def text(self, start: int, end: int, arg: Arg) -> Span:
        pieces = groupby(self.words[start:end], lambda word: word.piece)
        text = " ".join(rejoin(list(words), self.line) for _, words in pieces)
        if arg.is_remark and self.is_plain(start):
            text = re.sub(rf"^[-:{DASHES}]+\s+|^\((.*)\)$", r"\1", text)
            text = "" if SMALL_WORDS.issuperset(self.keys[start:end]) else text
        try:
            return Span(
                start, end, arg.read(text), unexplained=end - start, is_informal=arg.is_remark
            )
        except UsageError as error:
            return Span(start, end, None, (error,), end - start)

    # Names

    def names(self, start: int, kind: Known, least: Fit, *, is_first: bool = False) -> list[Span]:
        """Only a line's first argument can be a name that a small word or a number is part of."""
        if (start, kind) not in self._names:
            self._names[start, kind] = list(self._fitting(start, kind))
        key = self.keys[start]
        is_slight = key in SMALL_WORDS or not any(map(str.isalpha, key))
        is_slight = is_slight and not is_first and not self.words[start].quoted
        return [
            span
            for span, fit in self._names[start, kind]
            if fit >= (Fit.EXACT if is_slight and span.end == start + 1 else least)
        ]

    def _fitting(self, start: int, kind: Known) -> Iterator[tuple[Span, Fit]]:
        if self.keys[start] == "the" and start + 2 in self._ends(start) and self.is_plain(start):
            for span in self.names(start + 1, kind, Fit.WORDS):
                if self._lexicon.fit(kind, self._joined(start, span.end)) < Fit.WORDS:
                    yield span._replace(start=start, is_informal=True), Fit.WORDS
        is_past_a_name = False
        for end in self._ends(start):
            typed, is_several = self._joined(start, end), end > start + 1
            bare = _POSSESSIVE.sub("", typed.rstrip(_STOPS))
            fit, name = max(
                (
                    (self._lexicon.fit(kind, name), name)
                    for name in dict.fromkeys((typed, bare))
                    if name
                ),
                key=lambda option: option[0],
                default=(Fit.NONE, ""),
            )
            if fit >= (Fit.WORDS if is_several else Fit.START) and len(name) <= values.MAX_NAME:
                is_exact = fit is Fit.EXACT and kind.is_someone
                is_informal = is_past_a_name or name != typed
                is_informal |= kind is Known.MOVE and fit < Fit.EXACT
                yield Span(start, end, values.name(name), (), 0, is_informal, is_exact), fit
                is_past_a_name |= is_exact
            elif (
                not fit
                and self.keys[end - 1] not in SMALL_WORDS
                and (is_several or kind.is_someone)
            ):
                return  # a move's first word may fit several, and its second only one

    def is_name_like(self, start: int, *, lone: bool) -> bool:
        """Whether text from here is more likely a name that we do not know. With `lone`, any one
        word is."""
        if self.words[start].is_literal or self.keys[start] in SMALL_WORDS:
            return False
        rest = [word.text for word in self.words[start:] if word.text[:1].isalpha()]
        if not self.words[start].text[:1].isalpha() or " " in rest[0]:
            return False
        is_short = len(rest) == 1 if lone else len(rest) == 1 and rest[0][0].isupper()
        return is_short or self._lexicon.is_near(rest[0])

    def unknown_name(self, start: int, own: Arg | Opt, *, is_first: bool = False) -> Span:
        """It is left to the rules to say who was perhaps meant."""
        word, key = self.words[start], self.keys[start]
        if not is_first and not word.quoted and (key in SMALL_WORDS or key[:1] in "0123456789+-"):
            what = "anyone's name" if own.names and own.names.is_someone else "a stat or a move"
            error = UsageError(
                f"{values.quoted(word.text)} is not {what}.", f"Give {own.label} there."
            )
            return Span(start, start + 1, None, (error,), 1)
        span = self.value(start, start + 1, own.read)
        return span._replace(faults=span.faults or (None,))

    def new_names(self, start: int, read: Reader, *, is_of_someone: bool) -> list[Span]:
        spans, self._is_new = [], True
        for end in self._ends(start):
            if end > start + 1 and _NOT_IN_A_NAME.fullmatch(self.keys[end - 1]):
                break
            span = self.value(start, end, read)
            lettered = [word.text for word in self.words[start:end] if not word.text.isdigit()]
            first, last = lettered[:1] or [""], self.words[end - 1].text
            is_odd = first[0][:1].isupper() and lettered[-1].islower() if lettered else False
            if is_of_someone and end > start + 1 and (is_odd or self.keys[end - 2] in _LABELS):
                way_out = 'If all of it is the name, put it in "quotes".'
                fault = UsageError(
                    f"{values.quoted(last)} does not look like part of a name.", way_out
                )
                span = span._replace(faults=(fault,))
            spans.append(span._replace(unexplained=end - start - 1, is_informal=end > start + 1))
        return spans

    # Phrases

    def said(self, at: int, phrase: Phrase, own: Arg | Opt) -> list[Span]:
        """Each way in which a phrase starts here. Many readings of a line ask the same."""
        if (key := (at, id(phrase), self._is_new)) not in self._phrases:
            self._phrases[key] = list(self._phrase(at, phrase.pattern.split(), phrase, own))
        return self._phrases[key]

    def _phrase(
        self, at: int, tokens: Sequence[str], phrase: Phrase, own: Arg | Opt
    ) -> Iterator[Span]:
        """A span's `start` is that of its value."""
        if not tokens or tokens[0] == "$":
            if not tokens or at == len(self.words):
                yield Span(at, at, True)
            return
        token, rest = tokens[0], tokens[1:]
        if token.endswith("?"):
            yield from self._phrase(at, rest, phrase, own)
        if at == len(self.words) or self.words[at].is_literal:
            return
        if "_" in token:
            for value in self._values(at, token, phrase, own):
                for span in self._phrase(value.end, rest, phrase, own):
                    yield value._replace(end=span.end)
        elif self.is_plain(at) and self.keys[at].strip("()") in token.rstrip("?").split("|"):
            yield from self._phrase(at + 1, rest, phrase, own)

    def _values(self, at: int, token: str, phrase: Phrase, own: Arg | Opt) -> Iterator[Span]:
        read = phrase.read or own.read
        if phrase.run:
            ends = range(at + 1, len(self.words) + 1)
            fits = re.compile(phrase.run).fullmatch
            if whole := [end for end in ends[:24] if fits(loose(self._joined(at, end)))]:
                yield self.value(at, whole[-1], read)
        elif own.names and own.names is not Known.NEW and not phrase.read:
            # The start of a word is a name only if nothing makes it the start of a text.
            is_alone = not any(key[:1].isalpha() for key in self.keys[at + 1 : at + 2])
            is_plain = phrase.pattern == "_" and own.names.is_someone
            spans = self.names(at, own.names, Fit.START if is_alone and is_plain else Fit.WORDS)
            is_doubtful = own.names is Known.PLAYBOOK and self.words[at].text.istitle()
            yield from (s._replace(unexplained=(s.end - at) * is_doubtful) for s in spans)
            if is_plain and not spans and self.is_name_like(at, lone=False):
                yield self.unknown_name(at, own)
        elif self.is_plain(at):
            follows_a_new_name = phrase.pattern == "_" and at > 0 and self._is_new
            for before, _, after in (option.partition("_") for option in token.split("|")):
                word = self.words[at].text if before == after == "" else self.keys[at]
                if word.startswith(before) and word.endswith(after) and word != before + after:
                    core = word[len(before) : len(word) - len(after)].rstrip(_STOPS)
                    if not _reads(read, core):
                        continue
                    value = read(core)
                    # With its capital, Night may as well be the end of Father Night.
                    yield Span(at, at + 1, value, unexplained=follows_a_new_name and word.istitle())


@lru_cache(maxsize=16384)
def _reads(read: Reader, word: str) -> bool:
    """Most words fit no phrase, and an error with its "did you mean" is slow to make."""
    try:
        read(word)
    except UsageError:
        return False
    return True
