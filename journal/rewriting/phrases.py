"""Erasing a word or a phrase, wherever it stands."""

from collections.abc import Callable, Iterator
from typing import Any

from journal.domain.ids import ID_IN_TEXT
from journal.domain.marks import AS_TYPED, LABEL, NAME, PERSON, PROSE, WITH_IDS, Wording
from journal.history.entry import Entry
from journal.rewriting.fields import Field, rewritten, texts_in
from journal.rewriting.lines import lines_in, with_copied_lines, without_line
from journal.rewriting.terms import our_terms, typed_in
from journal.storage.whole import Whole
from journal.text.erased import ERASED, STAND_IN, Phrase
from journal.text.matching import loose
from journal.text.values import MAX_NAME


def reworded(entry: Entry, change: Callable[[Field], str]) -> Entry:
    """With each of the user's texts changed, but for its lines."""
    typed = typed_in(entry)

    def convert(text: Field) -> Any:
        if not isinstance(text.role, Wording) or text.role is AS_TYPED or not text.value:
            return text.value
        if (new := change(text)) == text.value or our_terms().are_all_of(text, typed):
            return text.value
        # A stand-in can be longer than its words, and a label must still be one.
        return new[:MAX_NAME] if text.role is LABEL and len(text.value) <= MAX_NAME else new

    return rewritten(entry, convert)


def without_phrase(whole: Whole, phrase: Phrase, stand_in: str) -> list[Entry]:
    """The entries that change. `stand_in` is for names and labels. Prose takes it too if the phrase
    is in a name, so that it still speaks of the same one, and is as secret as they are."""
    likely = list(_likely(whole, phrase))
    names = (name for entry in likely for event in entry.events for name in event.ids(NAME))
    in_prose = stand_in if any(map(phrase.is_in, names)) else ERASED

    def change(text: Field) -> str:
        pieces = ID_IN_TEXT.split(text.value) if text.role is WITH_IDS else [text.value]
        new = in_prose if text.role is PROSE else stand_in
        pieces[::2] = (phrase.replaced(piece, new) for piece in pieces[::2])
        return "".join(pieces)

    changed: dict[int, Entry] = {}
    renamed: set[str] = set()
    for entry in likely:
        new = reworded(entry, change)
        if new is not entry or any(map(phrase.is_in, lines_in(entry))):
            changed[entry.number] = without_line(new, phrase.is_in)
        for was, now in zip(entry.events, new.events, strict=True):
            renamed.update(now.ids(PERSON)[:1] if was is not now and now.ids(NAME) else ())
    for entry in whole.entries if renamed else ():
        is_about_them = any(not renamed.isdisjoint(event.ids(PERSON)) for event in entry.events)
        if is_about_them and any(map(phrase.is_begun_in, lines_in(entry))):
            changed.setdefault(entry.number, without_line(entry, phrase.is_in))
    changed = {n: new for n, new in changed.items() if new is not whole.entries[n - 1]}
    return with_copied_lines(whole.entries, changed, phrase.is_in)


def count_inside_words(whole: Whole, phrase: Phrase) -> int:
    """How many entries hold the phrase as a part of a longer word."""

    spellings = phrase.text, phrase.text.replace(" ", "")

    def holds_it(entry: Entry) -> bool:
        typed = typed_in(entry)
        texts = (text for event in entry.events for text in texts_in(event))
        own = (t for t in texts if t.role is not WITH_IDS and not our_terms().are_all_of(t, typed))
        return any(one in loose(STAND_IN.sub("?", text.value)) for text in own for one in spellings)

    return sum(map(holds_it, _likely(whole, phrase)))


def _likely(whole: Whole, phrase: Phrase) -> Iterator[Entry]:
    for record, entry in zip(whole.records, whole.entries, strict=True):
        if phrase.may_be_in(b" ".join(state for _, state in record.rows).decode()):
            yield entry
