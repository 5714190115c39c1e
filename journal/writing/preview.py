"""What a line would log, found without logging it or throwing a die."""

from typing import NamedTuple

from journal.domain.dice import Dice
from journal.errors import JournalError
from journal.history.markers import sections
from journal.language.grammar import Grammar
from journal.language.reader.parser import TwoReadingsError, parse
from journal.language.syntax import ParsedLine, Said
from journal.reading.telling import tell_entry, teller
from journal.rules.rolls.rolling import roll_in
from journal.secrecy.filter import SecretFilter, masking
from journal.storage.repository import Repository
from journal.writing.handler import draft_of, lexicon_of

_NEAR = 100  # entries; deciding further back would take long enough to feel


class Preview(NamedTuple):
    text: str
    would_log: bool = False


def preview_line(
    repository: Repository, typed: str, verbs: Grammar, author: str, *, mc: bool
) -> Preview:
    story = repository.story
    try:
        with masking(story, mc=mc):
            line = parse(typed, lexicon_of(repository), verbs)
            return _told(repository, line._replace(mc=mc), author)
    except TwoReadingsError as two:
        return Preview(f"Either {'  or:  '.join(two.lines)}")
    except JournalError as error:
        return Preview(error.message)


def _told(repository: Repository, line: ParsedLine, author: str) -> Preview:
    story, thrown = repository.story, []
    if not isinstance(said := line.what, Said) or said.verb.command is None:
        return Preview("")
    targets = [*said.given.get("entries", ()), said.given.get("entry")]
    if far := [n for n in targets if isinstance(n, int) and n < story.history.head - _NEAR]:
        return Preview(f"{said.verb.name.capitalize()} #{far[0]}", would_log=True)

    def throw() -> Dice:
        thrown.append(True)
        return 1, 1

    events = draft_of(repository, line, author, throw).events()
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
