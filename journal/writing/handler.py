"""Handling one command, from top to bottom."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import takewhile

from journal.catalog import CATALOG
from journal.domain.dice import Dice
from journal.domain.event import Event, Teller
from journal.domain.follow_up import Proposal
from journal.domain.several import commands_in
from journal.errors import RefusedError, UsageError, has_a_webhook
from journal.history.decider import Decider, Draft
from journal.history.entry import Source
from journal.language.commands import from_outside, kind_of, plain_line
from journal.language.effects import read_effect
from journal.language.lexicon import Lexicon
from journal.language.reader.parser import parse
from journal.language.syntax import MC, ParsedLine
from journal.language.words import split
from journal.rules.story.reveal import Reveal
from journal.rules.story.sessions import Init
from journal.secrecy.filter import SecretFilter, masking
from journal.storage.repository import Repository
from journal.writing.discretion import Discretion
from journal.writing.newcomers import NO_PC_YET, NewPlayer
from journal.writing.players import Player
from journal.writing.receipt import Receipt, repeat_receipt, write_receipt
from journal.writing.revealing import brought_out, seen_by_players
from journal.writing.review import review
from journal.writing.transaction import Transaction


def handle(
    transaction: Transaction,
    line: str | ParsedLine,
    source: Source | None = None,
    *,
    answer: bool = True,
    player: str | None = None,
    request: str | None = None,
) -> Receipt:
    """Log a line of play or a correction. Without `answer`, the receipt has only its number."""
    repository = transaction.repository
    story = repository.story
    if request and (earlier := transaction.already(request)):
        return repeat_receipt(story, earlier, mc=player is None and _asks_for_secrets(line))

    # Read and decide: words become a command, and the command and the state give events.
    if player is None:
        line = parse(line, lexicon_of(repository)) if isinstance(line, str) else line
        draft = draft_of(
            repository, line, transaction.author, transaction.throw, answer=answer, source=source
        )
    else:
        seat = NewPlayer(repository) if player == NO_PC_YET else Player(repository, player)
        line = seat.read(line)
        draft = seat.draft(line, transaction.throw)
    if isinstance(line.what, Proposal):  # no one typed it, or not all of it
        sent = from_outside(line.what).proposed()
        line = line._replace(line=plain_line(sent, Teller(story.state).typed))

    if has_a_webhook(line.line):
        raise UsageError(
            "That holds a webhook's address, which is a key and is kept out of the journal.",
            "To post there, give it after: recap --post",
        )

    # Append: the events join the story as one entry, and are folded into the state.
    transaction.dry_run |= line.dry_run
    if not answer:
        return Receipt(transaction.append(draft, line.line, source)[0].number, [], [], [], {}, None)
    corrects = any(marker for marker, _ in draft.sections)
    before = (story if line.mc else story.told).state if corrects else None
    commands = commands_in(draft.command, CATALOG) if draft.command else []
    seen = seen_by_players(story) if Reveal in map(type, commands) else None
    entry, changes = transaction.append(draft, line.line, source)

    # Review: which later entries would now go otherwise?
    findings = review(story, entry, changes, as_told=player is not None)

    # Answer: tell it, without the secrets.
    reminders = [*draft.reminders, *(brought_out(story, seen, entry.number) if seen else ())]
    receipt = write_receipt(story, entry, changes, before, reminders, findings, mc=line.mc)
    if player is None:  # they are about the MC's files
        receipt.notices[:0] = transaction.take_notices()
    return replace(receipt, is_dry_run=transaction.dry_run)


def _asks_for_secrets(line: str | ParsedLine) -> bool:
    """A line that was logged is not read again, as it may no longer make sense."""
    if isinstance(line, ParsedLine):
        return line.mc
    options = takewhile(lambda word: word.text != "--", split(line))
    return any(word.text == MC.flag and not word.quoted for word in options)


def draft_of(
    repository: Repository,
    line: ParsedLine,
    author: str,
    throw: Callable[[], Dice],
    *,
    answer: bool = False,
    source: Source | None = None,
) -> Draft:
    """What the MC's line would log. It is decided on the whole story, secrets and all."""
    story = repository.story

    def is_secret(event: Event) -> bool:
        return bool(story.history.secrets) and SecretFilter(story, mc=False).hides_for_itself(event)

    if kind_of(line.what) is not Init and not story.history.head:
        raise RefusedError("The campaign has not begun.", "Start with: init TITLE")
    decider = Decider(
        story, CATALOG, repository.rulebook, throw, read_effect, author, line.mc, is_secret
    )
    decider.is_from_a_file = source is not None
    with masking(story, mc=line.mc):
        return Discretion(decider, line.what).draft(answer=answer)


def lexicon_of(
    repository: Repository, more: Iterable[str] = (), *, can_ask: bool = False
) -> Lexicon:
    story = repository.story
    return Lexicon(
        lambda: story.names, repository.rulebook, more, story=lambda: story, can_ask=can_ask
    )
