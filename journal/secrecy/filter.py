"""The one filter that keeps secrets off a shared screen.

The rules decide on the full state. Whatever leaves the journal for a person's eyes, be it events,
a state or a message, passes through here first. It goes by the marks on their fields.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from journal.catalog import CATALOG
from journal.domain.copying import is_frozen
from journal.domain.event import Event, entry_of, joined, parts
from journal.domain.follow_up import HOUSE_LINE, FollowUp, Proposal
from journal.domain.marks import PERSON, THING, WORDS, contents_of, is_record, marked
from journal.domain.names import names_of
from journal.domain.records import changed, defaults_of
from journal.domain.remarks import by_a_player
from journal.domain.state import Debt, Offers, State
from journal.errors import JournalError
from journal.history.markers import EntryInserted, Reasoned, is_plain, sections
from journal.history.story import Story
from journal.rules.offers.taking import still_open
from journal.text.mentions import Mention, NameFinder, name_finder

SECRET = "(secret)"
_HIDDEN: Any = object()
# Names of moves, which the state keeps without the entry that they came from.
_UNDATED = ("moves", "labels", "advancements")


class SecretFilter:
    def __init__(self, story: Story, *, mc: bool, audit: bool = False) -> None:
        """For an `audit` of what was taken back, secret names that were taken back count too."""
        now = self._now = story.state
        self._ever_secret = story.history.secrets
        self._history, self._audit = story.history, audit
        self._sifted: dict[int, tuple[Any, Any]] = {}
        self.hidden: set[str] = set() if mc else set(now.secrets)
        if not mc:
            # A secret that was struck or undone is still one, in the audit trail and in the past.
            gone = set(self._ever_secret).difference(now.revealed, now.characters, now.merged)
            self.hidden |= gone
            self.hidden |= {old for old, kept in now.merged.items() if kept in self.hidden}
        # A Debt that someone secret hands on is known. What it was for is still their secret.
        self._untold = {debt for debt, who in now.first_held.items() if who in self.hidden}

    def _names_of(self, who: str) -> tuple[str, ...]:
        """What someone secret is called, and has been."""
        character = self._now.characters.get(who)
        return (*(names_of(character) if character else ()), *self._ever_secret.get(who, ()))

    def _finder(self, *, audit: bool) -> NameFinder | None:
        cast = self._now.characters
        named = self.hidden if audit else self.hidden & cast.keys()
        secret = [(who, name) for who in sorted(named) for name in self._names_of(who)]
        public = ((w, n) for w, c in cast.items() if w not in self.hidden for n in names_of(c))
        return name_finder((*secret, *public)) if secret else None

    @cached_property
    def _secret_words(self) -> NameFinder:
        """Of the secret names alone, to pass quickly over the texts that hold no word of one."""
        names = ((who, name) for who in sorted(self.hidden) for name in self._names_of(who))
        return name_finder(tuple(names))

    @cached_property
    def _names(self) -> NameFinder | None:
        return self._finder(audit=self._audit) if self.hidden else None

    @cached_property
    def _names_ever(self) -> NameFinder | None:
        gone = self.hidden - self._now.characters.keys()
        return self._finder(audit=True) if any(map(self._ever_secret.get, gone)) else None

    # Text

    def _secret_mentions(self, text: str, names: NameFinder | None) -> list[Mention]:
        return [found for found in names.find(text) if found.of <= self.hidden] if names else []

    def text(self, text: str) -> str:
        if not self._secret_words.may_find(text):
            return text
        for found in reversed(self._secret_mentions(text, self._names)):
            text = text[: found.start] + SECRET + text[found.end :]
        return text

    def mentions(self, text: str) -> bool:
        return self._secret_words.may_find(text) and bool(self._secret_mentions(text, self._names))

    # Events

    def hides(self, event: Event) -> bool:
        if not self.hidden:
            return False
        return not self.hidden.isdisjoint(event.ids(PERSON, THING)) or self.hides_prose(event)

    def hides_prose(self, event: Event) -> bool:
        """Whether it is all words, and names someone who is secret, or was when it was written."""
        if not event.is_prose:
            return False
        return any(self._names_a_secret(text, event.ids(THING)[0]) for text in event.ids(WORDS))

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
            for found in self._secret_mentions(text, self._names_ever)
            for who in found.of
        )

    def hides_for_itself(self, event: Event) -> bool:
        """Rather than for the part that someone secret has in it."""
        return not self.hidden.isdisjoint(event.ids(THING)) or self.hides_prose(event)

    def touches(self, events: Sequence[Event]) -> bool:
        """Whether an entry logs or corrects anything secret."""
        for marker, own in sections(events) if self.hidden else ():
            about = [own]
            if marker and not isinstance(marker, EntryInserted):
                about += self._history.versions_ever(marker.entry)
            if any(map(self.hides_a_part, about)):
                return True
        return False

    def reasons(self, events: Sequence[Event]) -> Sequence[Event]:
        """Any entry's events, less the reason for correcting a secret, which is part of it."""
        if is_plain(events) or not self.touches(events):
            return events
        return [e.but(why="") if isinstance(e, Reasoned) else e for e in events]

    def events(self, events: Sequence[Event]) -> Sequence[Event]:
        """What may be shown of an entry: nothing of a part that is about something secret."""
        return joined(self._shown(part, events) for part in parts(events))

    def _shown(self, part: Sequence[Event], of: Sequence[Event]) -> Sequence[Event]:
        story = [event for event in part if not event.is_internal]
        if not self.hidden or all(map(self._is_clear, story)):
            return story
        return () if self.hides(part[0]) else self.remains(part, of)

    def hides_a_part(self, events: Sequence[Event]) -> bool:
        return any(self.hides(part[0]) for part in parts(events))

    def _is_clear(self, record: Any) -> bool:
        """A quick yes for the usual event or record, whose ids and words are plain and public."""
        hidden, may_find = self.hidden, self._secret_words.may_find
        kind: type = type(record)
        for name, is_id, is_words in _fields_to_sift(kind):
            value = getattr(record, name)
            if type(value) is not str:
                if value:
                    return False
            elif (is_id and (value in hidden or value in self._untold)) or (
                is_words and may_find(value)
            ):
                return False
        return True

    def remains(self, events: Sequence[Event], of: Sequence[Event] = ()) -> list[Event]:
        """The events that give nothing away, such as a PC's mark from a secret entry. If they are
        only some `of` an entry's, give those too."""
        said = player.words if (player := by_a_player(of or events)) else ()
        return [self._masked(e, said) for e in events if not (e.is_internal or self.hides(e))]

    def _masked(self, event: Event, said: tuple[str, ...]) -> Event:
        if self._untold and vars(event).get("reason") and event.ids(THING)[0] in self._untold:
            event = event.but(reason=SECRET)
        for field in _fields_to_sift(type(event)):
            if field.is_id or not (value := event.__dict__[field.name]):
                continue
            if (masked := self._sift(value, field, said)) != value:
                if value in (self._said_in(key) if (key := _origin(event, field)) else ()):
                    continue
                event = event.but(**{field.name: None if masked is _HIDDEN else masked})
        return event

    def to_reveal(self, event: Event) -> list[int]:
        """The entries whose secrets keep this event hidden."""
        now = self._now
        keys = {now.merged.get(key, key) for key in event.ids(PERSON, THING)}
        for text in event.ids(WORDS) if event.is_prose else ():
            keys.update(*(found.of for found in self._secret_mentions(text, self._names)))
        return sorted({now.secrets[key] for key in keys if key in now.secrets})

    # Follow-ups

    def offers(self, made: Offers) -> dict[int, FollowUp]:
        """Those still open that give nothing away, by their numbers."""
        return {n: offer for n, offer in still_open(made).items() if not self._gives_away(offer)}

    def _gives_away(self, follow_up: FollowUp) -> bool:
        """Whether it names anyone or anything secret."""
        if not self.hidden:
            return False
        return (
            follow_up.other in self.hidden
            or self.mentions(f"{follow_up.text} {follow_up.advice}")
            or any(map(self._is_in, follow_up.commands))
        )

    def _is_in(self, command: Proposal) -> bool:
        if command.verb == HOUSE_LINE:
            ids = [word[1:] for word in command.data["line"].split() if word.startswith("@")]
        else:
            kind, data = CATALOG.current(command)
            some = (data[field] for field in marked(kind, PERSON, THING) if data.get(field))
            ids = [key for value in some for key in ([value] if isinstance(value, str) else value)]
        texts = [command.text, *map(str, command.data.values())]
        return not self.hidden.isdisjoint(ids) or any(map(self.mentions, texts))

    # State

    def players_city(self, state: State) -> State:
        """The state in which a player's line is read: no secrets, and the offers they can see."""
        if not self.hidden:
            return state
        offers = {}
        for entry, made in state.offers.items():
            if shown := {*self.offers(made), *made.taken}:
                kept = (o if n in shown else o.but(who=None) for n, o in enumerate(made.offers, 1))
                offers[entry] = made._replace(offers=tuple(kept))
        return replace(self.state(state), offers=offers)

    def state(self, state: State) -> State:
        """The state without its secrets, for reading only. Ask for its offers and its thousands
        of spent Debts apart."""
        return self._record(replace(state, offers={}, spent={})) if self.hidden else state

    def spent(self, state: State) -> list[Debt]:
        return list(self._record(State(spent=state.spent)).spent.values())

    def _record(self, record: Any, said: Collection[str] = ()) -> Any:
        """A field that names something hidden goes back to its default. If it has none, the whole
        record is hidden: a Debt is nothing without its debtor."""
        kind: Any = type(record)
        changes = {}
        if hasattr(kind, "prose") and self._names_a_secret(record.prose, record.id):
            return _HIDDEN
        said = self._said_in(key) if (key := _key_of(record)) else said
        for field in _fields_to_sift(kind):
            if value := getattr(record, field.name):
                kept = self._sift(value, field, self._ever_said if field.name in _UNDATED else said)
                if kept is _HIDDEN:
                    kept = defaults_of(kind).get(field.name, _HIDDEN)
                if kept is _HIDDEN:
                    return _HIDDEN
                if kept is not value and kept != value:
                    changes[field.name] = kept
        if kind is Debt and record.reason and record.id in self._untold:
            changes["reason"] = SECRET
        return changed(record, changes) if changes else record

    def _sift(self, value: Any, field: "_Field", said: Collection[str]) -> Any:
        kind: Any = type(value)
        if kind is str:
            if field.is_id and value in self.hidden:
                return _HIDDEN
            return self.text(value) if field.is_words and value not in said else value
        if known := self._sifted.get(id(value)):
            return known[1]
        if kind is dict:
            return {
                shown: kept
                for key, item in value.items()
                if (shown := self._sift(key, field, said)) is not _HIDDEN
                and (kept := self._sift(item, field, said)) is not _HIDDEN
            }
        if kind in (tuple, list, set, frozenset):
            sifted = (self._sift(item, field, said) for item in value)
            kept = kind([item for item in sifted if item is not _HIDDEN])
        elif _is_record(kind):
            kept = value if self._is_clear(value) else self._record(value, said)
        else:
            return value
        if kind is tuple or is_frozen(kind):  # a walk meets the same ones at every step
            self._sifted[id(value)] = value, kept
        return kept


class _Field(NamedTuple):
    name: str
    is_id: bool
    is_words: bool


def _key_of(record: Any) -> str | int | None:
    """The id or the entry from which a record of the state has its words."""
    if not isinstance(record, tuple):
        return None
    return getattr(record, "entry", None) or getattr(record, "id", None)


def _origin(event: Event, field: _Field) -> str | None:
    """The thing whose words this field repeats, as a Debt's events repeat its reason."""
    is_repeated = field.name == "reason" or "reason" not in vars(event)
    return next(iter(event.ids(THING)), None) if is_repeated else None


_is_record = cache(is_record)


@cache
def _fields_to_sift(record: type) -> list[_Field]:
    ids, words = marked(record, PERSON, THING), marked(record, WORDS)
    return [
        _Field(name, name in ids, name in words)
        for name, contents in contents_of(record).items()
        if name in ids or name in words or contents.records
    ]


@contextmanager
def masking(story: Story, *, mc: bool) -> Iterator[None]:
    """Takes secret names out of any error that is raised inside it."""
    try:
        yield
    except JournalError as error:
        secrets = SecretFilter(story, mc=mc)
        error.message, error.hint = secrets.text(error.message), secrets.text(error.hint)
        error.args = (error.message,)
        raise
