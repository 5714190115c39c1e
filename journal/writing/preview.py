"""What a line would log, found without logging it or throwing a die."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from journal.domain.dice import UNTHROWN, Dice
from journal.domain.event import Event, Teller
from journal.domain.folding import parts
from journal.errors import JournalError
from journal.history.markers import sections
from journal.language.grammar import Grammar
from journal.language.reader.parser import TwoReadingsError, parse
from journal.language.syntax import ParsedLine
from journal.reading.telling import tell, tell_entry, teller
from journal.rules.rolls.events import roll_in
from journal.secrecy.filter import SecretFilter, masking
from journal.storage.repository import Repository
from journal.writing.handler import draft_of, lexicon_of
from journal.writing.players import Player

_NEAR = 100  # entries; deciding further back would take long enough to feel


class Preview(NamedTuple):
    lines: Sequence[str]  # each thing that it would log, or else why it would not
    would_log: bool = False

    @property
    def text(self) -> str:
        return "; ".join(self.lines)


def preview_line(
    repository: Repository, typed: str, verbs: Grammar, author: str, *, mc: bool
) -> Preview:
    story = repository.story
    try:
        with masking(story, mc=mc):
            line = parse(typed, lexicon_of(repository, can_ask=True), verbs)
        verb, given = line.said
        if verb.command is None:
            return Preview([])
        targets = [*given.get("entries", ()), given.get("entry")]
        if far := [n for n in targets if isinstance(n, int) and n < story.history.head - _NEAR]:
            return Preview([f"{verb.name.capitalize()} #{far[0]}"], would_log=True)
        line = line._replace(mc=mc)
        return Preview(would_log(repository, line, author, None, "Enter throws the dice"), True)
    except TwoReadingsError as two:
        return Preview([f"Either {'  or:  '.join(two.lines)}"])
    except JournalError as error:
        return Preview([error.message])


def would_log(
    repository: Repository, line: ParsedLine, author: str, player: str | None, unthrown: str
) -> list[str]:
    """Each thing, in words. `unthrown` is said of a roll that has no dice yet."""
    story, thrown = repository.story, []

    def throw() -> Dice:
        thrown.append(True)
        return UNTHROWN

    if player is not None:
        # Nothing is masked, or they could find a secret name by trying it.
        events, city = Player(repository, player).foreseen(line, throw)
        say = teller(city, events)
        return _each(events, partial(tell, say=say), say, unthrown if thrown else "")
    events = draft_of(repository, line, author, throw).events()
    own = sections(events)[0][1]
    secrets = SecretFilter(story, mc=line.mc, audit=not own)
    if secrets.hides_any_part(own):
        return ["Logs in secret"]
    say = teller(secrets.story.state, events)
    before = {one.entry: story.history.events(one.entry) for one, _ in sections(events) if one}
    told = partial(tell_entry, history=story.history, secrets=secrets, say=say, before=before)
    return list(map(secrets.text, _each(own, told, say, unthrown))) if thrown else told(events)


def _each(
    events: Sequence[Event],
    told: Callable[[Sequence[Event]], list[str]],
    say: Teller,
    unthrown: str,
) -> list[str]:
    lines = []
    for part in parts(events):
        if unthrown and (roll := roll_in(part)) and roll.dice == UNTHROWN:
            bonus = f" with {roll.parts['bonus']:+}" if "bonus" in roll.parts else ""
            lines.append(f"{roll.attempt(say)}{bonus}: {unthrown}")
        else:
            lines += told(part)
    return lines
