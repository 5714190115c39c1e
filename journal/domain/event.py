"""What every domain event is."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import not_
from typing import Any, ClassVar, Self

from pydantic import Field

from journal.domain.follow_up import Data, FollowUp
from journal.domain.marks import PERSON, THING, WORDS, Mark, Person, Thing, marked
from journal.domain.state import Character, State
from journal.domain.terms import title
from journal.domain.versions import Upcaster
from journal.text.matching import quote

_OPTIONAL, _TERM = re.compile(r"\[(.*?[{<](\w+).*?)]"), re.compile(r"<(\w+)>")
IF_ANY = Field(exclude_if=not_)  # for a field that few events have: it is stored only if it is set


def unchanged(old: dict[str, Any]) -> dict[str, Any]:
    """The upcaster for a version that only adds fields with defaults."""
    return old


class Teller:
    """Supplies the names and the edition's words with which events are told."""

    def __init__(self, state: State, stand_ins: Mapping[str, str] | None = None) -> None:
        self.state = state
        self._stand_ins = stand_ins or {}

    def name(self, who: str) -> str:
        if who in self._stand_ins:
            return self._stand_ins[who]
        character = self.state.character(who)
        return character.name if character else "someone"

    def typed(self, who: str) -> str:
        """The name as it is typed in a command."""
        return quote(self.name(who))

    def word(self, term: str) -> str:
        return title(term, self.state.edition)


class Event(Data):
    """Something that happened at the table."""

    kind: ClassVar[str] = ""
    # `upcasters[0]` turns stored version 1 into version 2, and so on.
    upcasters: ClassVar[tuple[Upcaster, ...]] = ()
    # Its line in the log, and in a recap if that differs. {field} is a value or a person's name,
    # <field> is a term of the game, and [a part] is left out if its field is empty.
    told: ClassVar[str]
    recounted: ClassVar[str | None] = None
    # The fields that it repeats from the event that brought in its Thing.
    repeats: ClassVar[tuple[str, ...]] = ()
    # The fields that the table would care to see change. A correction's review compares them.
    matters: ClassVar[tuple[str, ...]] = ()
    # Bookkeeping that another event's line already tells.
    quiet: ClassVar[bool] = False
    # No part of the story: it is kept for the journal's own use, and never listed.
    is_internal: ClassVar[bool] = False
    # It is nothing but a user's words, so naming someone secret hides all of it.
    is_prose: ClassVar[bool] = False

    def apply(self, state: State) -> None:
        """Change the state. This never refuses: after a correction, it clamps or does nothing."""

    def tell(self, say: Teller) -> str:
        """One line for the log. Override it where `told` cannot say it."""
        return self.filled(self.told, say)

    def recount(self, say: Teller) -> str:
        """For a recap: with no field's name or entry's number, and empty if it is no story."""
        return self.tell(say) if self.recounted is None else self.filled(self.recounted, say)

    def goes_without_saying(self) -> bool:
        """Whether its line is left out when it follows another event's."""
        return self.quiet

    def filled(self, line: str, say: Teller) -> str:
        fields = vars(self)
        names = {f: fields[f] and say.name(fields[f]) for f in marked(type(self), PERSON)}
        line = _OPTIONAL.sub(lambda part: part[1] if fields[part[2]] else "", line)
        return _TERM.sub(lambda term: say.word(fields[term[1]]), line).format_map(fields | names)

    def follow_ups(self, say: Teller) -> Iterable[FollowUp]:
        """For the moment at which it is logged. `say.state` is the state after it."""
        return ()

    def restated(self, amended: Callable[[str], "Event | None"]) -> Self:
        """With the words that it repeats from an earlier event, as that has since been amended.

        `amended` gives the event that now brings in an id, if it was ever changed."""
        if self.repeats and (origin := amended(self.ids(THING)[0])):
            return self.but(**{field: getattr(origin, field) for field in self.repeats})
        return self

    def brings_in(self) -> str | None:
        """The id of whatever it brings into the campaign."""
        return None

    def secret_id(self) -> str | None:
        """That id, if it was brought in as a secret."""
        return None

    def rests_on(self) -> str | None:
        """The id of an entry: while that is secret, so is all of this event's part of its own."""
        return None

    def happens_once(self) -> Hashable | None:
        """If two copies that both have this would be telling one thing twice: what makes it so."""
        return None

    def track_of(self) -> str | None:
        """Whose own track it moves. If they are a PC, that shows even from a secret entry."""
        return None

    def wordless(self) -> Self | None:
        """The change to that track without a word of the secret line, if it makes sense so."""
        return self.but(**dict.fromkeys(marked(type(self), WORDS), ""))

    def ids(self, *marks: Mark) -> list[str]:
        """What is in the fields with one of these marks."""
        found: list[str] = []
        for name in marked(type(self), *marks):
            value = self.__dict__[name]
            if type(value) is str:
                found.append(value)
            elif type(value) in (tuple, list, dict):
                found += value
            elif value is not None:
                found.append(value)
        return found


class SheetEvent(Event):
    """Something that happened to one character."""

    who: Person

    def apply(self, state: State) -> None:
        if character := state.character(self.who):
            self.change(character, state)

    def change(self, character: Character, state: State) -> None:
        """Change their sheet, if this event does."""


class TrackEvent(SheetEvent):
    """A change to what a player keeps count of on their own sheet."""

    def track_of(self) -> str | None:
        return self.who


class Introduction(Event):
    """An event that brings something with an id into the campaign, perhaps in secret."""

    id: Thing
    secret: bool = False

    def apply(self, state: State) -> None:
        if self.secret:
            state.secrets[self.id] = state.entry

    def brings_in(self) -> str:
        return self.id

    def secret_id(self) -> str | None:
        return self.id if self.secret else None


class KeptSecret(Introduction):
    """The events before this one are those of a secret line. Its id is its entry's."""

    kind, quiet, is_internal = "kept_secret", True, True
    told = "It is kept secret"

    def rests_on(self) -> str:
        return self.id


class NextPart(Event):
    """The events after this one are those of the next thing that the entry's line said."""

    kind, quiet, is_internal = "next_part", True, True
    told = "And then"
