"""Every way in which some words can fill a verb's arguments, and how good each way is.

Arguments take words in their order and phrases in any, and free text takes what is left. A word
that fits nowhere is a fault of its reading, so that even a bad line has a best one, which says what
is wrong.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from journal.errors import UsageError, either
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.spans import Span, Spans
from journal.language.syntax import Arg, Fields, Phrase, Verb
from journal.language.words import Word
from journal.text.matching import SMALL_WORDS, loose
from journal.text.values import quoted

_LONGEST_PHRASE = 16
_SIGNED = re.compile(r"[+-]\d+")


class Reading(NamedTuple):
    given: dict[str, Any]
    at: int = 0  # the next word
    place: int = 0  # the next argument
    faults: tuple[UsageError | None, ...] = ()  # None is a name that no one has
    unexplained: int = 0  # words that only free text accounts for
    is_informal: bool = False  # it is not the plain form that `usage` shows
    rank: int = 0
    last_name: tuple[int, Known] | None = None  # where it starts, if a name was the last thing read
    forbids_text: bool = False
    text: range = range(0)

    @property
    def cost(self) -> tuple[int, int, bool, int]:
        return len(self.faults), self.unexplained, self.is_informal, self.rank


class Opening(NamedTuple):
    """A verb, and the words of the line that are not it."""

    verb: Verb
    words: list[Word]
    before: int = 0  # how many of them stood before it
    is_informal: bool = False
    is_implied: bool = False  # no word said the verb
    is_emphatic: bool = False  # two words did, as in "marks corruption", which prose would not


class Matcher:
    def __init__(
        self,
        opening: Opening,
        words: Sequence[Word],
        line: str,
        options: dict[str, Any],
        lexicon: Lexicon,
    ) -> None:
        """`words` are those that are no option, and `options` what the others gave."""
        self.opening, self.options, self.lexicon = opening, options, lexicon
        self.verb = opening.verb
        self.spans, self.keys = (spans := Spans(words, line, lexicon)), spans.keys
        self.args = [(f, a) for f, a in self.verb.args.items() if not (a.rest or a.by_phrase)]
        self.texts = [(f, a) for f, a in self.verb.args.items() if a.rest]
        self._is_solved = False  # once a reading has no fault, those with one are of no use
        self.actor = self.args[0][0] if self.args else ""

    def readings(self) -> list[Reading]:
        """The best first."""
        said = self.opening  # "marks" is the verb before it is a word of some move's name
        found = self._go_on(Reading({}, is_informal=said.is_informal, rank=said.is_implied))
        kept = []
        for reading in filter(self._holds, found):
            kept.append(reading)
            self._is_solved |= not reading.faults
        return sorted(kept, key=lambda reading: reading.cost)

    def missing(self, reading: Reading) -> list[str]:
        labels = {f: f"{a.after} {a.label}".strip() for f, a in self.verb.args.items()}
        labels |= {field: option.flag for field, option in self.verb.options.values()}
        wanted = self.verb.required - reading.given.keys() - self.options.keys()
        said = () if reading.text else (*reading.given, *self.options)
        wanted -= {f for f, a in self.verb.args.items() if any(s in said for s in a.optional_with)}
        return [label for field, label in labels.items() if field in wanted]

    def _go_on(self, reading: Reading) -> Iterator[Reading]:
        if reading.faults and self._is_solved:
            return
        if reading.at == len(self.keys):
            yield self._closed(reading)
            return
        ahead = [
            (place, field, arg)
            for place, (field, arg) in enumerate(self.args)
            if place >= reading.place and (arg.many or field not in reading.given)
        ]
        due = next(
            (n for n, (_, f, _) in enumerate(ahead, 1) if f in self.verb.required), len(ahead)
        )
        for start in self._past_joiners(reading):
            for field, phrase in self.verb.phrases:
                for longer in self._phrase(reading, start, field, phrase):
                    yield from self._go_on(longer)
            for place, field, arg in ahead[:due]:
                for longer in self._argument(reading._replace(place=place), start, field, arg):
                    yield from self._go_on(longer)
        if (
            not reading.at
            and not reading.place
            and self.actor in self.verb.people
            and len(ahead) > 1
            and not self._starts_with_the_actor()
        ):
            yield from self._go_on(reading._replace(place=1, is_informal=True))  # no one is named
        if ahead and ahead[0][2].after == self.keys[reading.at]:
            reading = reading._replace(at=reading.at + 1, last_name=None)  # owes a favor to Rook
        if reading.at == len(self.keys):
            yield self._closed(reading)
        else:
            yield from self._text(reading, [field for _, field, _ in ahead])

    def _starts_with_the_actor(self) -> bool:
        """With a whole name, which spares reading every playbook in case it is a move's."""
        spans = self.spans.names(0, self.verb.people[self.actor], Fit.EXACT, is_first=True)
        return bool(spans)

    def _past_joiners(self, reading: Reading) -> Iterator[int]:
        yield (at := reading.at)
        joiners = [*self.verb.joiners, *(a.after for f, a in self.args if f not in reading.given)]
        while at + 1 < len(self.keys) and self.spans.is_plain(at) and self.keys[at] in joiners:
            yield (at := at + 1)

    # Arguments

    def _argument(self, reading: Reading, start: int, field: str, arg: Arg) -> Iterator[Reading]:
        is_joined, is_optional = start > reading.at, field not in self.verb.required
        word = self.spans.words[start]
        if is_optional and self.texts and word.is_literal and word.quoted:
            return  # how an exact line gives its text
        if arg.after:
            is_said = start == reading.at + 1 and self.keys[reading.at] == arg.after
            if not is_said and arg.after not in self.verb.joiners:
                return
            is_joined = not is_said
        elif is_joined and self.keys[reading.at] in (other.after for _, other in self.args):
            return  # that word leads to another argument
        if arg.names in (Known.NEW, Known.CLOCK):
            spans = self.spans.new_names(start, arg.read, is_of_someone=arg.names is Known.NEW)
        elif arg.names:
            is_first = field == self.actor and not self.opening.before
            least = Fit.WORDS if is_joined and is_optional else Fit.START
            spans = self.spans.names(start, arg.names, least, is_first=is_first)
            may_be_text = (
                is_optional and self.texts and not self.spans.is_name_like(start, lone=True)
            )
            if not spans and arg.after and is_joined:
                return
            if not spans and not may_be_text:
                spans = [self.spans.unknown_name(start, arg, is_first=is_first)]
        else:
            spans = [self.spans.value(start, start + 1, arg.read)]
        for span in spans:
            if reading.last_name and arg.names is Known.NEW and self._continues_a_name(reading):
                continue
            longer = self._with(reading, field, span, many=arg.many)
            yield longer._replace(
                place=reading.place + (not arg.many),
                is_informal=longer.is_informal or is_joined,
                last_name=(start, arg.names) if arg.names and arg.names.is_someone else None,
            )

    def _with(self, reading: Reading, field: str, span: Span, *, many: bool) -> Reading:
        fields = span.value if isinstance(span.value, Fields) else {field: span.value}
        if many and not isinstance(span.value, Fields):
            more = span.value if isinstance(span.value, tuple) else (span.value,)
            fields = {field: (*reading.given.get(field, ()), *more)}
        faults = list(span.faults)
        for twice in () if many else fields.keys() & self.options.keys():
            faults.append(self.error(f"{self.verb.own[twice].label or twice} is given twice."))
        return reading._replace(
            given=reading.given | fields,
            at=span.end,
            faults=(*reading.faults, *faults),
            unexplained=reading.unexplained + span.unexplained,
            is_informal=reading.is_informal or span.is_informal,
            last_name=None,
            forbids_text=False,
        )

    # Phrases

    def _is_open(self, reading: Reading, field: str, phrase: Phrase) -> bool:
        given, after = reading.given, self.actor if phrase.after is None else phrase.after
        if field in given and not self.verb.own[field].many:
            return False
        if (after and after not in given and reading.place == 0) or (
            phrase.after and after not in given
        ):
            return False
        if phrase.only_for and not self.lexicon.fit(
            phrase.only_for[1], given.get(phrase.only_for[0]) or ""
        ):
            return False
        return given.keys().isdisjoint(phrase.unless)

    def _phrase(
        self, reading: Reading, start: int, field: str, phrase: Phrase
    ) -> Iterator[Reading]:
        if not self._is_open(reading, field, phrase):
            return
        own = self.verb.own[field]
        for span in self.spans.said(start, phrase, own):
            if isinstance(span.value, Fields) and not reading.given.keys().isdisjoint(span.value):
                continue
            longer = self._with(reading, field, span, many=own.many)
            yield longer._replace(
                is_informal=reading.is_informal or start > reading.at or not phrase.is_usual,
                rank=reading.rank + phrase.rank * (not span.is_exact),
                forbids_text=not reading.given.keys().isdisjoint(phrase.no_text_after),
                last_name=(span.start, own.names) if own.names and own.names.is_someone else None,
            )

    def _holds(self, reading: Reading) -> bool:
        """Whether no field is given that all of its phrases rule out."""
        return not any(
            field in reading.given
            and all(
                reading.given.keys() & set(p.unless) for f, p in self.verb.phrases if f == field
            )
            for field, phrase in self.verb.phrases
            if phrase.unless
        )

    # Free text

    def _text(self, reading: Reading, ahead: list[str]) -> Iterator[Reading]:
        start, count = reading.at, len(self.keys)
        field, arg = next(((f, a) for f, a in self.texts if f not in reading.given), ("", None))
        due = [name for name in ahead if name in self.verb.required]
        if (
            arg is None
            or reading.forbids_text
            or self._continues_a_name(reading)
            or (due and not start)
        ):
            yield self._unexpected(reading, start, due)
            return
        late = [(f, p) for f, p in self.verb.phrases if p.late and self._is_open(reading, f, p)]
        for end in range(max(start + 1, count - _LONGEST_PHRASE) if late else count, count + 1):
            told = reading._replace(at=end, text=range(start, end), last_name=None)
            for whole in self._late_phrases(told, late):
                if not whole.given.keys() >= set(due):
                    yield self._unexpected(reading, start, due)
                elif (odd := self._odd_word(reading, whole, arg, late, due)) is not None:
                    yield self._unexpected(reading, odd, ())
                else:
                    span = self.spans.text(start, end, arg)._replace(end=count)
                    if self.opening.is_informal and set(self.keys[start:end]) <= set(
                        self.verb.joiners
                    ):
                        span = span._replace(value="")  # calls in Ada's debt
                    yield self._closed(self._with(whole, field, span, many=False))

    def _late_phrases(self, reading: Reading, late: list[tuple[str, Phrase]]) -> Iterator[Reading]:
        if reading.at == len(self.keys):
            yield reading
            return
        for field, phrase in late:
            for longer in self._phrase(reading, reading.at, field, phrase):
                yield from self._late_phrases(longer, late)

    def _continues_a_name(self, reading: Reading) -> bool:
        if not reading.last_name or not self.spans.is_plain(reading.at):
            return False
        start, kind = reading.last_name
        return any(s.end > reading.at for s in self.spans.names(start, kind, Fit.WORDS))

    def _odd_word(
        self,
        before: Reading,
        whole: Reading,
        arg: Arg,
        late: list[tuple[str, Phrase]],
        due: list[str],
    ) -> int | None:
        """A word that shows this text to be something else, mistyped or misplaced."""
        start, said = before.at, self.opening
        if start < said.before or (said.before and not self._is_anchored(whole)):
            return start
        if not self.spans.is_plain(start):
            return None
        first, is_after_a_name = self.keys[start], bool(before.last_name or due)
        is_named = is_after_a_name and self.spans.names(start, Known.PERSON, Fit.WORDS)
        if due:  # it stands before a name: a favor to Rook
            is_a_thing = len(whole.text) == 1 or first in SMALL_WORDS or first[:1].isdigit()
            return None if is_a_thing and not is_named else start
        if (
            before.last_name
            and is_named
            and (arg.is_remark or (said.is_informal and not said.before))
        ):
            return start
        if not arg.is_remark:
            return None
        if list(before.given) == [self.actor] and self.verb.args[self.actor].names is Known.CLOCK:
            return start  # it is all the name
        wants = [f for f in self.verb.people if f not in whole.given and f not in self.options]
        if re.match(r"\W?\d+(?![^\W\d])", first) or (
            wants and self.spans.is_name_like(start, lone=False)
        ):
            return start
        for at in filter(self.spans.is_plain, whole.text):
            elsewhere = (r for f, p in late for r in self._phrase(whole._replace(at=at), at, f, p))
            if _SIGNED.fullmatch(self.keys[at]) or next(elsewhere, None):
                return at
        return None

    def _is_anchored(self, reading: Reading) -> bool:
        """Whether a line that starts with a name says enough not to be prose."""
        if self.opening.is_emphatic and not self.verb.needs_for_text:
            return True
        anchors = self.verb.needs_for_text or self.verb.own.keys() - {self.actor}
        return any(field in reading.given or field in self.options for field in anchors)

    # Faults

    def _closed(self, reading: Reading) -> Reading:
        if not (missing := self.missing(reading)):
            # An argument is left out only if no word will fill it.
            left_out = self.verb.required - reading.given.keys() - self.options.keys()
            return reading._replace(rank=reading.rank + len(left_out))
        lacks_the_actor = self.actor in self.verb.people.keys() - reading.given.keys()
        pcs = self.lexicon.pcs() if lacks_the_actor else []
        hint = f"The PCs are {either(pcs, 'and')}. " if pcs else ""
        fault = self.error(f"{self.verb.name} needs {' and '.join(missing)}.", hint)
        return reading._replace(faults=(*reading.faults, *(fault for _ in missing)))

    def _unexpected(self, reading: Reading, at: int, due: Sequence[str]) -> Reading:
        if self._is_solved:
            return reading._replace(faults=(None,))
        word = self.spans.words[at].text
        flag = f"--{loose(word).lstrip('-')}"
        hint = 'A name or text of several words can go in "quotes". '
        if flag in self.verb.options or flag in (option.flag for option in self.verb.common):
            hint = f"Did you mean {flag}? "
        elif self.opening.before:
            hint = "To give a reason, start with the verb. For prose, start with: note. "
        fault = self.error(f"{self.verb.name} does not expect {quoted(word)}.", hint)
        with suppress(IndexError, KeyError):
            if (after := self.verb.args[due[0]].after) not in ("", *self.keys[: at + 1]):
                fault = self.error(f"Expected '{after}', not {quoted(word)}.")
        left = len(self.keys) - reading.at
        return reading._replace(
            faults=(*reading.faults, *[fault] * (1 + len(due))),
            unexplained=reading.unexplained + left + 1,
        )

    def error(self, message: str, hint: str = "") -> UsageError:
        return UsageError(message, f"{hint}Usage: {self.verb.usage}")
