"""The exact reader: a verb, its arguments in their order, and its options. It is what scripts and
suggestions use, and it searches for nothing, so it is quick."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from journal.domain.command import Command, LackError
from journal.domain.terms import TRAITS, term
from journal.errors import UsageError
from journal.language.english.phrasebook import phrasebook
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.options import Flag, HelpWantedError, flagged, name_at
from journal.language.syntax import Arg, Given, Said, Verb
from journal.language.words import Word, rejoin
from journal.text.matching import SMALL_WORDS, loose
from journal.text.values import Reader, quoted
from journal.text.wording import either


class Attempt(NamedTuple):
    said: Said | None = None
    failure: UsageError | None = None
    is_final: bool = False  # no frame could read it better
    has_own_text: bool = False  # any text is the verb's to keep whole, and is no mere reason
    has_a_stranger: bool = False


def attempt(
    verb: Verb, words: list[Word], line: str, lexicon: Lexicon, flags: list[Flag]
) -> Attempt:
    failure = None
    for is_greedy in (False, True):
        try:
            options = flagged(verb, flags)
            exact = Exact(verb, words[1:], line, lexicon, options, is_greedy=is_greedy)
            exact.require_whole()
            said = said_with(verb, exact.given, options)
            said = checked(said)
        except HelpWantedError:
            raise
        except UsageError as error:
            failure = error
            continue
        if verb.is_action or verb.name == "init" or not words[1:]:  # there may be no journal
            return Attempt(said, is_final=True)
        is_plain = not (is_greedy or exact.has_a_stranger or (exact.is_open and exact.text))
        # At the table, the 6 of "clock Ritual 6" may be its size.
        is_plain &= not (verb.name == "clock" and lexicon.can_ask and words[-1].text.isdigit())
        if is_plain and verb.command and not exact.text:
            return Attempt(said, is_final=True)
        ways = (
            None
            if verb.is_prose or (is_plain and not exact.text)
            else phrasebook().verbs.get(verb.name)
        )
        is_own = not ways or bool(
            exact.text and ways.reason not in exact.given and not exact.has_a_stranger
        )
        is_final = is_own
        if ways and is_plain and not is_own:
            from journal.language.reader.reasons import is_plainly_a_reason  # with the tokens

            is_final = is_plainly_a_reason(exact.text, ways, lexicon)
        is_final = is_final and lexicon.fit(Known.PERSON, words[0].text) < Fit.WORDS
        return Attempt(said, None, is_final, is_own, exact.has_a_stranger)
    return Attempt(failure=failure)


class Exact:
    """The words after a verb, read as its arguments as far as they go."""

    def __init__(
        self,
        verb: Verb,
        words: Sequence[Word],
        line: str,
        lexicon: Lexicon,
        options: Collection[str],
        *,
        is_greedy: bool = False,
    ) -> None:
        """A name ends with the first word that makes it whole, unless it `is_greedy`."""
        self._verb, self._words, self._line, self._lexicon = verb, list(words), line, lexicon
        self._is_greedy, self._options = is_greedy, options
        self.given: Given = {}
        self.left = list(verb.args.items())  # the arguments that the words did not reach
        self.text: list[Word] = []  # free text that is in no quotes
        self.has_a_stranger = False  # a name or a move that no one has
        self.is_open = False  # what follows may be more of a name
        self._last_name: tuple[list[Word], Known, int] | None = None
        while self.left and self._words:
            field, arg = self.left[0]
            if self._words[0].text == "--" and self._words[0].start >= 0 and self._words[1:]:
                del self._words[0]
            if arg.rest:
                self._read_text(field, arg)
            elif not (arg.is_option and field in options):
                self._read_argument(field, arg)
            del self.left[0]

    def require_whole(self) -> None:
        verb = self._verb
        for word in self._words:
            if self._may_be_a_playbook(word):
                edition = self._lexicon.present.edition
                others = self._lexicon.rulebook().other_playbooks(word.text, edition)
                raise verb.error(
                    f"There is no playbook called {quoted(word.text)}.",
                    f'{others} If it is part of the name, put the name in "quotes".',
                )
            flag = f"--{loose(word.text).lstrip('-')}"
            hint = 'A name or text of several words can go in "quotes". '
            hint = f"Did you mean {flag}? " if flag in verb.offered else hint
            raise verb.error(f"{verb.name} does not expect {quoted(word.text)}.", hint)
        if lack := lacking(verb, {*self.given, *self._options}, self._lexicon):
            raise lack

    def _may_be_a_playbook(self, word: Word) -> bool:
        """Whether the verb takes one, and nothing else in the line is one or takes its place."""
        fields = {field for field, way in self._verb.own.items() if way.names is Known.PLAYBOOK}
        if not fields or fields & {*self._options} or "circle" in self._options:
            return False
        others = (self._lexicon.fit(Known.PLAYBOOK, one.text) for one in self._words)
        return word.text.isalpha() and term(word.text) not in TRAITS and not any(others)

    def _read_argument(self, field: str, arg: Arg) -> None:
        is_optional, word = field not in self._verb.required, self._words[0]
        may_be_passed = is_optional and (arg.is_option or len(self.left) > 1)
        if may_be_passed and word.is_literal:
            return
        if arg.after and loose(self._words.pop(0).text) != arg.after:
            raise self._verb.error(f"Expected '{arg.after}', not {quoted(word.text)}.")
        while self._words:
            text, end = (
                self._name(arg.names, may_be_passed) if arg.names else (self._words[0].text, 1)
            )
            if not end or (may_be_passed and not _reads(arg.read, text)):
                return
            del self._words[:end]
            value = arg.read(text)
            if not arg.many:
                self.given[field] = value
                return
            self.given[field] = (
                *self.given.get(field, ()),
                *(value if type(value) is tuple else [value]),
            )

    def _name(self, kind: Known, may_be_passed: bool) -> tuple[str, int]:
        """With how many words it takes."""
        words, fit = self._words, self._lexicon.fit
        is_followed = any(
            w.text[:1].isalpha() and not (w.is_literal or w.quoted) for w in words[1:2]
        )
        self.is_open |= is_followed and not (kind.is_someone or words[0].quoted)
        if kind in (Known.NEW, Known.CLOCK):
            return words[0].text, 1
        is_the = loose(words[0].text) == "the" and kind.is_someone and not words[0].quoted
        if (
            is_the
            and words[1:]
            and fit(kind, words[1].text) >= Fit.WORDS > fit(kind, f"the {words[1].text}")
        ):
            del words[0]
        name, end = words[0].text, 1

        if kind.is_someone:
            name, end = name_at(words, 0, kind, self._lexicon, is_greedy=self._is_greedy)
            self._last_name = list(words), kind, end
            self.is_open |= name != " ".join(word.text for word in words[:end])
        is_a_number = not name.startswith("@") and not any(map(str.isalpha, name))
        is_slight = (
            self.given
            and end == 1
            and not words[0].quoted
            and (is_a_number or loose(name) in SMALL_WORDS)
        )
        if fit(kind, name) >= (Fit.EXACT if is_slight else Fit.START):
            return name, end
        self.is_open = True
        if may_be_passed:
            return "", 0
        if is_slight:
            what = "anyone's name" if kind.is_someone else "a stat or a move"
            raise self._verb.error(f"{quoted(name)} is not {what}.")
        self.has_a_stranger = True
        return name, end

    def _could_go_on(self) -> bool:
        if not self._last_name:
            return False
        words, kind, end = self._last_name
        return name_at(words, 0, kind, self._lexicon, is_greedy=True)[1] > end

    def _read_text(self, field: str, arg: Arg) -> None:
        words, self._words = self._words, []
        if self._could_go_on() and not words[0].is_literal:
            raise self._verb.error(f"{quoted(words[0].text)} may be the rest of a name.")
        pieces = groupby(words, lambda word: word.piece)
        self.given[field] = arg.read(" ".join(rejoin(list(run), self._line) for _, run in pieces))
        self.text = [] if words[0].is_literal or (words[0].quoted and not words[1:]) else words


def lacking(verb: Verb, given: Collection[str], lexicon: Lexicon) -> UsageError | None:
    if not (missing := verb.missing(given)):
        return None
    pcs = lexicon.pcs() if missing[0] in verb.people and missing[0] == next(iter(verb.args)) else []
    hint = f"The PCs are {either(pcs, 'and')}. " if pcs else ""
    labels = " and ".join(map(verb.label, missing))
    return LackError(f"{verb.name} needs {labels}.", verb.how(hint))


def said_with(verb: Verb, given: Given, options: Given) -> Said:
    whole = dict(options)
    for field, value in given.items():
        if field in options and not verb.own[field].many:
            raise verb.error(f"{verb.own[field].label or field} is given twice.")
        whole[field] = (*value, *options.get(field, ())) if verb.own[field].many else value
    return Said(
        verb, {f: v for f, v in whole.items() if f not in verb.defaults or v != verb.defaults[f]}
    )


def checked(said: Said) -> Said:
    """A reading that makes no sense is no rival to one that does."""
    verb, given = said.verb, said.verb.tidy(said.given)
    if verb.command and verb.command.check is not Command.check:
        verb.command.model_construct(**given).check()
    return Said(verb, given)


@lru_cache(maxsize=16384)
def _reads(read: Reader, word: str) -> bool:
    """An error with its "did you mean" is slow to make."""
    try:
        read(word)
    except UsageError:
        return False
    return True
