"""What a line could mean by the frames."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from journal.domain.command import LackError
from journal.errors import JournalError, UsageError
from journal.language.english.patterns import DOUBT, LOOSE, UNKNOWN, WEAK
from journal.language.grammar import GRAMMAR, Grammar
from journal.language.lexicon import Lexicon
from journal.language.reader.amending import amendment
from journal.language.reader.clauses import FORGIVING
from journal.language.reader.completing import completed
from journal.language.reader.exact import checked, lacking, said_with
from journal.language.reader.line import Line, Unknown
from journal.language.reader.options import Flag, flagged, is_outers
from journal.language.reader.sentences import CORRECTS, Part, Sentence, sentences
from journal.language.reader.tags import KINDS
from journal.language.reader.tags.moves import spelt_in_full
from journal.language.syntax import SECRET, Given, Said, Verb, several, shown_elsewhere
from journal.language.words import Word

_MOST = 40  # sentences that are looked into
_OF_MOVES = ("roll", "use", "spend")
_ASKED = UsageError("That could mean more than one thing.", "Say it in other words.")
_CORRECTING = UsageError(
    "That could be a correction, or a new entry.", "To correct: amend N COMMAND"
)

_Option = tuple[Said, JournalError | None]


class Reading(NamedTuple):
    said: Said
    cost: int
    doubt: JournalError | None
    sentence: Sentence

    @property
    def has_a_stranger(self) -> bool:
        return any(Unknown in map(type, part.given.values()) for part in self.said.parts)

    @property
    def is_sure(self) -> bool:
        roles = (value for part in self.sentence.parts for value in part.given.values())
        return self.doubt is None and Unknown not in map(type, roles)

    @property
    def is_whole(self) -> bool:
        return not any(part.verb.missing(part.given) for part in self.said.parts)

    @property
    def is_vague(self) -> bool:
        """It both lacks something and leaves something over."""
        return self.sentence.has_loose and not self.is_whole

    @property
    def runs_on_from_a_move(self) -> bool:
        """Loose words come straight after what was taken for a move, and may be part of a name."""
        clause = self.sentence.latest and self.sentence.latest.clause
        if not clause or clause.frame.ways.verb not in _OF_MOVES:
            return False
        loose, passed = clause.match.loose, clause.match.passed
        return bool(loose) and all(at in passed for at in range(clause.core_end, loose[0]))


class Frames(NamedTuple):
    words: Sequence[Word]
    text: str
    flags: Sequence[Flag]
    lexicon: Lexicon
    verbs: Grammar
    outer: Verb | None  # the correction that the line stands inside

    def best(self, verb: str = "") -> list[Reading]:
        """Those that cost least. Most lines leave no word over, and take little search."""
        line = self._line(is_wide=False)
        tries = (
            [(2 * WEAK, verb)] if verb else []
        )  # the line starts with it, and it may fit outright
        for budget, only in (*tries, (LOOSE, ""), (UNKNOWN // 2, "")):
            if (found := self._cheapest(line, budget, only)) and found[0].cost < budget:
                if not (found[0].runs_on_from_a_move and self._spells_a_far_move()):
                    return found
                break
        return self._cheapest(self._line(is_wide=True), FORGIVING - 1)

    def every(self) -> list[Reading]:
        """However doubtful, the cheapest first."""
        line = self._line(is_wide=True)
        found = (one for some in sentences(line, FORGIVING)[:_MOST] for one in self._readings(some))
        return sorted(found, key=lambda reading: reading.cost)

    def _line(self, *, is_wide: bool) -> Line:
        return Line(self.words, self.text, self.lexicon, KINDS, is_wide=is_wide)

    def _spells_a_far_move(self) -> bool:
        """The "business" of Business as Usual is not Tend to Your Business, whoever rolls it."""
        line = self._line(is_wide=True)
        far = [known.move for known in line.moves if not known.is_near]
        return any(spelt_in_full(move, line, at) for move in far for at in range(len(line)))

    def _cheapest(self, line: Line, budget: int, only: str = "") -> list[Reading]:
        found: list[Reading] = []
        for sentence in sentences(line, budget, only)[:_MOST]:
            if found and sentence.cost > found[0].cost:
                break
            found = sorted([*found, *self._readings(sentence)], key=lambda reading: reading.cost)
        least = [reading for reading in found if reading.cost == found[0].cost]
        return sorted(least, key=lambda one: (not one.sentence.is_asked, bool(one.doubt)))

    def _readings(self, sentence: Sentence) -> Iterator[Reading]:
        doubt = sentence.doubt or (_ASKED if sentence.is_asked else None)
        for chosen in product(*(self._options(sentence, part) for part in sentence.parts)):
            faults = [fault for _, fault in chosen if fault]
            # A bad value is reported, and does not make way for a poorer reading. A gap does.
            gaps = sum(isinstance(fault, LackError) for fault in faults)
            said, cost = several([said for said, _ in chosen]), sentence.cost + DOUBT * gaps
            yield Reading(said, cost, doubt or next(iter(faults), None), sentence)

    def _options(self, sentence: Sentence, part: Part) -> Iterator[_Option]:
        verb = self.verbs.find(part.frame.ways.verb) or shown_elsewhere(part.frame.ways.verb)
        try:
            for roles in completed(part.given, self.lexicon):
                if part.frame.ways.verb == "amend":
                    yield from [] if self.outer else [(self._amend(None, roles)[0], None)]
                elif CORRECTS in roles and verb.is_play:
                    yield from self._either(
                        self._said(verb, roles, sentence, part), roles, sentence
                    )
                else:
                    yield self._said(verb, roles, sentence, part)
        except JournalError as error:
            yield Said(verb, {}), error

    def _said(self, verb: Verb, roles: Given, sentence: Sentence, part: Part) -> _Option:
        given = {field: value for field, value in roles.items() if field in verb.own}
        for field in given.keys() & {part.frame.ways.reason}:
            given[field] = verb.own[field].read(given[field])
        for field, option in verb.options.values():
            if type(given.get(field)) is int:
                option.read(str(given[field]))  # which knows its range
        said = said_with(verb, given, flagged(verb, self._flags_of(verb, sentence, part)))
        sharing = Counter(other.last_word for other in sentence.parts)[part.last_word]
        if sharing > 1 and given.keys() & {"dice", "total", "result"}:
            return said, UsageError("That is one roll for several PCs.", "Give each their own.")
        lack = lacking(verb, {*said.given, *given}, self.lexicon)
        return (said, lack) if lack else (checked(said), None)

    def _flags_of(self, verb: Verb, sentence: Sentence, part: Part) -> Iterator[Flag]:
        """An option is for the clause that it stands in, but all of a line is secret or none."""
        ends = sorted({other.last_word for other in sentence.parts})
        for flag in self.flags:
            own = next((end for end in ends if flag.after <= end + 1), ends[-1])
            is_mine = own == part.last_word or flag.name == SECRET.flag
            if is_mine and not is_outers(flag, verb, self.outer):
                yield flag

    def _amend(self, verb: str | None, roles: Given) -> tuple[Said, bool]:
        amend, is_latest = amendment(verb, roles, self.lexicon)
        return Said(amend.verb, amend.given | flagged(amend.verb, self.flags)), is_latest

    def _either(self, new: _Option, roles: Given, sentence: Sentence) -> Iterator[_Option]:
        """After "actually", a whole clause is a correction for sure only of the very latest entry,
        or if it says what was wrong."""
        said, fault = new
        if not self.outer and len(sentence.parts) == 1:
            try:
                amend, is_latest = self._amend(said.verb.name, roles)
            except JournalError:
                yield said, fault or _CORRECTING
                yield (
                    Said(GRAMMAR.look_up("amend"), {"entry": "last", "command": said}),
                    fault or _CORRECTING,
                )
                return
            if is_latest or "wrong" in roles:
                yield amend, None
                return
            yield amend, _CORRECTING
        yield said, fault or _CORRECTING
