"""The words that a clause leaves over: are they a reason, or do they make it a question?"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby

from journal.errors import UsageError
from journal.language.english.patterns import DOUBT, Pattern, Sign
from journal.language.reader.clauses import Clause
from journal.language.reader.line import Line, Unknown
from journal.language.reader.tokens import spelt
from journal.text.matching import DASHES, SMALL_WORDS
from journal.text.values import quoted

STORY = "story"  # the verb of narration that leads up to something
_REPORTED = frozenset({"dice", "total", "result"})
_OF_A_ROLL = frozenset({"roll", "refuse", "debt", "favor"})
_BEFORE_A_REASON = frozenset((*"-,;:.)]", *DASHES, "'s"))
_AFTER_A_REASON = frozenset((*"-,;:(", "and", "a", "an", "the", "for"))
_AS_A_REASON = 'If it is part of the reason, put that in "quotes".'


class Leftovers:
    def __init__(self, line: Line, clause: Clause, *, is_first: bool) -> None:
        self._line, self.clause, self._match = line, clause, clause.match
        self._ways, self._loose = clause.frame.ways, frozenset(clause.match.loose)
        self._is_first = is_first

    # What they say

    @cached_property
    def _runs(self) -> list[range]:
        """Each stretch of words that no role uses, if there is more to it than filler."""
        kept = self._loose.union(self._match.kept)
        idle = kept.union(self._match.passed)
        runs = (
            list(run)
            for is_idle, run in groupby(range(self._match.end), idle.__contains__)
            if is_idle
        )
        return [range(run[0], run[-1] + 1) for run in runs if not kept.isdisjoint(run)]

    def reason(self) -> str:
        is_scrambled = self._match.cost >= DOUBT
        runs = (run for run in self._runs if not (is_scrambled and run.stop < self._match.end))
        return " ".join(filter(None, map(self._text, runs)))

    def _text(self, run: range) -> str:
        tokens = self._line.tokens[run.start : run.stop]
        while tokens and tokens[0].forms & _BEFORE_A_REASON:
            del tokens[0]
        while tokens and tokens[-1].forms & _AFTER_A_REASON and run.stop < len(self._line):
            del tokens[-1]
        if len(tokens) == 1 and not tokens[0].forms:
            return tokens[0].key
        return re.sub(r"^\(([^()]*)\)\.?$", r"\1", spelt(tokens))

    def names(self) -> list[str]:
        return [name for at in self._match.loose for name in self._line.names_at(at)]

    def early_names(self) -> list[str]:
        return [
            name
            for at in filter(self._is_early, self._match.loose)
            for name in self._line.names_at(at)
        ]

    def _is_early(self, at: int) -> bool:
        """Whether it may be a roll's other party."""
        return self._lacks_a_party and self._is_before_the_result(at)

    def _is_before_the_result(self, at: int) -> bool:
        if not self._ways.is_wary or self.is_verb_first:
            return False
        line, idle = self._line, self._loose.union(self._match.passed)
        later = (place for place in range(at, self._match.end) if place not in idle)
        return not self.is_reported or any(not line.is_filler(place) for place in later)

    @property
    def _lacks_a_party(self) -> bool:
        return self._ways.party not in (*self._match.given, "")

    # Whether it is prose

    @property
    def is_reported(self) -> bool:
        """Whether it says how a roll came out."""
        return not _REPORTED.isdisjoint(self._match.given)

    @cached_property
    def is_verb_first(self) -> bool:
        """As "place" is in "place Old Mill", but not in "The place is old" or "Places get old"."""
        line, start = self._line, self.clause.start
        at = next(at for at in range(start, len(line) + 1) if not line.is_filler(at))
        stems = line[at].forms - {line[at].key}
        is_inflected = line[at].key.endswith(("s", "ed", "ing")) and stems & line.book.vocabulary
        is_a_noun = at > start and line[at - 1].key in SMALL_WORDS - {"so"}
        return bool(self._match.signs & Sign.VERB_FIRST) and not (is_inflected or is_a_noun)

    @cached_property
    def has_a_number(self) -> bool:
        """One that counts nothing else, unlike the 2 of "takes 2 steps"."""
        if self._ways.is_wary and not self.is_reported:
            return False
        is_everyday = self._match.signs & Sign.EVERYDAY

        return (
            any(
                self._line[at].key != "one"
                and not self._counts_things(at)
                and not (is_everyday and self._thing_after(at))
                for at in self._match.numbers
            )
            or "dice" in self._match.given
        )

    @property
    def is_anchored(self) -> bool:
        """Whether it says something that prose would not."""
        is_a_command = self.is_verb_first and self._is_first
        return is_a_command or self.has_a_number or bool(self._match.signs & Sign.GAME)

    def _thing_after(self, at: int) -> str:
        line, at = self._line, at + 1
        while line.is_filler(at) and line[at].key not in SMALL_WORDS and not line[at].is_mark:
            at += 1
        is_slight = (
            line[at].key.endswith("ing")
            or line[at].key in SMALL_WORDS
            or line.is_in("leading", at)
            or not line[at].forms
        )
        return "" if is_slight or at not in self._loose else line[at].text

    def _counts_things(self, at: int) -> bool:
        thing = self._thing_after(at)
        return bool(thing) and (
            (thing.endswith("s") and thing.islower()) or self._line[at].key.isalpha()
        )

    # Whether it is a question

    def doubt(self, *, is_reported: bool) -> UsageError | None:
        """What leads up to a roll that `is_reported` is no mere intention."""
        return (
            None
            if self._ways.is_a_look_up and not self._loose
            else next(self._doubts(is_reported), None)
        )

    def _doubts(self, is_reported: bool) -> Iterator[UsageError]:
        line, ways, signs = self._line, self._ways, self._match.signs
        for run in () if ways.is_a_look_up else self._runs:
            if loose := [at for at in run if at in self._loose and line[at].forms]:
                yield from self._unsure(run, loose, is_reported=is_reported)
                yield from (
                    self._left(at, run.stop)
                    for at in self._counting(run, loose, is_reported=is_reported)
                )
        for at in filter(self._counts_things, self._match.numbers):
            if ways.is_wary or line[at].key.isalpha():
                yield self._left(at, at + 2)
        if self._loose and not (ways.reason or ways.is_a_look_up):
            yield self._left(min(self._loose), min(self._loose) + 1, "Leave it out.")
        is_no_command = signs & Sign.VERB_FIRST and not self.is_verb_first
        after = (line[at].key for at in self._match.passed if at >= self.clause.core_end)
        says_how = any(word.endswith("ly") or word == "well" for word in after)  # heals quickly
        could_be_prose = self._loose or signs & Sign.EVERYDAY or is_no_command or says_how
        is_anchored = signs & Sign.GAME if is_no_command else self.is_anchored
        if could_be_prose and not is_anchored and ways.verb != STORY:
            yield UsageError(
                "That could be prose, so nothing was logged.",
                "To log it, start with the verb. For prose, start with: note",
            )

    def _is_inside(self, at: int) -> bool:
        """The frame, rather than in the reason after it."""
        return at < self.clause.core_end or self._ways.verb == STORY

    def _unsure(self, run: range, loose: list[int], *, is_reported: bool) -> Iterator[UsageError]:
        patterns, ways = self._line.book.leftovers, self._ways
        is_a_reason = self.is_verb_first and not self._is_inside(loose[0])
        supposing = loose if not is_a_reason else [] if ways.takes_a_condition else loose[:1]
        supposing = [at for at in supposing if self._line[at - 1].key not in ("for", "from")]
        found = [*self._where(patterns["suppose"], supposing, run)]
        if self._is_inside(loose[0]):
            kinds = ("deny", "report") if is_reported else ("deny", "report", "intend")
            found += (at for kind in kinds for at in self._where(patterns[kind], loose, run))
        elif not self._ordinary(loose):
            found += self._where(patterns["deny"], loose, run)
        for at in found:
            yield UsageError(
                f"With {quoted(self._line[at].text)} in it, that may not have happened.",
                "If it did, leave that out. For prose, start with: note",
            )
        is_said = not self.is_verb_first and ways.unless
        if (
            is_said
            and ways.unless
            and any(self._where(ways.unless, range(run.start, loose[0] + 1), run))
        ):
            yield UsageError(
                "That could be a figure of speech, so nothing was logged.", _AS_A_REASON
            )

    def _counting(self, run: range, loose: list[int], *, is_reported: bool) -> Iterator[int]:
        """Each word that a role might have been meant to use."""
        line, ways, first = self._line, self._ways, loose[0]
        is_open = ways.is_wary and not self.is_reported
        yield from self._where(line.book.leftovers["count"], run, run)
        yield from self._where(
            line.book.leftovers["undone"], [first, loose[-1]] if self.clause.start else [first], run
        )
        yield from self._where(line.book.leftovers["result"], loose if is_open else (), run)
        if ways.verb == STORY and not self._ordinary(loose):
            yield first
        if line[run.start].key == "'s" and first == run.start + 1 and ways.verb != STORY:
            yield first  # Rook's driver is not Rook
        if ways.verb != STORY and not any(
            line.is_in("leading", at) for at in range(run.start, first + 1)
        ):
            is_a_reason = line[run.start].is_text or self._ordinary(loose)
            yield from () if is_a_reason else filter(self._is_a_term, loose)
            is_a_slip = self._lacks_a_party and self._is_like_a_name(loose)
            if is_a_slip or (
                ways.reason == "remark" and line[first].key.lstrip("+-")[:1].isdigit()
            ):
                yield first
        for at in loose:
            is_alone = not self._thing_after(at) and (
                at == first or line.ends_at(at + 1) or line[at + 1].key.isdigit()
            )
            if line.tagged("amount", at) and line[at].key != "one" and (is_open or is_alone):
                yield at
            game = line.book.lists["game"] - (_OF_A_ROLL if is_reported else frozenset())
            if (self._is_inside(at) or self._is_before_the_result(at)) and line.forms(at) & game:
                yield at
            if (
                self._is_inside(at)
                and not ways.is_wary
                and ways.verb != STORY
                and self._is_a_subject(at)
            ):
                yield at
            if self._is_before_the_result(at) and any(
                not tag.signs for tag in line.tagged("named-move", at)
            ):
                yield at
            if self._is_early(at) and (self._resembles_a_name(at) or "helping" in line.forms(at)):
                yield at

    def _is_a_subject(self, at: int) -> bool:
        """A name that neither owns something nor ends a phrase such as "from Rook"."""
        line = self._line
        is_in_a_phrase = line.is_in("leading", at - 1 - line.is_filler(at - 1))
        return bool(line.names_at(at)) and line[at + 1].key != "'s" and not is_in_a_phrase

    def _where(self, pattern: Pattern, places: Iterable[int], run: range) -> Iterator[int]:
        for at in places:
            for match in pattern.matches(self._line, at):
                is_loose = match.end <= run.stop and self._loose.intersection(range(at, match.end))
                if is_loose and Unknown not in map(type, match.given.values()):
                    yield at

    def _ordinary(self, loose: list[int]) -> list[int]:
        """The words that make it plainly a reason."""
        line, deny = self._line, self._line.book.leftovers["deny"]
        telling = (
            at for at in loose if line[at].key not in SMALL_WORDS and not deny.matches(line, at)
        )
        return [at for at in telling if not self._is_a_term(at)]

    def _is_a_term(self, at: int) -> bool:
        line, kinds = self._line, self._ways.counts.split()
        is_a_name = any(line.names_at(start, past=at) for start in range(max(0, at - 2), at + 1))
        is_the_games = self._ways.is_wary and bool(
            line.forms(at) & line.book.lists["game"] - {"favor"}
        )
        return (
            is_a_name
            or is_the_games
            or any(not tag.signs for kind in kinds for tag in line.tagged(kind, at))
        )

    def _is_like_a_name(self, loose: list[int]) -> bool:
        """For a roll's other party, one word alone needs its capital."""
        for tag in self._line.tagged("person", loose[0]):
            is_alone = tag.end > loose[-1] and self._line[loose[0] - 1].key not in SMALL_WORDS
            is_likely = is_alone and (
                self._line[loose[0]].text.istitle() or self._ways.party != "on"
            )
            if type(tag.value) is Unknown and (is_likely or self._line.lexicon.near(tag.value)):
                return True
        return False

    def _resembles_a_name(self, at: int) -> bool:
        names = (tag.value for tag in self._line.tagged("person", at) if type(tag.value) is Unknown)
        return any(
            name.istitle() and self._line.lexicon.near(name.replace(" ", "")) for name in names
        )

    def _left(self, start: int, end: int, hint: str = _AS_A_REASON) -> UsageError:
        words = quoted(spelt(self._line.tokens[start:end]).lstrip(",; "))
        if self._ways.verb == STORY:
            return UsageError(
                f"It is not clear what {words} belongs to.", "Give it a line of its own."
            )
        return UsageError(f"{self._ways.verb} does not expect {words}.", hint)
