"""What a player may log. Their command is read and judged in a city without secrets."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from journal.catalog import CATALOG
from journal.domain.command import Command, prepared
from journal.domain.dice import Dice
from journal.domain.event import Event
from journal.domain.marks import NAME, WORDS
from journal.domain.names import UnknownNameError, find_character
from journal.domain.remarks import PlayerLogged
from journal.domain.several import commands_in
from journal.domain.state import Character, State
from journal.errors import NotAllowedError, RefusedError, UsageError
from journal.history.decider import Decider, Draft
from journal.history.undoing import Undo
from journal.language.commands import command_of, verbs_in
from journal.language.effects import read_effect
from journal.language.grammar import GRAMMAR, Grammar
from journal.language.lexicon import Lexicon, Scope
from journal.language.reader.parser import parse
from journal.language.syntax import ParsedLine, Said
from journal.rules.city.clocks import ChangeClock
from journal.rules.rolls.events import Rolled
from journal.secrecy.filter import SecretFilter
from journal.storage.repository import Repository
from journal.text.matching import quote
from journal.writing.taking_back import take_back

# Any other verb is the MC's tool, and so is a new one. What these may change is judged by their
# events, in `journal.history.consent`.
OPEN = {
    *("roll", "assist", "hinder", "refuse", "use", "take", "advance", "note", "gear", "undo"),
    *("star", "pick", "detail", "clock", "tick"),
    *("harm", "heal", "scar", "corrupt", "mark", "intimacy", "shift"),
    *("forward", "ongoing", "hold", "spend", "drop"),
    *("debt", "cash", "honor", "forfeit", "forgive", "transfer"),
}
_MCS_SWITCHES = ("secret", "yes", "unlogged", "off")


class Player:
    """One line's dealings with the player of a PC."""

    def __init__(self, repository: Repository, name: str) -> None:
        self._repository, story = repository, repository.story
        self._secrets = SecretFilter(story, mc=False)
        self._city = self._secrets.players_city()
        self._pc = _pc_called(self._city, name)

    def read(self, line: str | ParsedLine, verbs: Grammar = GRAMMAR) -> ParsedLine:
        """Words are read afresh, since whoever read them before may have known secret names."""
        if isinstance(line, str) or isinstance(line.what, Said):
            line = self._parsed(line if isinstance(line, str) else line.line, verbs)
        if line.mc:
            raise NotAllowedError("Only the MC can use --mc.", "Leave it out.")
        return line

    def lexicon(self) -> Lexicon:
        return Lexicon(lambda: self._city, self._repository.rulebook, me=f"@{self._pc.id}")

    def _parsed(self, text: str, verbs: Grammar) -> ParsedLine:
        try:
            return parse(text, self.lexicon(), verbs)
        except UsageError:
            if first := GRAMMAR.find(next(iter(text.split()), "")):  # closed, however it is typed
                _require_open(first.name)
            raise

    def draft(self, line: ParsedLine, throw: Callable[[], Dice]) -> Draft:
        return self._drafts(line, throw)[0]

    def foreseen(
        self, line: ParsedLine, throw: Callable[[], Dice]
    ) -> tuple[Sequence[Event], State]:
        """What it would log if there were no secrets, and the city that has none."""
        return self._drafts(line, throw)[1].events(), self._city

    def _drafts(self, line: ParsedLine, throw: Callable[[], Dice]) -> tuple[Draft, Draft]:
        story, pc, rulebook = self._repository.story, self._pc, self._repository.rulebook
        for verb in verbs_in(line.what):
            _require_open(verb)
        is_secret = self._secrets.hides_for_itself
        decider = Decider(
            story, CATALOG, rulebook, throw, read_effect, pc.name, False, is_secret, pc.id
        )
        whole = decider.context(story.state, decider.number)
        known = whole._replace(state=self._city, now=self._city)
        command, remarks = command_of(line.what, Scope(known, decider))
        for part in commands_in(command, CATALOG):
            self._require_own(part)
        if isinstance(command, Undo):
            draft = take_back(story, pc, command)
            return decider.with_aid(draft)._replace(author=pc.name), draft
        seen = draft = decider.play(prepared(command, known), known)
        command = seen.command or command
        # The rules still reach what is secret, as when a forfeit erases a hidden Debt. But no
        # secret may refuse the line, or change what its player sees it do.
        for state in (story.state, story.told.state) if self._secrets.hidden else ():
            with suppress(RefusedError, UsageError):
                deeper = decider.play(command, whole._replace(state=state))
                if self._sight_of(deeper) == self._sight_of(seen):
                    draft = deeper
                    break
        first, *rest = draft.events()
        signature = PlayerLogged(pc=pc.id, words=_words(command, seen.events()))
        reminders = [*remarks, *seen.reminders]
        signed = Draft([(None, (first, signature, *rest))], command, reminders, pc.name)
        return decider.with_aid(signed), seen

    def _sight_of(self, draft: Draft) -> list[Event]:
        events = draft.events()
        return [*self._secrets.events(events), *(e for e in events if e.is_internal)]

    def _require_own(self, command: Command) -> None:
        for switch in _MCS_SWITCHES:
            if getattr(command, switch, False):
                raise NotAllowedError(f"Only the MC can use --{switch}.", "Leave it out.")
        if isinstance(command, ChangeClock) and not command.owner:
            raise NotAllowedError(
                "A player keeps only their own PC's clocks.", f"Add --for {quote(self._pc.name)}."
            )
        if getattr(command, command.actor, self._pc.id) != self._pc.id:
            raise NotAllowedError(
                f"You can log that only as {self._pc.name}.", "Its own player or the MC can log it."
            )


def _require_open(verb: str) -> None:
    if verb not in OPEN:
        raise NotAllowedError(f"Only the MC can use `{verb}`.", "Ask them to log it.")


def _pc_called(city: State, name: str) -> Character:
    with suppress(UnknownNameError):
        if (found := find_character(city, name, pc=True)).is_pc:
            return found
    raise NotAllowedError(f"No PC is called {name!r}.", "Give the name of the player's PC.")


def _words(command: Command, events: Sequence[Event]) -> tuple[str, ...]:
    """The texts of an entry that was decided with no secrets, so that any in them were typed."""
    is_labelled = any(vars(one).get("label") for one in commands_in(command, CATALOG))
    worded = (e for e in events if not e.is_internal and (is_labelled or type(e) is not Rolled))
    texts = (text for event in worded for text in event.ids(WORDS, NAME) if isinstance(text, str))
    return tuple(dict.fromkeys(filter(None, texts)))
