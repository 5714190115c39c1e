"""The part of a view that walks no story: the present state, and questions about one entry."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from journal.catalog import CATALOG
from journal.domain.command import Command, Context, prepared
from journal.domain.dice import Dice
from journal.domain.event import Event, Teller
from journal.domain.follow_up import Proposal
from journal.domain.ids import entry_of
from journal.domain.marks import PERSON
from journal.domain.names import find_as_of, names_of
from journal.domain.remarks import by_a_player
from journal.domain.rulebook import Rulebook
from journal.domain.several import commands_stored
from journal.domain.state import Character, Debt, Note, State
from journal.errors import RefusedError, UsageError
from journal.history.story import Story
from journal.reading.expectation import expect
from journal.reading.follow_ups import offer_rows
from journal.rules.story.sessions import NOTES_KEPT, NoteTaken
from journal.secrecy.filter import SecretFilter, masking
from journal.storage.repository import Repository
from journal.text.mentions import Mention, NameFinder, name_finder
from journal.text.values import spans
from journal.text.wording import counted


class Present:
    def __init__(
        self, repository: Repository, *, mc: bool = False, story: Story | None = None
    ) -> None:
        self._repository, self._story = repository, story or repository.story
        self.mc = mc

    @cached_property
    def state(self) -> State:
        return self._secrets.now

    @cached_property
    def _today(self) -> State:
        """For its names, in a view of the past."""
        return self.state

    @cached_property
    def say(self) -> Teller:
        return Teller(self.state)

    @property
    def head(self) -> int:
        return self._story.history.head

    def rulebook(self) -> Rulebook:
        return self._repository.rulebook()

    def find(self, name: str, *, pc: bool = False) -> Character:
        """A character. In a view of the past, today's name will do, or that of the time."""
        return find_as_of(self.state, self._today, name, pc=pc)

    def involves(self, events: Sequence[Event], who: str) -> bool:
        present_id = self.state.present_id
        return any(present_id(key) == who for event in events for key in event.ids(PERSON))

    def check_session(self, session: int | None) -> None:
        numbers = self.state.session_numbers
        if session is None or session in numbers:
            return
        has = counted(len(numbers), "session")
        has += f", numbered {spans(numbers)}" if numbers and numbers[-1] != len(numbers) else ""
        kind = UsageError if session < 1 else RefusedError
        raise kind(
            f"There is no session {session}.", f"The campaign has {has}; see: stats sessions"
        )

    def rehearse(self, command: Command, throws: Sequence[Dice]) -> list[Sequence[Event]]:
        """What a command would log now, for each of these throws."""
        story, entry = self._story, self.head + 1
        secrets = self._secrets
        state = secrets.story.state
        context = Context(state, state, entry, self.rulebook, self.mc)
        with masking(story, mc=self.mc):
            ready = prepared(command, context)
            return [
                secrets.remains(ready.but(dice=vars(ready)["dice"] and d).decide(state, entry))
                for d in throws
            ]

    def spent(self) -> list[Debt]:
        """The Debts that were honored, forgiven or erased."""
        return self._secrets.spent(self._unmasked)

    @cached_property
    def _unmasked(self) -> State:
        return self._secrets.story.state

    def has_more_notes(self) -> bool:
        """Than the few that the state keeps."""
        return len(self._unmasked.notes) == NOTES_KEPT

    def offers(self) -> list[dict[str, Any]]:
        offers = self._secrets.story.state.offers
        return [row for n in offers for row in offer_rows(n, self._secrets, self.say)]

    def expect(self, name: str, field: str, expected: str) -> dict[str, Any]:
        return expect(self._story, self.rulebook(), name, field, expected, mc=self.mc)

    def shown(self, entry: int) -> Sequence[Event]:
        """An entry as it now stands. It has no events if it is hidden, or was taken back."""
        history = self._story.history
        return self._secrets.events(history.restated(entry, history.events(entry)))

    def lasting_id(self, key: str | int) -> str:
        """For an id or an entry. It is the same in every copy, whatever a sync does to numbers."""
        entry = key if isinstance(key, int) else entry_of(key)
        uuid, place = self._story.history.entry(entry).uuid, str(key).partition(".")[2]
        return f"{uuid}.{place}" if place else uuid

    def entry_with(self, uuid: str) -> int | None:
        history = self._story.history
        found = history.find(uuid) or (history.entry(1) and history.find(uuid))
        return found.number if found else None

    @property
    def version(self) -> tuple[int, int]:
        """It changes whenever the journal does."""
        return len(self._repository.replacements), self.head

    def retold_from(self, version: tuple[int, int]) -> int:
        """The lowest entry that may read otherwise than it did in that version."""
        rewrites, head = version
        return self._story.retold_from(head) if rewrites == self.version[0] else 1

    def is_play(self, entry: int) -> bool:
        """Whether this view knows of it as an entry of play, even one that was taken back."""
        history = self._story.history
        return history.is_slot(entry) and not self._secrets.touches(history.entry(entry).events)

    def require_real(self) -> None:
        self._repository.store.require_real()

    def version_of(self, entry: int) -> int:
        """The entry that changed this one last, which may be itself."""
        return self._story.history.standing(entry).put_by

    def amended_by(self, entry: int) -> int | None:
        decided_by = self._story.history.standing(entry).decided_by
        return None if decided_by == entry else decided_by

    def to_undo(self) -> tuple[int, str] | None:
        """The entry that `undo` would take back, with its author."""
        history = self._story.history
        return next(((n, history.entry(n).header.author) for n in history.to_undo(1)), None)

    def commands_of(self, entry: int) -> list[Proposal]:
        """Those that an entry now stands for. There are none if it holds anything that this view
        hides, or they cannot be read."""
        history = self._story.history
        version = history.standing(entry)
        whole = SecretFilter(self._story, mc=True).events(version.events)
        if self._secrets.events(version.events) != whole:
            return []
        commands = [one.proposed() for one in commands_stored(history.command_of(version), CATALOG)]
        return [] if any(map(self._secrets.is_in, commands)) else commands

    def notes_to_the_mc(self, pc: str | None = None) -> dict[int, tuple[str, str | None]]:
        """By entry, each with its writer. A view with no secrets has the words of only that PC's
        own."""
        found = {}
        for entry in dict.fromkeys(self._story.state.secrets.values()):
            writer, text = self._note_to_the_mc(entry) or (None, None)
            if writer and pc in (None, writer):
                found[entry] = writer, text if pc or self.mc else None
        return found

    def with_its_writer(self, note: Note | NoteTaken) -> str:
        """A note's text. One from a player to the MC says whose it is, as its "I" does not."""
        writer, _ = self._note_to_the_mc(entry_of(note.id)) or (None, None)
        return f"{self.say.name(writer)} wrote to the MC: {note.text}" if writer else note.text

    def _note_to_the_mc(self, entry: int) -> tuple[str, str] | None:
        """Its writer and its words. Once the MC has amended one, it is the MC's own."""
        history = self._story.history
        events = history.events(entry) if entry in history.said else ()
        if not (writer := by_a_player(events)):
            return None
        notes = (one for one in events if isinstance(one, NoteTaken) and one.secret)
        return next(((writer.pc, note.text) for note in notes), None)

    @cached_property
    def _secrets(self) -> SecretFilter:
        return SecretFilter(self._story, mc=self.mc)

    def mentions(self, text: str) -> set[str]:
        """The subjects that a text names, found just as a secret one would be."""
        return {who for found in self.names_in(text) for who in found.of}

    def names_in(self, text: str) -> list[Mention]:
        """Each place in it that can mean only one subject."""
        return [found for found in self._finder.find(text) if len(found.of) == 1]

    @cached_property
    def _finder(self) -> NameFinder:
        cast = self.state.characters.values()
        return name_finder(tuple((one.id, name) for one in cast for name in names_of(one)))

    def is_secret(self, entry: int, event: Event | None = None) -> bool:
        """For the MC's view: whether the players' lacks any of an entry, or this event of it."""
        if not (self.mc and self._secrets.players.hidden):
            return False
        history = self._story.history
        events = history.restated(entry, history.events(entry))
        theirs = self._secrets.players.events(events)
        return event not in theirs if event else theirs != self._secrets.events(events)
