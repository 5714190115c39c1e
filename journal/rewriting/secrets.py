"""Some words are hidden only for the secret name in them. Erasing must not bring them to light."""

from collections.abc import Callable, Iterator, Sequence

from journal.domain.event import Event
from journal.domain.folding import joined, parts
from journal.domain.marks import NAME, WORDS
from journal.domain.remarks import in_secret
from journal.history.entry import Entry
from journal.history.markers import sections, slot_of
from journal.rewriting.fields import Field
from journal.rewriting.lines import with_copied_lines, without_line
from journal.rewriting.phrases import reworded
from journal.rules.offers.taking import own_part
from journal.secrecy.filter import SecretFilter
from journal.storage.whole import Whole
from journal.text.erased import ERASED


def with_prose_still_hidden(old: Whole, changed: Sequence[Entry]) -> Whole:
    """The history with these entries changed, of which the players see no more than before."""
    new = old.with_entries(changed)
    if not (changed and old.story.secrets.hidden):
        return new
    before, after = (SecretFilter(one.story, mc=False, audit=True) for one in (old, new))
    if any(_names(entry) != _names(old.entries[entry.number - 1]) for entry in changed):
        new = new.with_entries(
            with_copied_lines(new.entries, dict(_without_scraps(new, before, after)))
        )

    def kept_hidden(was: Entry, now: Entry) -> Entry:
        pairs = zip(was.events, now.events, strict=True)
        shown = [b for a, b in pairs if a != b and before.hides_prose(a) and not after.hides(b)]
        return with_secret_parts(now, lambda _, part: part[0] in shown)

    pairs = zip(old.entries, new.entries, strict=True)
    touched = ((now, kept_hidden(was, now)) for was, now in pairs if was is not now)
    return new.with_entries(hidden for now, hidden in touched if hidden is not now)


def with_secret_parts(entry: Entry, is_wanted: Callable[[int, Sequence[Event]], bool]) -> Entry:
    """As `--secret` would have made them. `is_wanted` is given each part, after its slot."""

    def hidden(slot: int, part: Sequence[Event]) -> Sequence[Event]:
        own = list(own_part(part))
        return [*in_secret(own, slot), *part[len(own) :]] if is_wanted(slot, own) else part

    events: list[Event] = []
    for marker, own in sections(entry.events):
        events += [marker] if marker else []
        events += joined(hidden(slot_of(marker, entry.number), part) for part in parts(own))
    return entry if tuple(events) == entry.events else entry.with_events(events)


def _names(entry: Entry) -> list[str]:
    return [name for event in entry.events for name in event.ids(NAME)]


def _without_scraps(
    whole: Whole, before: SecretFilter, after: SecretFilter
) -> Iterator[tuple[int, Entry]]:
    """Once the secret Vex Morrow is erased, nothing would mask a lone Vex. So that goes too."""

    def without(text: str) -> str:
        for found in reversed(before.found(text)):
            if not after.mentions(text[found.start : found.end]):
                text = text[: found.start] + ERASED + text[found.end :]
        return text

    def change(text: Field) -> str:
        return str(text.value) if text.event and text.event.ids(NAME) else without(text.value)

    for entry in whole.entries:
        texts = (text for event in entry.events for text in event.ids(WORDS))
        if any(isinstance(text, str) and without(text) != text for text in texts):
            yield entry.number, without_line(reworded(entry, change))
