"""Erasing the free text of chosen entries, and every later copy of it.

The same words elsewhere are left alone. So each text is known with its holder: prose with the Debt,
the fact or the entry that it belongs to, and a label with the character whose it is.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from journal.domain.event import Event, Introduction
from journal.domain.marks import ID, LABEL, PERSON, PROSE, THING, WITH_IDS
from journal.history.entry import Entry
from journal.history.markers import EntryAmended, RollRevised, sections, slot_of
from journal.rewriting.fields import Field, rewritten, texts_in
from journal.rewriting.lines import with_copied_lines, without_line
from journal.rewriting.terms import Terms, typed_in
from journal.text.erased import ERASED, STAND_IN, Phrase, tagged
from journal.text.matching import loose

_Held = tuple[object, str]  # a holder, and a text in its loose form


class FreeText:
    def __init__(self, chosen: Collection[int], terms: Terms) -> None:
        self._chosen, self._terms = chosen, terms
        self._gone: dict[object, dict[str, str]] = {}  # by holder: each text, with its stand-in
        self._kept: set[_Held] = set()  # the labels that an entry which stays had first
        self.has_found_some = False

    def erased_from(self, entries: Sequence[Entry]) -> list[Entry]:
        """Those of a whole history that change."""
        changed = {e.number: new for e in entries if (new := self._erased(e)) is not e}
        return with_copied_lines(entries, changed)

    def _erased(self, entry: Entry) -> Entry:
        is_chosen = entry.number in self._chosen or any(
            type(event) is EntryAmended and event.entry in self._chosen for event in entry.events
        )
        fates = dict(self._fates(entry, is_chosen))
        going = {text: stand_in for (_, text), stand_in in fates.items() if stand_in}
        # A line may pick out a Debt or a modifier by words that its events do not repeat.
        ids = (key for event in entry.events for key in event.ids(PERSON, THING, ID))
        meant = {t: new for key in ids for t, new in self._gone.get(key, {}).items()} | going
        if not (meant or is_chosen):
            return entry
        typed, staying = typed_in(entry), {text for _, text in fates}.difference(going)

        def convert(text: Field) -> Any:
            if text.role not in (PROSE, LABEL, WITH_IDS) or not _has_words(text):
                return text.value
            if text.event and not text.event.is_internal:
                return fates.get((id(text.event), loose(text.value))) or text.value
            if loose(text.value) in staying or self._terms.are_all_of(text, typed):
                return text.value
            return _copy_erased(text, meant if text.is_typed else going, is_chosen)

        new = rewritten(entry, convert)
        self.has_found_some |= new is not entry
        return without_line(new) if is_chosen or new is not entry else entry

    def _fates(self, entry: Entry, is_chosen: bool) -> Iterator[tuple[_Held, str | None]]:
        """Each text of each of its events, which is known by its identity, with any stand-in."""
        typed, labels = typed_in(entry) if is_chosen else (), 0
        for marker, events in sections(entry.events):
            slot = slot_of(marker, entry.number)
            is_own = is_chosen and (type(marker) is not RollRevised or slot in self._chosen)
            for event in filter(None, (marker, *events)):
                for text in () if event.is_internal else texts_in(event):
                    key, holders = loose(text.value), _holders(text, event, slot)
                    held = [(holder, key) for holder in holders]
                    known = (self._gone.get(holder, {}).get(key) for holder in holders)
                    stand_in = next(filter(None, known), None)
                    if not stand_in and is_own and self._is_its_own(text, event, held, typed):
                        labels += text.role is LABEL
                        stand_in = tagged(entry.uuid, labels) if text.role is LABEL else ERASED
                    self._note(text, held, stand_in)
                    yield (id(event), key), stand_in

    def _note(self, text: Field, held: list[_Held], stand_in: str | None) -> None:
        for holder, key in held:
            if stand_in:
                self._gone.setdefault(holder, {})[key] = stand_in
            elif text.role is LABEL:
                self._kept.add((holder, key))

    def _is_its_own(
        self, text: Field, event: Event, held: list[_Held], typed: Collection[str]
    ) -> bool:
        if not held or text.name in event.repeats or not self._kept.isdisjoint(held):
            return False
        return _has_words(text) and not self._terms.are_all_of(text, typed)


def _has_words(text: Field) -> bool:
    return bool(text.value) and not STAND_IN.fullmatch(text.value)


def _holders(text: Field, event: Event, slot: int) -> list[object]:
    """A name has none: it goes only by `--words`."""
    things = event.ids(THING)[:1]
    if text.role is LABEL:
        return [*(event.ids(PERSON)[:1] or [""]), *things]
    is_a_things = things and (text.name in event.repeats or isinstance(event, Introduction))
    return [things[0] if is_a_things else slot] if text.role is PROSE else []


def _copy_erased(text: Field, going: dict[str, str], is_chosen: bool) -> Any:
    """A text of a command or an offer. It may be one that goes, or a part of one, or hold one."""
    key = loose(text.value)
    if key in going:
        return going[key]
    if text.is_typed:
        is_prose = is_chosen and text.role is PROSE
        return ERASED if is_prose or any(key in one or one in key for one in going) else text.value
    for one, stand_in in going.items() if text.role is not WITH_IDS or '"' in key else ():
        text = text._replace(value=Phrase(one).replaced(text.value, stand_in))
    return text.value
