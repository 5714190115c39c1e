"""What is known of a subject: its details, links, gear and assets. One record holds them all."""

from collections.abc import Sequence
from itertools import count
from typing import Any, ClassVar, Self

from journal.domain.command import Command, Context, Name, Sentence, Text, anyone
from journal.domain.event import Event, Introduction, Teller
from journal.domain.marks import Label, Person, Thing, Words
from journal.domain.state import Character, Fact, FactSort, State
from journal.errors import RefusedError, UsageError
from journal.text import values
from journal.text.matching import bare, has_words_starting, quote
from journal.text.wording import either

USUAL_DETAILS = ("drive", "role", "home")
_NOTED = {
    "detail": "{who}'s {key}: {text}",
    "link": "{who} is linked to {other}[ ({text})]",
    "gear": "{who} has {text}[ ({key})]",
    "asset": "{who} gains an asset: {text}",
}
_ENDED = {
    "detail": "{who}'s {key} is cleared",
    "link": "{who} is no longer linked to {other}[ ({text})]",
    "gear": "{who} no longer has {text}",
    "asset": "{who} loses an asset: {text}",
}


class FactNoted(Introduction):
    """Something came to be known of a subject. A detail replaces the one with its key, though a
    secret one and a public one can stand side by side."""

    kind = "fact_noted"
    sort: FactSort
    who: Person
    other: Person | None = None
    key: Label = ""
    text: Words = ""

    def apply(self, state: State) -> None:
        super().apply(state)
        subject, other = state.character(self.who), state.character(self.other or "")
        if subject is None or (self.other and other is None):
            return
        for old in facts_of(state, subject.id, "detail") if self.sort == "detail" else ():
            if bare(old.key) == bare(self.key) and (old.id in state.secrets) == self.secret:
                del state.facts[old.id]
        link = other.id if other else None
        state.facts[self.id] = Fact(self.id, self.sort, subject.id, link, self.key, self.text)
        _index(state, subject, self.id)

    def tell(self, say: Teller) -> str:
        return self.filled(_NOTED[self.sort], say)


class FactEvent(Event):
    """Something that happened to a fact. If a correction has removed it, it does nothing."""

    matters: ClassVar[tuple[str, ...]] = ("fact",)
    repeats = ("text",)
    fact: Thing
    sort: FactSort
    who: Person
    other: Person | None
    key: Label
    text: Words

    @classmethod
    def of(cls, fact: Fact, **fields: Any) -> Self:
        said = {"sort": fact.sort, "who": fact.subject, "other": fact.other, "key": fact.key}
        return cls.model_validate({"fact": fact.id, "text": fact.text, **said, **fields})


class FactEnded(FactEvent):
    """A detail was cleared, a link cut, gear dropped or an asset lost."""

    kind = "fact_ended"

    def apply(self, state: State) -> None:
        state.facts.pop(self.fact, None)

    def tell(self, say: Teller) -> str:
        return self.filled(_ENDED[self.sort], say)


class BelongingChanged(FactEvent):
    """Something that is owned is now as `key` says, or has passed to `other`."""

    def apply(self, state: State) -> None:
        owner = state.character(self.other or "")
        if fact := state.facts.get(self.fact):
            state.facts[fact.id] = fact._replace(
                key=self.key, subject=owner.id if owner else fact.subject
            )
            if owner:
                _index(state, owner, fact.id)


class AssetChanged(BelongingChanged):
    """An asset is now as `key` says, or has passed to `other`."""

    kind = "asset_changed"

    def tell(self, say: Teller) -> str:
        change = f"passes to {say.name(self.other)}" if self.other else f"is now {self.key}"
        return f"{say.name(self.who)}'s asset, {self.text}, {change}"


def facts_of(state: State, who: str, sort: FactSort) -> list[Fact]:
    subject = state.characters.get(who)
    facts = filter(None, map(state.facts.get, subject.facts if subject else ()))
    return [fact for fact in facts if fact.subject == who and fact.sort == sort]


def _index(state: State, subject: Character, key: str) -> None:
    subject.facts = (*(old for old in subject.facts if old != key and old in state.facts), key)


def noting(state: State, entry: int, who: str, *facts: dict[str, Any]) -> list[Event]:
    """Each with an id of its own, among any others that the entry notes."""
    slot, _, last = next(reversed(state.facts), "").partition(".")
    keys = (f"f{entry}.{n}" for n in count(int(last) if slot == f"f{entry}" else 1))
    free = (key for key in keys if key not in state.facts and key not in state.secrets)
    return [
        FactNoted.model_validate({"id": key, "who": who, **fact})
        for fact, key in zip(facts, free, strict=False)
    ]


class FactCommand(Command):
    mc: bool = False
    who: Person

    def prepare(self, context: Context) -> Self:
        return self.but(mc=context.mc)

    def visible(self, state: State, facts: Sequence[Fact]) -> list[Fact]:
        """Those that a message may speak of."""
        named = self.who, getattr(self, "other", self.who)
        return [fact for fact in facts if self.mc or not state.is_secret(fact.id, named=named)]

    def one_of(self, state: State, who: str, sort: FactSort, words: str) -> Fact:
        facts, typed = facts_of(state, who, sort), bare(words).removeprefix("the ")
        same = [fact for fact in facts if bare(fact.text).removeprefix("the ") == typed]
        same = same or [fact for fact in facts if sort == "gear" and bare(fact.key) == typed]
        fits = same or [fact for fact in facts if has_words_starting(fact.text, typed)]
        fits = self.visible(state, fits) or same
        if len({fact.text for fact in fits}) == 1:
            return fits[0]
        name = anyone(state, who).name
        known = [fact.text for fact in fits or self.visible(state, facts)]
        raise RefusedError(
            f"{name} has {'more than one' if fits else 'no'} {sort} {values.quoted(words)}.",
            f"Name {either(known[:8])}." if known else f"To add it: {sort} {quote(name)} {words}",
        )


def detail_key(typed: str) -> str:
    """In small letters, unless it has capitals of its own, as "NYPD badge" does."""
    is_plain = typed[1:] == typed[1:].lower() or typed.lower() in USUAL_DETAILS
    return typed.lower() if is_plain else typed


class Detail(FactCommand):
    """Keep a detail of anyone or anywhere: a drive, a role, pronouns, anything. No TEXT clears
    it."""

    verb = "detail"
    key: Name
    text: Text = ""

    def prepare(self, context: Context) -> Self:
        return super().prepare(context).but(key=detail_key(self.key))

    def decide(self, state: State, entry: int) -> list[Event]:
        subject = anyone(state, self.who)
        if self.text.strip():
            fact = {"sort": "detail", "key": self.key, "text": self.text, "secret": self.secret}
            return noting(state, entry, subject.id, fact)
        known = [f for f in facts_of(state, subject.id, "detail") if bare(f.key) == bare(self.key)]
        fits = [f for f in known if (f.id in state.secrets) == self.secret]
        if not self.secret:
            fits = fits or self.visible(state, known)
        if not fits:
            raise RefusedError(
                f"{subject.name} has no {'secret ' if self.secret else ''}{self.key} to clear.",
                "To give one, add its text. A secret one needs --secret.",
            )
        return [FactEnded.of(fits[-1])]


class Link(FactCommand):
    """Link two subjects, with what the link is: member, leader, patron, territory, sister."""

    verb = "link"
    other: Person
    text: Text = ""

    def decide(self, state: State, entry: int) -> list[Event]:
        one, other = anyone(state, self.who), anyone(state, self.other)
        if one is other:
            raise RefusedError(f"Both names mean {one.name}.", "Name two different subjects.")
        for link in self.visible(state, facts_of(state, one.id, "link")):
            if (link.other, bare(link.text)) == (other.id, bare(self.text)):
                raise RefusedError("They already have that link.", f"See: about {quote(one.name)}")
        fact = {"sort": "link", "other": other.id, "text": self.text, "secret": self.secret}
        return noting(state, entry, one.id, fact)


class Unlink(FactCommand):
    """Cut the links between two subjects, or only those with this text."""

    verb = "unlink"
    other: Person
    text: Text = ""

    def decide(self, state: State, entry: int) -> list[Event]:
        one, other = anyone(state, self.who), anyone(state, self.other)
        links = [
            fact
            for fact in state.facts.values()
            if {fact.subject, fact.other} == {one.id, other.id}
            and bare(self.text) in bare(fact.text)
        ]
        if not (links := self.visible(state, links)):
            raise RefusedError(
                f"There is no such link between {one.name} and {other.name}.",
                f"See: about {quote(one.name)}. A secret link needs --mc.",
            )
        # The first event decides whether the entry is shown.
        return [FactEnded.of(link) for link in sorted(links, key=lambda f: state.is_secret(f.id))]


class Asset(FactCommand):
    """Give a faction or a PC an asset, which starts secure; or change one, by a word of it or
    `all`."""

    verb = "asset"
    text: Sentence
    vulnerable: bool = False
    secure: bool = False
    lose: bool = False
    to: Person | None = None

    def _changes(self) -> int:
        return self.vulnerable + self.secure + self.lose + bool(self.to)

    def check(self) -> None:
        if self._changes() > 1:
            raise UsageError(
                "That is two changes at once.",
                "Give one of --vulnerable, --secure, --lose and --to.",
            )

    def decide(self, state: State, entry: int) -> list[Event]:
        owner = anyone(state, self.who)
        owned = self.visible(state, facts_of(state, owner.id, "asset"))
        if not self._changes():
            if bare(self.text) in (bare(asset.text) for asset in owned):
                raise RefusedError(
                    f"{owner.name} already has that asset.",
                    "To change it, add --vulnerable or --lose.",
                )
            fact = {"sort": "asset", "key": "secure", "text": self.text, "secret": self.secret}
            return noting(state, entry, owner.id, fact)
        assets = owned if bare(self.text) == "all" else []
        assets = assets or [self.one_of(state, owner.id, "asset", self.text)]
        assets.sort(key=lambda asset: state.is_secret(asset.id))  # as for links
        if self.lose:
            return [FactEnded.of(asset) for asset in assets]
        if self.to and anyone(state, self.to) is owner:
            raise RefusedError(f"{owner.name} already owns it.", "Name someone else.")
        if self.to:
            return [AssetChanged.of(asset, other=self.to) for asset in assets]
        key = "secure" if self.secure else "vulnerable"
        return [AssetChanged.of(asset, key=key) for asset in assets]
