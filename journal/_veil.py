"""The one filter that keeps secrets off a shared screen.

The rules decide on the full state. Whatever leaves the journal for a person's eyes, be it events,
a state or a message, passes through here first.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from journal._history.story import Story
from journal._language.text import loose
from journal._rules.event import PERSON, THING, WORDS, Event, marked
from journal._rules.names import names_of
from journal._rules.state import Character, Debt, State
from journal._rules.story import NoteTaken

SECRET = "(secret)"


class Veil:
    def __init__(self, story: Story, *, mc: bool, audit: bool = False) -> None:
        """For an `audit` of what was taken back, secret names that were taken back count too."""
        now = self._now = story.state
        self._secrets = story.history.secrets
        self.hidden: set[str] = set() if mc else set(now.secrets)
        if not mc:
            # A secret that was struck or undone is still one, in the audit trail and in the past.
            gone = set(self._secrets).difference(now.revealed, now.characters, now.merged)
            self.hidden |= gone
            self.hidden |= {old for old, kept in now.merged.items() if kept in self.hidden}
        self._pattern = self._names_pattern(audit) if self.hidden else None

    def _names(self, who: str) -> tuple[str, ...]:
        """What someone secret is called, and has been."""
        character = self._now.characters.get(who)
        return (*(names_of(character) if character else ()), *self._secrets.get(who, ()))

    def _names_pattern(self, audit: bool) -> re.Pattern[str] | None:
        cast = self._now.characters
        named = self.hidden if audit else self.hidden & cast.keys()
        secret = frozenset(name for who in named for name in self._names(who))
        if not secret:
            return None
        public = [n for who, c in cast.items() if who not in self.hidden for n in names_of(c)]
        return _pattern(secret, tuple(public))

    def text(self, text: str) -> str:
        return _mask(self._pattern, text) if self._pattern and text else text

    def mentions(self, text: str) -> bool:
        return self.text(text) != text

    def hides(self, event: Event) -> bool:
        if not self.hidden:
            return False
        if type(event) is NoteTaken and self.mentions(event.text):
            return True
        return not self.hidden.isdisjoint(event.ids(PERSON, THING))

    def events(self, events: Sequence[Event]) -> Sequence[Event]:
        """What may be shown of an entry: nothing, if what it is about is secret."""
        if not self.hidden or not events:
            return events
        if self.hides(events[0]):
            return ()
        return [self._masked(events[0]), *(self.remains(events[1:]) if len(events) > 1 else ())]

    def remains(self, events: Iterable[Event]) -> list[Event]:
        """The events that give nothing away, such as a PC's mark from a secret entry."""
        return [self._masked(event) for event in events if not self.hides(event)]

    def _masked(self, event: Event) -> Event:
        for name in marked(type(event), WORDS) if self._pattern else ():
            if (value := event.__dict__[name]) and (masked := self._value(value)) != value:
                event = event.model_copy(update={name: masked})
        return event

    def _value(self, value: Any) -> Any:
        """A value with the text in it masked, however it is nested in tuples."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, tuple):
            return getattr(type(value), "_make", tuple)(map(self._value, value))
        return value

    def to_reveal(self, event: Event) -> list[int]:
        """The entries whose secrets keep this event hidden."""
        now = self._now
        keys = {now.merged.get(key, key) for key in event.ids(PERSON, THING)}
        if type(event) is NoteTaken:
            for who in now.secrets.keys() & now.characters.keys():
                if _mask(_pattern(frozenset(self._names(who)), ()), event.text) != event.text:
                    keys.add(who)
        return sorted({now.secrets[key] for key in keys & now.secrets.keys()})

    def state(self, state: State, about: Collection[str] | None = None) -> State:
        """The state without its secrets, for reading only. `about` narrows the work to the sheets
        of those characters."""
        hidden = self.hidden
        if not hidden:
            return state

        def ledger(debts: dict[str, Debt]) -> dict[str, Debt]:
            return {
                key: self._debt(debt)
                for key, debt in debts.items()
                if (about is None or debt.debtor in about or debt.creditor in about)
                and hidden.isdisjoint((key, debt.debtor, debt.creditor))
            }

        return replace(
            state,
            title=self.text(state.title),
            scene=self._value(state.scene),
            characters={
                who: self._character(character) if about is None or who in about else character
                for who, character in state.characters.items()
                if who not in hidden
            },
            debts=ledger(state.debts),
            spent=ledger(state.spent) if about is None else {},
            clocks={
                key: clock._replace(name=self.text(clock.name))
                for key, clock in state.clocks.items()
                if key not in hidden and clock.owner not in hidden
            },
            labels=self._value(state.labels),
            secrets={},
        )

    def _debt(self, debt: Debt) -> Debt:
        reason = self.text(debt.reason)
        return debt if reason == debt.reason else debt._replace(reason=reason)

    def _character(self, character: Character) -> Character:
        if not character.is_pc and not character.bonds:
            return character
        return replace(
            character,
            bonds=tuple(who for who in character.bonds if who not in self.hidden),
            injuries=tuple((tier, self.text(text)) for tier, text in character.injuries),
            moves=self._value(character.moves),
            modifiers=tuple(
                m._replace(
                    scope=self._value(m.scope), when=self._value(m.when), why=self.text(m.why)
                )
                for m in character.modifiers
            ),
        )


def _bare(text: str) -> str:
    """The text without its accents, letter for letter."""
    return (
        text if text.isascii() else "".join(normalize("NFD", c)[0] for c in normalize("NFC", text))
    )


def _mask(pattern: re.Pattern[str], text: str) -> str:
    for found in reversed(list(pattern.finditer(_bare(text)))):
        if found["secret"]:
            text = normalize("NFC", text)
            text = text[: found.start()] + SECRET + text[found.end() :]
    return text


@lru_cache(maxsize=64)
def _pattern(secret: frozenset[str], public: tuple[str, ...]) -> re.Pattern[str]:
    """Finds a secret name, unless it is only part of a public one, or is public as well. Its last
    word counts too, but only with its capital: "The Hand" must not hide "lends a hand"."""

    def any_of(names: Iterable[str]) -> str:
        return "|".join(map(re.escape, sorted(map(_bare, names), key=len, reverse=True))) or "(?!)"

    wider = [name for name in public if any(loose(s) in loose(name) for s in secret)]
    known = {word for name in public for word in name.split()}
    last = {word for name in secret if len(word := name.split()[-1]) > 2 and word.istitle()} - known
    return re.compile(
        rf"(?<!\w)(?:{any_of(wider)}|(?P<secret>{any_of(secret)}|(?-i:{any_of(last)})))(?!\w)",
        re.IGNORECASE,
    )
