"""What a line would log, found without logging it or throwing a die."""

from typing import NamedTuple

from journal.domain.command import Command
from journal.domain.dice import Dice
from journal.errors import JournalError
from journal.history.decider import Correction
from journal.history.history import BeyondWindowError
from journal.history.markers import sections
from journal.language.parser import ParsedLine, TwoReadingsError, Verbs, parse
from journal.reading.telling import tell_entry, teller
from journal.rules.rolls.rolling import roll_in
from journal.secrecy.filter import SecretFilter, masking
from journal.storage.repository import Repository
from journal.writing.handler import decider_for

_NEAR = 100  # entries; deciding further back would take long enough to feel


class Preview(NamedTuple):
    text: str
    would_log: bool = False


def preview_line(
    repository: Repository, typed: str, verbs: Verbs, author: str, *, mc: bool
) -> Preview:
    story = repository.story
    try:
        with masking(story, mc=mc):
            line = parse(typed, verbs, repository.lexicon())
            return _told(repository, line._replace(mc=mc), author)
    except TwoReadingsError as two:
        return Preview(two.hint.replace("Type one of:", "Either"))
    except JournalError as error:
        return Preview(error.message)
    except BeyondWindowError:
        return Preview("")


def _told(repository: Repository, line: ParsedLine, author: str) -> Preview:
    story, thrown = repository.story, []
    if not isinstance(line.verb, Command | Correction):
        return Preview("")
    targets = [*vars(line.verb).get("entries", ()), vars(line.verb).get("entry")]
    if far := [n for n in targets if isinstance(n, int) and n < story.history.head - _NEAR]:
        return Preview(f"{line.verb.verb.capitalize()} #{far[0]}", would_log=True)

    def throw() -> Dice:
        thrown.append(True)
        return 1, 1

    decider = decider_for(repository, line, author, throw)
    events = decider.decide(decider.resolve(line.verb)).events()
    own = sections(events)[0][1]
    secrets = SecretFilter(story, mc=line.mc, audit=not own)
    if (not line.mc and any(vars(event).get("secret") for event in events)) or (
        own and secrets.hides(own[0])
    ):
        return Preview("Logs in secret", would_log=True)
    struck = {
        marker.entry: story.history.events(marker.entry) for marker, _ in sections(events) if marker
    }
    lines = tell_entry(events, story.history, secrets, teller(story.state, events), struck)
    if thrown and (roll := roll_in(own)):
        lines = [f"{secrets.text(roll.attempt(teller(story.state)))}: Enter throws the dice"]
    return Preview("; ".join(lines), would_log=True)
