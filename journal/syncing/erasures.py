"""Carrying each copy's erasures over to the other.

An erasure keeps no trace of its words. But the copy that has not seen it still has them, so they
are found by comparing the two copies of an entry.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from journal.domain.event import KeptSecret
from journal.domain.marks import AS_TYPED, NAME, WORDS
from journal.history.entry import Entry
from journal.history.markers import WordsErased
from journal.rewriting.fields import Field, texts_in
from journal.rewriting.free_text import FreeText
from journal.rewriting.lines import lines_in, with_copied_lines, without_line
from journal.rewriting.phrases import reworded, without_phrase
from journal.rewriting.renumbering import renumbered
from journal.rewriting.secrets import with_prose_still_hidden
from journal.rewriting.terms import our_terms
from journal.storage.whole import Whole
from journal.text.erased import ERASED, STAND_IN, Phrase, is_blank, tagged
from journal.text.matching import loose

_TOKEN = re.compile(rf"{STAND_IN.pattern[1:-1]}|\w+|\S")


@dataclass
class _Copy:
    """One side, and what it has yet to erase."""

    whole: Whole
    numbers: Mapping[int, int]  # of its entries, in the other copy
    phrases: dict[str, str] = field(default_factory=dict)  # each with its stand-in
    texts: dict[str, str] = field(default_factory=dict)  # that hold a phrase, wherever they stand
    own_texts: dict[int, dict[str, str]] = field(default_factory=dict)  # by entry
    lines: set[int] = field(default_factory=set)

    def erasures(self) -> Iterator[tuple[int, WordsErased]]:
        firsts = ((entry.number, entry.events[0]) for entry in self.whole.entries)
        return ((number, event) for number, event in firsts if type(event) is WordsErased)

    def unshared(self) -> dict[int, WordsErased]:
        return {number: event for number, event in self.erasures() if number not in self.numbers}

    def erase_free_text_as(self, other: "_Copy") -> None:
        for erasure in other.unshared().values():
            if chosen := {other.numbers[n] for n in erasure.entries if n in other.numbers}:
                changed = FreeText(chosen, our_terms()).erased_from(self.whole.entries)
                self.whole = with_prose_still_hidden(self.whole, changed)

    def unshared_phrases(self) -> list[int]:
        return [number for number, erasure in self.unshared().items() if not erasure.entries]

    def untraced(self, other: "_Copy") -> list[int]:
        """The other's erasures, if we have new entries and did not find a phrase for each."""
        has_news = len(self.whole.entries) > len(self.numbers) + len(self.unshared())
        found, erasures = set(map(loose, self.phrases)), other.unshared_phrases()
        return erasures if has_news and len(found) < len(erasures) else []

    def erased_as(self, other: "_Copy") -> Whole:
        whole, news = self.whole, other.unshared_phrases()
        if not news:  # then a text that differs is no sign of a phrase
            self.phrases, self.texts = {}, {}
        if self.texts or self.own_texts or self.lines:
            changed = {e.number: new for e in whole.entries if (new := self._erased(e)) is not e}
            whole = whole.with_entries(with_copied_lines(whole.entries, changed))
        for place, (phrase, stand_in) in enumerate(self.phrases.items(), 2):
            if stand_in == ERASED:  # it may be in a name here, though it was in none there
                stand_in = tagged(other.whole.entries[news[-1] - 1].uuid, place)
            whole = whole.with_entries(without_phrase(whole, Phrase(phrase), stand_in))
        pairs = zip(self.whole.entries, whole.entries, strict=True)
        return with_prose_still_hidden(self.whole, [now for was, now in pairs if now is not was])

    def _erased(self, entry: Entry) -> Entry:
        own, new = self.own_texts.get(entry.number, {}), entry
        if own or any(
            text in self.texts for event in entry.events for text in event.ids(WORDS, NAME)
        ):
            new = reworded(entry, lambda t: own.get(t.value) or self.texts.get(t.value, t.value))
        return without_line(new) if new is not entry or entry.number in self.lines else entry


def with_each_others_erasures(
    ours: Whole, theirs: Whole, numbers: Mapping[int, int]
) -> tuple[Whole, Whole, list[int]]:
    """`numbers` gives each of their entries its number among ours, or one past our end. With the
    two come the erasures of a phrase that could not be found."""
    shared = {their: our for their, our in numbers.items() if our <= len(ours.entries)}
    we, they = _Copy(ours, {our: their for their, our in shared.items()}), _Copy(theirs, shared)
    if not any(we.erasures()) and not any(they.erasures()):
        return ours, theirs, []
    we.erase_free_text_as(they)
    they.erase_free_text_as(we)
    # What is gone from these says nothing of a phrase.
    emptied = {number for _, erasure in we.erasures() for number in erasure.entries}
    emptied |= {numbers[number] for _, erasure in they.erasures() for number in erasure.entries}
    first_moved = next((their for their, our in numbers.items() if their != our), len(numbers) + 1)
    for their, our in shared.items():
        one, other = we.whole.records[our - 1], they.whole.records[their - 1]
        if one.rows != other.rows and any(b"[erased" in row for _, row in (*one.rows, *other.rows)):
            moved = numbers if their >= first_moved else {}  # an entry points at no later one
            _compare(we, our, they, their, moved, may_tell=our not in emptied)
    untraced = [*they.untraced(we), *(numbers[number] for number in we.untraced(they))]
    return we.erased_as(they), they.erased_as(we), untraced


def _compare(
    we: _Copy, our: int, they: _Copy, their: int, numbers: Mapping[int, int], *, may_tell: bool
) -> None:
    """Our copy of an entry is the one that is kept, so theirs is looked at only for phrases."""
    one, other = we.whole.entries[our - 1], they.whole.entries[their - 1]
    if any(map(is_blank, lines_in(other))):
        we.lines.add(our)
    if any(map(is_blank, lines_in(one))):
        they.lines.add(their)
    for a, b in _text_pairs(one, renumbered(other, numbers) if numbers else other):
        if a.value == b.value or not STAND_IN.search(a.value + b.value):
            continue
        both, ours, theirs = _merged(a.value, b.value)
        for copy, number, text, phrases in ((we, our, a, ours), (they, their, b, theirs)):
            if text.value != both:
                copy.own_texts.setdefault(number, {})[text.value] = both
                copy.texts |= {text.value: both} if may_tell else {}
                copy.phrases |= phrases if may_tell else {}


def _text_pairs(one: Entry, other: Entry) -> Iterator[tuple[Field, Field]]:
    """Of the header, and of the events that differ. One copy may have made a part secret, or lack
    the source."""
    events = ([event for event in e.events if type(event) is not KeptSecret] for e in (one, other))
    differing = [pair for pair in zip(*events, strict=True) if pair[0] != pair[1]]

    def texts(entry: Entry, side: int) -> list[Field]:
        found = texts_in(entry.with_events([pair[side] for pair in differing]))
        return sorted(
            (t for t in found if t.role is not AS_TYPED), key=lambda t: t.name == "source"
        )

    return zip(texts(one, 0), texts(other, 1), strict=False)


def _merged(ours: str, theirs: str) -> tuple[str, dict[str, str], dict[str, str]]:
    """The text with what either has erased, and the phrases that each still holds."""
    kept, done, in_ours, in_theirs = [], 0, {}, {}
    for start, one, other in _differences(ours, theirs):
        if _stands_for(one, other, ours):
            in_theirs[other] = one
        elif _stands_for(other, one, theirs):
            in_ours[one] = other
        if STAND_IN.sub("", one).strip():
            kept += [ours[done:start], other if STAND_IN.fullmatch(other) else ERASED]
            done = start + len(one)
    if not (STAND_IN.search(ours) and STAND_IN.search(theirs)):  # so there is nothing to guess
        return ours if STAND_IN.search(ours) else theirs, in_ours, in_theirs
    return "".join([*kept, ours[done:]]), in_ours, in_theirs


def _differences(ours: str, theirs: str) -> Iterator[tuple[int, str, str]]:
    """Each stretch of ours that they have otherwise, after its start and before what they have."""
    a, b = (list(_TOKEN.finditer(text)) for text in (ours, theirs))
    # One stand-in is no evidence of being in the place of another.
    words = [object() if STAND_IN.fullmatch(token[0]) else token[0] for token in a]
    matcher = SequenceMatcher(None, words, [token[0] for token in b], autojunk=False)
    for change, i, j, k, m in matcher.get_opcodes():
        is_all_erased = any(all(STAND_IN.fullmatch(t[0]) for t in run) for run in (a[i:j], b[k:m]))
        if change == "replace" and j - i == m - k and is_all_erased:  # each was one word
            yield from ((x.start(), x[0], y[0]) for x, y in zip(a[i:j], b[k:m], strict=True))
        elif change != "equal" and i < j:
            other = theirs[b[k].start() : b[m - 1].end()] if k < m else ""
            yield a[i].start(), ours[a[i].start() : a[j - 1].end()], other


def _stands_for(stand_in: str, words: str, erased_text: str) -> bool:
    """A phrase that was erased is nowhere in the text."""
    is_a_pair = STAND_IN.fullmatch(stand_in) and words and not STAND_IN.search(words)
    return bool(is_a_pair) and not Phrase(words).is_in(erased_text)
