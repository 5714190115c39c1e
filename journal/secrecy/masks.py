"""Secret names in words that are otherwise public, such as a scene's title or an injury.

It goes by the marks on the fields of events and of the state. Only a Debt's reason, a thread's
outcome and a threat's clock have rules of their own.
"""

from collections.abc import Collection, Sequence
from functools import cache, cached_property
from typing import Any

from journal.domain.copying import is_frozen
from journal.domain.event import Event
from journal.domain.ids import entry_of
from journal.domain.marks import PERSON, SECRET, THING, WORDS, contents_of, is_record, marked
from journal.domain.names import names_of
from journal.domain.records import changed
from journal.domain.state import Clock, Debt, Thread
from journal.history.story import Story
from journal.text.mentions import Mention, NameFinder, name_finder

_HIDDEN: Any = object()
_UNKNOWN_NAME = "0"  # stands for whoever has been given a name in a secret entry
# Words that the state keeps without the entry that they came from.
_UNDATED = ("moves", "labels", "advancements", "asked")


class Masks:
    def __init__(self, story: Story, hidden: frozenset[str], *, audit: bool) -> None:
        """For an `audit` of what was taken back, secret names that were taken back count too."""
        self._story, self._history, self._now = story, story.history, story.state
        self._hidden, self._audit = hidden, audit or story.today is not None
        self._today: Masks | None = None
        if today := story.today:  # a name that is secret today is masked in the past too
            self._today = Masks(today, hidden & today.secrets.hidden, audit=True)
        self._masked: dict[int, tuple[Any, Any]] = {}
        # A Debt that someone secret hands on is known. What it was for is still their secret.
        self._untold: set[str] = {
            debt for debt, who in self._now.first_held.items() if who in hidden
        }
        self._untold |= self._today._untold if self._today else set()

    # Which names are secret

    @cached_property
    def _told_names(self) -> list[tuple[str, str]]:
        cast = self._story.told.state.characters
        return [(who, name) for who, one in cast.items() for name in names_of(one)]

    @cached_property
    def _public_names(self) -> list[tuple[str, str]]:
        """A name that a player gave does not make an older secret one public, or they could
        uncover notes by guessing."""

        def is_a_guess(who: str, name: str) -> bool:
            found = self._secret_words.find(name.title()) if name in self._said_in(who) else ()
            return any(entry_of(other) < entry_of(who) for one in found for other in one.of)

        return [one for one in self._told_names if not is_a_guess(*one)]

    @cached_property
    def _secret_names(self) -> list[tuple[str, str]]:
        """What those who are secret are called and have been, and what others are in secret."""
        if not self._hidden:
            return []
        cast, told = self._now.characters, set(self._told_names)
        public = {name for who, name in told if name not in self._said_in(who)}
        names = [
            (who if who in self._hidden else _UNKNOWN_NAME, name)
            for who, one in cast.items()
            for name in names_of(one)
            if who in self._hidden or not (name in public or (who, name) in told)
        ]
        former = self._history.secrets.items()
        names += ((who, name) for who, some in former if who in self._hidden for name in some)
        return sorted({*names, *(self._today._secret_names if self._today else ())})

    def _finder(self, *, audit: bool) -> NameFinder | None:
        standing = {*self._now.characters, _UNKNOWN_NAME}
        secret = [(who, name) for who, name in self._secret_names if audit or who in standing]
        return name_finder((*secret, *self._public_names)) if secret else None

    @cached_property
    def _secret_words(self) -> NameFinder:
        """Of the secret names alone, to pass quickly over the texts that hold no word of one."""
        return name_finder(tuple(self._secret_names))

    @cached_property
    def _names(self) -> NameFinder | None:
        return self._finder(audit=self._audit)

    @cached_property
    def _names_ever(self) -> NameFinder | None:
        return self._finder(audit=True)

    @property
    def is_idle(self) -> bool:
        return not (self._secret_names or self._untold)

    # Text

    def _found(self, text: str, names: NameFinder | None) -> list[Mention]:
        if not names or not self._secret_words.may_find(text):
            return []
        return [one for one in names.find(text) if one.of - {_UNKNOWN_NAME} <= self._hidden]

    def text(self, text: str) -> str:
        for found in reversed(self.found(text)):
            text = text[: found.start] + SECRET + text[found.end :]
        return text

    def found(self, text: str) -> list[Mention]:
        return self._found(text, self._names)

    def mentions(self, text: str) -> bool:
        return bool(self.found(text))

    def named_in(self, text: str) -> set[str]:
        return {who for found in self.found(text) for who in found.of}

    def _said_in(self, key: str | int) -> Collection[str]:
        """What a player wrote in the entry that gave this id."""
        said = self._history.said
        return said.get(key if isinstance(key, int) else entry_of(key), ()) if said else ()

    @cached_property
    def _ever_said(self) -> Collection[str]:
        return {text for words in self._history.said.values() for text in words}

    def _names_a_secret(self, text: str, key: str) -> bool:
        if not self._secret_words.may_find(text) or text in self._said_in(key):
            return False
        return self.mentions(text) or any(
            entry_of(key) < self._history.last_changed(who)
            for found in self._found(text, self._names_ever)
            for who in found.of - {_UNKNOWN_NAME}
        )

    @cached_property
    def hidden_clocks(self) -> dict[str, Thread]:
        """Those that came in with a threat that names someone secret, and may repeat its words."""
        threads = self._now.threads
        return {
            clock: threads[key]
            for clock, key in self._now.countdowns.items()
            if key in threads and entry_of(clock) == entry_of(key)
            if self._names_a_secret(threads[key].text, key)
        }

    # Events

    def hides_prose(self, event: Event) -> bool:
        """Whether it is all words, and names someone who is secret, or was when it was written."""
        if self.hidden_clocks and not self.hidden_clocks.keys().isdisjoint(event.ids(THING)):
            return True
        if not event.is_prose:
            return False
        return any(self._names_a_secret(text, event.ids(THING)[0]) for text in event.ids(WORDS))

    def leaves_alone(self, event: Event) -> bool:
        """A quick yes if it names nothing secret, by an id or in its words."""
        fields, may_find = event.__dict__, self._secret_words.may_find
        ids, words = _sensitive_fields(type(event))
        for field in ids:
            if (value := fields[field]) and (type(value) is not str or value in self._sensitive):
                return False
        for field in words:
            if (value := fields[field]) and (type(value) is not str or may_find(value)):
                return False
        return True

    @cached_property
    def _sensitive(self) -> frozenset[str]:
        return self._hidden.union(self._untold, self.hidden_clocks)

    def event(self, event: Event, said: Sequence[str]) -> Event:
        """`said` is what a player wrote in its entry."""
        if self.is_idle:
            return event
        if self._untold and vars(event).get("reason") and event.ids(THING)[0] in self._untold:
            event = event.but(reason=SECRET)
        for field, is_words in _fields_with_words(type(event)):
            value = event.__dict__[field]
            if value and (masked := self._value(value, is_words, said)) != value:
                origin = _origin(event, field)
                if not (origin and value in self._said_in(origin)):
                    event = event.but(**{field: masked})
        return event

    # The state

    def record(self, record: Any, said: Collection[str] = ()) -> Any:
        """One that is all words is left out of its list, if it names someone secret."""
        kind: Any = type(record)
        changes: dict[str, Any] = {}
        if hasattr(kind, "prose") and self._names_a_secret(record.prose, record.id):
            return _HIDDEN
        if kind is Clock and record.id in self.hidden_clocks:
            return _HIDDEN
        said = self._said_in(key) if (key := _key_of(record)) else said
        for field, is_words in _fields_with_words(kind):
            if value := getattr(record, field):
                kept = self._value(value, is_words, self._ever_said if field in _UNDATED else said)
                if kept is not value and kept != value:
                    changes[field] = None if kept is _HIDDEN else kept
        if kind is Debt and record.reason and record.id in self._untold:
            changes["reason"] = SECRET
        if kind is Thread and record.outcome and self._names_a_secret(record.outcome, record.id):
            changes["outcome"] = None  # as the entry that resolved it is hidden
        return changed(record, changes) if changes else record

    def _value(self, value: Any, is_words: bool, said: Collection[str]) -> Any:
        kind: Any = type(value)
        if kind is str:
            return self.text(value) if is_words and value not in said else value
        if known := self._masked.get(id(value)):
            return known[1]
        if kind is dict:
            return {
                self._value(key, is_words, said): kept
                for key, item in value.items()
                if (kept := self._value(item, is_words, said)) is not _HIDDEN
            }
        if kind in (tuple, list, set, frozenset):
            items = (self._value(item, is_words, said) for item in value)
            kept = kind([item for item in items if item is not _HIDDEN])
        elif _is_record(kind):
            kept = value if self._is_clear(value) else self.record(value, said)
        else:
            return value
        if kind is tuple or is_frozen(kind):  # a walk meets the same ones at every step
            self._masked[id(value)] = value, kept
        return kept

    def _is_clear(self, record: Any) -> bool:
        """A quick yes for the usual record, whose words are plain and hold no secret name."""
        kind: type = type(record)
        may_find = self._secret_words.may_find
        for field, _ in _fields_with_words(kind):
            if (value := getattr(record, field)) and (type(value) is not str or may_find(value)):
                return False
        if kind is Clock:
            return record.id not in self.hidden_clocks
        return kind is not Debt or record.id not in self._untold


def _key_of(record: Any) -> str | int | None:
    """The id or the entry from which a record of the state has its words."""
    if not isinstance(record, tuple):
        return None
    return getattr(record, "entry", None) or getattr(record, "id", None)


def _origin(event: Event, field: str) -> str | None:
    """The thing whose words this field repeats, as a Debt's events repeat its reason."""
    is_repeated = field == "reason" or "reason" not in vars(event)
    return next(iter(event.ids(THING)), None) if is_repeated else None


_is_record = cache(is_record)


@cache
def _fields_with_words(record: type) -> list[tuple[str, bool]]:
    """Each with whether it is words itself, rather than records that may have some."""
    words = marked(record, WORDS)
    fields = contents_of(record).items()
    return [(name, name in words) for name, contents in fields if name in words or contents.records]


@cache
def _sensitive_fields(kind: type[Event]) -> tuple[Sequence[str], Sequence[str]]:
    """Those with ids, and those with words that are ever shown."""
    words = () if kind.is_internal else [name for name, _ in _fields_with_words(kind)]
    return marked(kind, PERSON, THING), words
