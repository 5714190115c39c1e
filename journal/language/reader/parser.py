"""From a line to the one thing that it means. With two meanings, or none, it is refused."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from journal.errors import UsageError
from journal.language.grammar import GRAMMAR, Grammar, UnknownVerbError
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.openings import other_openings
from journal.language.reader.options import Options
from journal.language.reader.readings import Matcher, Opening, Reading
from journal.language.spelling import spell_said
from journal.language.syntax import ParsedLine, Said
from journal.language.words import Word, from_shell, split, trim
from journal.text.matching import quote
from journal.text.values import MAX_TEXT, is_dice, quoted, text


class TwoReadingsError(UsageError):
    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__(
            "That can be read in more than one way.", f"Type one of: {'  or:  '.join(lines)}"
        )
        self.lines = lines


class Candidate(NamedTuple):
    """One reading of a line, with all that led to it."""

    reading: Reading
    matcher: Matcher
    options: Options


def parse(line: str, lexicon: Lexicon, verbs: Grammar = GRAMMAR) -> ParsedLine:
    line = _within_limit(trim(text(line) if len(line) <= MAX_TEXT else line))
    if not line:
        raise UsageError("The command is empty.", "Start with a verb, as in: note It rains")
    return Parser(line, verbs, lexicon).parse(split(line))


def parse_arguments(arguments: Sequence[str], lexicon: Lexicon, verbs: Grammar) -> ParsedLine:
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

    def parse(self, words: list[Word]) -> ParsedLine:
        said, options = self._settle(words, None)
        flags = options.switches
        return ParsedLine(said, self.line, "--json" in flags, "--dry-run" in flags, "--mc" in flags)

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
            given = dict(options.given)
            if options.command and opening.verb.nested:
                given[opening.verb.nested] = None
            matcher = Matcher(opening, words, self.line, given, self.lexicon)
            return [Candidate(reading, matcher, options) for reading in matcher.readings()]

        words = options.without_the_dashes()
        found = match(words)
        dashes = next((at for at, word in enumerate(words) if word.is_literal), len(words))
        is_a_dash = len(words) < len(options.words) and dashes - 1 in found[0].reading.text
        return match(options.words) if is_a_dash else found

    def _settle(self, words: list[Word], outer: Options | None) -> tuple[Said, Options]:
        candidates = self.candidates(words, outer)
        best = [c for c in candidates if c.reading.cost == candidates[0].reading.cost]
        meanings: list[tuple[Said, Options]] = []
        errors: list[UsageError] = []
        for candidate in best[:1] if best[0].options.command else best:
            try:
                said = self._built(candidate)
            except UsageError as error:
                errors.append(error)
                continue
            if all(said != other for other, _ in meanings):
                meanings.append((said, candidate.options))
        if not meanings:
            raise errors[0]
        if len(meanings) > 1 and not best[0].reading.faults:
            lead = self.line[: words[0].start] if outer and words[0].start > 0 else ""
            raise TwoReadingsError([lead + spell_said(v, sorted(o.switches)) for v, o in meanings])
        return meanings[0]

    def _built(self, candidate: Candidate) -> Said:
        reading, matcher, options = candidate
        if options.wanting:
            raise options.error(f"{options.wanting.flag} needs a value: {options.wanting.label}.")
        for fault in filter(None, reading.faults):
            raise fault
        verb, given = matcher.verb, dict(options.given)
        if options.command and verb.nested:
            given = {verb.nested: self._inner(options)} | options.given
        for field, value in reading.given.items():
            given[field] = value + given[field] if field in given else value
        given = verb.tidy(given)
        if verb.command:  # a reading that makes no sense is no rival to one that does
            verb.command.model_construct(**given).check()
        return Said(
            verb,
            {f: v for f, v in given.items() if f not in verb.defaults or v != verb.defaults[f]},
        )

    def _inner(self, outer: Options) -> Said:
        parser, words = self, outer.command
        if words[0].quoted and words[0].text.strip():  # the whole command was put in quotes
            inside = split(words[0].text)
            if len(words) == 1 or self.verbs.find(inside[0].text):
                parser = self._replace(line=words[0].text)
                words = inside + [Word(word.text, word.quoted) for word in words[1:]]
        if is_dice(words[0].text) and "--dice" in outer.verb.options:
            raise outer.error(f"{quoted(words[0].text)} is not a verb.", "Did you mean --dice? ")
        if (own := self.verbs.find(words[0].text)) and own.nested:
            raise outer.error(f"{own.name} cannot stand inside {outer.verb.name}.")
        said, options = parser._settle(words, outer)
        if not said.verb.is_play:
            raise outer.error(f"{said.verb.name} cannot stand inside {outer.verb.name}.")
        outer.switches |= options.switches
        for field, value in options.passed_on:
            outer.keep(field, value)
        return said
