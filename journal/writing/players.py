"""What a player may log. Their line is read and judged in a city without secrets."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from journal.catalog import CATALOG, parse_line
from journal.domain.command import Command, Context
from journal.domain.dice import Dice
from journal.domain.event import Event
from journal.domain.lexicon import CampaignLexicon
from journal.domain.marks import WORDS
from journal.domain.names import UnknownNameError, find_character
from journal.domain.remarks import PlayerLogged
from journal.domain.state import Character, State
from journal.errors import NotAllowedError, RefusedError, UsageError
from journal.history.corrections import Undo
from journal.history.decider import Decider, Draft
from journal.history.history import History, own_entries
from journal.history.markers import EntryStruck
from journal.language.parser import ParsedLine
from journal.language.syntax import Known, Verb
from journal.rules.cast.death import CharacterDied
from journal.rules.debts.events import DebtIncurred
from journal.rules.offers.taking import Take
from journal.rules.rolls.rolling import Rolled
from journal.rules.sheet.corruption import CorruptionGained
from journal.rules.sheet.harm import HarmSuffered, ScarTaken, Stunned
from journal.secrecy.filter import SecretFilter
from journal.storage.repository import Repository

# What costs a PC, and the field that says which.
_COSTS: dict[type[Event], str] = {
    **dict.fromkeys((HarmSuffered, Stunned, ScarTaken, CorruptionGained, CharacterDied), "who"),
    DebtIncurred: "debtor",
}


class Player:
    """One line's dealings with the player of a PC."""

    def __init__(self, repository: Repository, name: str) -> None:
        self._repository, story = repository, repository.story
        self._city = SecretFilter(story, mc=False).players_city(story.state)
        self._pc = _pc_called(self._city, name)

    def read(self, typed: str | ParsedLine) -> ParsedLine:
        text = typed if isinstance(typed, str) else typed.line
        if first := CATALOG.find(next(iter(text.split()), "")):
            with suppress(UsageError):  # `mark` may yet turn out to say `corrupt`, and so on
                return self._allowed(self._parsed(text))
            _require_open(first)
        return self._allowed(self._parsed(text))

    def _parsed(self, text: str) -> ParsedLine:
        names = CampaignLexicon(lambda: self._city, self._repository.rulebook)
        return parse_line(text, names=names)

    def _allowed(self, line: ParsedLine) -> ParsedLine:
        _require_open(type(line.verb))
        asked = {"mc": line.mc} | {flag: vars(line.verb).get(flag) for flag in ("secret", "yes")}
        for flag in filter(asked.get, asked):
            raise NotAllowedError(f"Only the MC can use --{flag}.", "Leave it out.")
        return line

    def draft(self, line: ParsedLine, throw: Callable[[], Dice]) -> Draft:
        story, pc = self._repository.story, self._pc
        rulebook = self._repository.rulebook
        decider = Decider(story, CATALOG, rulebook, throw, pc.name, line, lambda _: False, pc.id)
        if isinstance(line.verb, Undo):
            draft = _take_back(story.history, pc, line.verb.count)
        else:
            assert isinstance(line.verb, Command)
            draft = self._play(decider, line.verb)
        return decider.with_aid(draft)._replace(author=pc.name)

    def _play(self, decider: Decider, verb: Command) -> Draft:
        whole = decider.context(decider.story.state, decider.number)
        known = whole._replace(state=self._city, now=self._city)
        self._require_own(verb, known)
        command = verb.resolve(known)
        command.permit(known)
        seen = draft = decider.play(command, known, None)
        self._require_harmless(command, seen.events())
        if self._city is not whole.state:
            # The rules still reach what is secret, as when a forfeit erases a hidden Debt. But
            # nothing secret may stand in the way, or the refusal would tell of it.
            with suppress(RefusedError, UsageError):
                draft = decider.play(command, whole, None)
        first, *rest = draft.events()
        signature = PlayerLogged(pc=self._pc.id, words=_words(command, seen.events()))
        return seen._replace(sections=[(None, (first, signature, *rest))])

    def _require_own(self, verb: Command, context: Context) -> None:
        if verb.player_is and context.find(vars(verb)[verb.player_is], Known.PC) != self._pc.id:
            raise NotAllowedError(
                f"You can log that only as {self._pc.name}.", "Its own player or the MC can log it."
            )

    def _require_harmless(self, command: Command, events: Sequence[Event]) -> None:
        if isinstance(command, Take) and not command.given:
            return  # the offer knew its parties when it was made for this PC
        for event in events:
            payer = self._city.character(vars(event).get(_COSTS.get(type(event), "")) or "")
            if payer and payer.is_pc and payer.id != self._pc.id:
                raise NotAllowedError(
                    f"That would cost {payer.name}.", "Their player or the MC can log it."
                )


def _pc_called(city: State, name: str) -> Character:
    with suppress(UnknownNameError):
        if (found := find_character(city, name, pc=True)).is_pc:
            return found
    raise NotAllowedError(f"No PC is called {name!r}.", "Give the name of the player's PC.")


def _require_open(verb: type[Verb]) -> None:
    if verb is not Undo and getattr(verb, "player_is", None) is None:
        raise NotAllowedError(f"Only the MC can use `{verb.verb}`.", "Ask them to log it.")


def _words(command: Command, events: Sequence[Event]) -> tuple[str, ...]:
    """The texts of an entry that was decided with no secrets, so that any in them were typed."""
    is_labelled = vars(command).get("label")
    worded = (e for e in events if not e.is_internal and (is_labelled or type(e) is not Rolled))
    texts = (text for event in worded for text in event.ids(WORDS) if isinstance(text, str))
    return tuple(dict.fromkeys(filter(None, texts)))


def _take_back(history: History, pc: Character, count: int) -> Draft:
    slots = [slot for _, slot in zip(range(count), own_entries(history, pc.id), strict=False)]
    if len(slots) < count:
        raise RefusedError(
            f"You have logged {'too little' if slots else 'nothing'} this session to take back.",
            "The MC can correct any entry.",
        )
    return Draft([(EntryStruck(entry=slot, why=""), ()) for slot in slots])
