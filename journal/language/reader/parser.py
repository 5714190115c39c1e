"""From a line to the one thing that it means. With two meanings, or none, it is refused."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from journal.errors import UsageError
from journal.language.grammar import GRAMMAR, Grammar, UnknownVerbError
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.exact import Attempt, Exact, attempt
from journal.language.reader.options import (
    Flag,
    HelpWantedError,
    UnknownOptionError,
    as_its_variant,
    flagged,
    is_outers,
    take_flags,
)
from journal.language.spelling import suggested_line
from journal.language.syntax import THEN, Opt, ParsedLine, Said, Verb, several
from journal.language.words import Word, from_shell, split, trim
from journal.text.matching import quote
from journal.text.values import MAX_TEXT, text

# The frames are loaded only for a line that the exact reader cannot settle.
if TYPE_CHECKING:
    from journal.language.reader.readings import Frames, Reading

Words = tuple[list[Word], list[Flag]]  # a line's options, and its other words


class TwoReadingsError(UsageError):
    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__(
            "That can be read in more than one way.", f"Type one of: {'  or:  '.join(lines)}"
        )
        self.lines = lines


def parse(line: str, lexicon: Lexicon, verbs: Grammar = GRAMMAR) -> ParsedLine:
    line = _within_limit(trim(text(line) if len(line) <= MAX_TEXT else line))
    if not line:
        raise UsageError("The command is empty.", "Start with a verb, as in: note It rains")
    return Parser(line, verbs, lexicon).parse(split(line))


def parse_arguments(arguments: Sequence[str], lexicon: Lexicon, verbs: Grammar) -> ParsedLine:
    if len(arguments) == 1 and " " in arguments[0]:  # all of it in quotes, to keep the shell off it
        return parse(arguments[0], lexicon, verbs)
    line = _within_limit(" ".join(quote(text(word)) for word in arguments))
    return Parser(line, verbs, lexicon).parse(from_shell(arguments))


def _within_limit(line: str) -> str:
    if len(line) > 4 * MAX_TEXT:
        raise UsageError(f"A text is at most {MAX_TEXT:,} characters.", "Split it in two.")
    return line


class Parser(NamedTuple):
    line: str
    verbs: Grammar
    lexicon: Lexicon
    outer: Verb | None = None  # the correction that these words stand inside

    def parse(self, typed: list[Word]) -> ParsedLine:
        """A player's name that makes no sense as their PC's is an ordinary word."""
        try:
            return self._parse(typed)
        except UsageError:
            if self.lexicon.names_a_player(self.line):
                with suppress(UsageError):
                    return self._replace(lexicon=self.lexicon.without_players())._parse(typed)
            raise

    def _parse(self, typed: list[Word]) -> ParsedLine:
        """A typographic dash starts an option, unless it turns out to be inside the free text."""
        words, flags = self.apart(typed)
        dashes = [flag for flag in flags if flag.may_be_text and 0 < flag.after < len(words)]
        try:
            said = self._read(words, flags)
            dashes = [flag for flag in dashes if _is_inside_a_text(flag, words, said)]
        except UsageError:
            if not dashes:
                raise
        if dashes:
            words, flags = self.apart(typed, [flag.place for flag in dashes])
            said = self._read(words, flags)
        names = {flag.name for flag in flags}
        return ParsedLine(said, self.line, "--json" in names, "--dry-run" in names, "--mc" in names)

    def apart(self, words: list[Word], as_text: Sequence[int] = ()) -> Words:
        return take_flags(words, _flags_for(self.verb_of(words)), self.lexicon, as_text)

    def verb_of(self, words: Sequence[Word]) -> Verb | None:
        is_plain = words and not words[0].is_literal
        return self.verbs.find(words[0].text.rstrip(":,")) if is_plain else None

    def _read(self, words: list[Word], flags: list[Flag]) -> Said:
        if not words:
            raise UsageError("That has options, and nothing else.", "Start with a verb.")
        own = self.verb_of(words)
        if own and own.nested and (self.outer or words[2:]):
            return self._correction(own, words, flags)
        if len(parts := list(_parts(words, flags))) > 1:
            return several([self._read(*part) for part in parts])
        exact = Attempt()
        if own:
            own, words, flags = as_its_variant(own, words, flags)
            mine = [flag for flag in flags if not is_outers(flag, own, self.outer)]
            exact = attempt(own, words, self.line, self.lexicon, mine)
        return exact.said if exact.said and exact.is_final else self._by_frames(words, flags, exact)

    def _frames(self, words: list[Word], flags: list[Flag]) -> "Frames":
        from journal.language.reader.readings import Frames

        return Frames(words, self.line, flags, self.lexicon, self.verbs, self.outer)

    def _by_frames(self, words: list[Word], flags: list[Flag], exact: Attempt) -> Said:
        is_a_name = self.lexicon.fit(Known.PERSON, words[0].text) >= Fit.WORDS
        own = None if is_a_name else self.verb_of(words)
        readings = self._frames(words, flags).best(own.name if own else "")
        best = readings[0] if readings else None
        # No verb takes a line from a character of its name.
        is_theirs = is_a_name and best and best.is_sure and best.sentence.subject
        if exact.said and (not best or (exact.has_own_text and not is_theirs)):
            return exact.said
        # A player need not name themselves, but here someone is named, and so is a stranger.
        is_whole = exact.has_a_stranger and self.lexicon.fit(Known.PERSON, words[1].text)
        if exact.said and is_whole and self.lexicon.me and best and best.sentence.has_loose:
            return exact.said
        if best and not best.doubt and (best.is_sure or best.has_a_stranger):
            return self._settled([reading.said for reading in readings if not reading.doubt])
        is_about_another = best and exact.said and best.said.parts[0].verb is not exact.said.verb
        if (
            exact.said
            and best
            and best.sentence.has_loose
            and (exact.has_a_stranger or is_about_another)
        ):
            return exact.said  # the rules will say what was perhaps meant
        failure = exact.failure
        if own and isinstance(failure, UnknownOptionError) and failure.flag not in GRAMMAR.flags:
            raise failure  # no other reading could take it either
        if best and best.doubt and (exact.said or not best.is_vague):
            raise copy(best.doubt)
        known = () if failure else [*self.verbs.verbs(), *self.lexicon.pcs()]
        raise failure or UnknownVerbError(words[0].text, known, is_name=is_a_name)

    def _settled(self, saids: list[Said]) -> Said:
        """The state helps: of two readings, only one may be possible."""
        from journal.language.reader.rehearsing import possible, without_repeats

        saids = [*(without_repeats(said, self.lexicon) for said in saids), *saids]
        if len(saids := possible(saids, self.lexicon)) > 1:
            lead = " ".join(self.line.split()[:2]) + " " if self.outer else ""
            lines = [lead + suggested_line(said, self.lexicon) for said in saids]
            raise TwoReadingsError(lines)
        return saids[0]

    def every_reading(self, typed: list[Word]) -> Iterator["Reading"]:
        """However doubtful."""
        words, flags = self.apart(typed)
        yield from self._frames(words, flags).every()
        if (own := self.verb_of(words)) and own.nested and words[2:]:
            entry = self._entry(own, words)
            for one in self._replace(outer=own)._frames(*_between(words, flags, 2)).every():
                yield one._replace(said=Said(own, entry | {own.nested: one.said}))

    # A command inside a correction

    def _entry(self, verb: Verb, words: list[Word]) -> dict[str, object]:
        return Exact(verb, words[1:2], self.line, self.lexicon, ()).given

    def _correction(self, verb: Verb, words: list[Word], flags: list[Flag]) -> Said:
        if self.outer:
            raise self.outer.error(f"{verb.name} cannot stand inside {self.outer.name}.")
        try:
            entry = self._entry(verb, words)
            inner, outers = self._replace(outer=verb)._inner(verb, *_between(words, flags, 2))
        except HelpWantedError:
            raise
        except UsageError as error:
            with suppress(UsageError):  # it may be said in words, as in: amend last roll to 4,5
                return self._by_frames(words, flags, Attempt(failure=error))
            raise
        options = flagged(verb, [*(flag for flag in flags if flag.after <= 2), *outers])
        return Said(verb, entry | {str(verb.nested): inner} | options)

    def _inner(self, outer: Verb, words: list[Word], flags: list[Flag]) -> tuple[Said, list[Flag]]:
        """With the options that are the correction's."""
        parser = self
        inside = split(words[0].text) if words[0].quoted else []
        if inside and (len(words) == 1 or self.verb_of(inside)):  # the whole command is in quotes
            parser = self._replace(line=words[0].text)
            inside, more = parser.apart(inside)
            words, flags = (
                inside + [Word(word.text, word.quoted) for word in words[1:]],
                more + flags,
            )
        said = parser._read(words, flags)
        verbs = [part.verb for part in said.parts]
        for verb in verbs:
            if not verb.is_play:
                raise outer.error(f"{verb.name} cannot stand inside {outer.name}.")
        return said, [flag for flag in flags if all(is_outers(flag, verb, outer) for verb in verbs)]


@cache
def _flags_for(verb: Verb | None) -> dict[str, Opt]:
    return GRAMMAR.flags | (verb.offered if verb else {})


def _is_inside_a_text(flag: Flag, words: list[Word], said: Said) -> bool:
    around = f"{words[flag.after - 1].text} {words[flag.after].text}"
    inner = said.given.get(said.verb.nested or "", said)
    given = (value for part in inner.parts for value in part.given.values())
    return any(around in value for value in given if isinstance(value, str))


def _between(words: list[Word], flags: list[Flag], start: int, end: int | None = None) -> Words:
    own = (flag for flag in flags if start < flag.after <= len(words[:end]))
    return words[start:end], [flag._replace(after=flag.after - start) for flag in own]


def _parts(words: list[Word], flags: list[Flag]) -> Iterator[Words]:
    cuts = [
        at
        for at, word in enumerate(words)
        if word.text == THEN and not (word.is_literal or word.quoted)
    ]
    for start, end in zip([-1, *cuts], [*cuts, len(words)], strict=True) if cuts else ():
        yield _between(words, flags, start + 1, end)
