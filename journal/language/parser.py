"""From a line to the one thing that it means. With two meanings, or none, it is refused."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from journal.errors import UsageError, did_you_mean
from journal.language.lexicon import NO_NAMES, Fit, Known, Lexicon
from journal.language.openings import other_openings
from journal.language.options import HelpWantedError, Options
from journal.language.readings import Matcher, Opening, Reading
from journal.language.spelling import spell
from journal.language.syntax import COMMAND, Verb, syntax
from journal.language.words import Word, from_shell, split, trim
from journal.text.matching import loose, quote
from journal.text.values import MAX_TEXT, is_dice, quoted, text

__all__ = ["HelpWantedError", "ParsedLine", "TwoReadingsError", "parse", "parse_arguments"]

_OTHER_WORDS = {
    **dict.fromkeys(("delete", "remove", "cancel"), "strike N"),
    **dict.fromkeys(("edit", "fix", "change"), "amend N COMMAND"),
    **dict.fromkeys(("oops", "no", "sorry", "wait", "actually"), "undo, or amend last COMMAND"),
    "hit": "harm WHO N",
    "clocks": "brief",
    **dict.fromkeys(("show", "look", "view"), "sheet WHO"),
    **dict.fromkeys(("backup", "save"), "export jsonl --out FILE"),
    **{word: f"session {word}" for word in ("start", "end")},
}


class Verbs(Protocol):
    def find(self, word: str) -> type[Verb] | None: ...

    def verbs(self) -> Mapping[str, type[Verb]]: ...

    def spoken(self) -> Iterable[type[Verb]]:
        """Those that a line may say otherwise than by starting with their name."""


class ParsedLine(NamedTuple):
    verb: Verb
    line: str = ""
    json: bool = False
    dry_run: bool = False
    mc: bool = False
    answers: Mapping[str, Any] = {}  # to a question that the same line raised before


class TwoReadingsError(UsageError):
    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__(
            "That can be read in more than one way.", f"Type one of: {'  or:  '.join(lines)}"
        )
        self.lines = lines


class UnknownVerbError(UsageError):
    def __init__(self, word: str, verbs: Iterable[str], *, is_name: bool = False) -> None:
        meant = _OTHER_WORDS.get(loose(word).rstrip(",.!"))
        near = f"Did you mean {meant}? " if meant else did_you_mean(word, verbs)
        super().__init__(
            f"No verb or move follows {quoted(word)}."
            if is_name
            else f"{quoted(word)} is not a verb.",
            f"{'' if is_name else near}`help` lists the verbs. To write down what happens: note "
            "TEXT",
        )


class Candidate(NamedTuple):
    """One reading of a line, with all that led to it."""

    reading: Reading
    matcher: Matcher
    options: Options


def parse(line: str, verbs: Verbs, lexicon: Lexicon = NO_NAMES) -> ParsedLine:
    line = _within_limit(trim(text(line) if len(line) <= MAX_TEXT else line))
    if not line:
        raise UsageError("The command is empty.", "Start with a verb, as in: note It rains")
    return Parser(line, verbs, lexicon).parse(split(line))


def parse_arguments(
    arguments: Sequence[str], verbs: Verbs, lexicon: Lexicon = NO_NAMES
) -> ParsedLine:
    line = _within_limit(" ".join(quote(text(word)) for word in arguments))
    return Parser(line, verbs, lexicon).parse(from_shell(arguments))


def _within_limit(line: str) -> str:
    if len(line) > 4 * MAX_TEXT:
        raise UsageError(f"A text is at most {MAX_TEXT:,} characters.", "Split it in two.")
    return line


class Parser(NamedTuple):
    line: str
    verbs: Verbs
    lexicon: Lexicon

    def parse(self, words: list[Word]) -> ParsedLine:
        verb, options = self._settle(words, None)
        flags = options.switches
        return ParsedLine(verb, self.line, "--json" in flags, "--dry-run" in flags, "--mc" in flags)

    def candidates(self, words: list[Word], outer: Options | None = None) -> list[Candidate]:
        """The best first. A verb's own name wins if the line makes sense with it."""
        own = self.verbs.find(words[0].text.removesuffix(":"))
        found = self._read(Opening(own, words[1:]), outer) if own else []
        if not found or found[0].reading.faults:
            for opening in other_openings(
                words, self.verbs.spoken(), self.lexicon, has_verb=bool(own)
            ):
                try:
                    found += self._read(opening, outer)
                except UsageError:
                    if not own:
                        raise
        if not found:
            raise self._no_verb(words)
        return sorted(found, key=lambda candidate: candidate.reading.cost)

    def _no_verb(self, words: list[Word]) -> UsageError:
        is_name = self.lexicon.fit(Known.PERSON, words[0].text) >= Fit.WORDS
        known = [*self.verbs.verbs(), *self.lexicon.pcs()]
        return UnknownVerbError(words[0].text, known, is_name=is_name)

    def _read(self, opening: Opening, outer: Options | None) -> list[Candidate]:
        """A typographic dash starts an option, unless it turns out to be inside the free text."""
        options = Options(opening.verb, self.lexicon, outer)
        try:
            found = self._match(opening, options.take(opening.words))
        except UsageError:
            with suppress(UsageError):
                if inside := [at for at in options.doubtful if at + 1 < len(opening.words)]:
                    retry = Options(opening.verb, self.lexicon, outer).take(opening.words, inside)
                    found = self._match(opening, retry)
                    if not found[0].reading.faults and found[0].reading.text.start < min(inside):
                        return found
            raise
        told = found[0].reading.text
        if inside := [
            at for at, place in options.doubtful.items() if told.start < place < told.stop
        ]:
            retry = Options(opening.verb, self.lexicon, outer).take(opening.words, inside)
            return self._match(opening, retry)
        return found

    def _match(self, opening: Opening, options: Options) -> list[Candidate]:
        def match(words: list[Word]) -> list[Candidate]:
            given = options.given | dict.fromkeys(
                _command_field(opening.verb) * bool(options.command)
            )
            matcher = Matcher(opening, words, self.line, given, self.lexicon)
            return [Candidate(reading, matcher, options) for reading in matcher.readings()]

        words = options.without_the_dashes()
        found = match(words)
        dashes = next((at for at, word in enumerate(words) if word.is_literal), len(words))
        is_a_dash = len(words) < len(options.words) and dashes - 1 in found[0].reading.text
        return match(options.words) if is_a_dash else found

    def _settle(self, words: list[Word], outer: Options | None) -> tuple[Verb, Options]:
        candidates = self.candidates(words, outer)
        best = [c for c in candidates if c.reading.cost == candidates[0].reading.cost]
        meanings: list[tuple[Verb, Options]] = []
        errors: list[UsageError] = []
        for candidate in best[:1] if best[0].options.command else best:
            try:
                verb = self._built(candidate)
            except UsageError as error:
                errors.append(error)
                continue
            if all(repr(verb) != repr(other) for other, _ in meanings):
                meanings.append((verb, candidate.options))
        if not meanings:
            raise errors[0]
        if len(meanings) > 1 and not best[0].reading.faults:
            lead = self.line[: words[0].start] if outer and words[0].start > 0 else ""
            raise TwoReadingsError([lead + spell(v, sorted(o.switches)) for v, o in meanings])
        return meanings[0]

    def _built(self, candidate: Candidate) -> Verb:
        reading, matcher, options = candidate
        if options.wanting:
            raise options.error(f"{options.wanting.flag} needs a value: {options.wanting.label}.")
        for fault in filter(None, reading.faults):
            raise fault
        inner = (
            dict.fromkeys(_command_field(matcher.verb), self._inner(options))
            if options.command
            else {}
        )
        given = options.given | inner
        for field, value in reading.given.items():
            given[field] = value + given[field] if field in given else value
        verb = matcher.verb(**given).tidied()
        verb.check()
        return verb

    def _inner(self, outer: Options) -> Verb:
        parser, words = self, outer.command
        if words[0].quoted and words[0].text.strip():  # the whole command was put in quotes
            inside = split(words[0].text)
            if len(words) == 1 or self.verbs.find(inside[0].text):
                parser = self._replace(line=words[0].text)
                words = inside + [Word(word.text, word.quoted) for word in words[1:]]
        if is_dice(words[0].text) and "--dice" in outer.form.options:
            raise outer.error(f"{quoted(words[0].text)} is not a verb.", "Did you mean --dice? ")
        if (own := self.verbs.find(words[0].text)) and _command_field(own):
            raise outer.error(f"{own.verb} cannot stand inside {outer.verb.verb}.")
        verb, options = parser._settle(words, outer)
        outer.switches |= options.switches
        for field, value in options.passed_on:
            outer.keep(field, value)
        return verb


def _command_field(verb: type[Verb]) -> list[str]:
    return [field for field, arg in syntax(verb).args.items() if arg.label == COMMAND]
