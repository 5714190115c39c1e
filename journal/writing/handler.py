"""Handling one line, from top to bottom."""

from collections.abc import Callable

from journal.catalog import CATALOG, parse_line
from journal.domain.dice import Dice
from journal.domain.event import Event
from journal.history.decider import Decider, Draft
from journal.history.entry import Source
from journal.language.parser import ParsedLine
from journal.secrecy.filter import SecretFilter, masking
from journal.storage.repository import Repository
from journal.writing.receipt import Receipt, repeat_receipt, write_receipt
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
        return repeat_receipt(story, earlier, mc=False)

    if player is None:
        line, draft = _for_the_mc(transaction, line)
    else:
        from journal.writing.players import Player

        seat = Player(repository, player)
        line = seat.read(line)
        draft = seat.draft(line, transaction.throw)
    transaction.dry_run |= line.dry_run

    # Append: the events join the story as one entry, and are folded into the state.
    before = story.state if answer else None
    entry, changes = transaction.append(draft, line.line, source)
    if before is None:
        return Receipt(entry.number, [], [], [], {}, None)

    # Review: which later entries would now go otherwise?
    findings = review(story, entry, changes)

    # Answer: tell it, without the secrets.
    receipt = write_receipt(story, entry, changes, before, draft.notices, findings, mc=line.mc)
    receipt.notices[:0] = transaction.take_notices()
    return receipt


def _for_the_mc(transaction: Transaction, line: str | ParsedLine) -> tuple[ParsedLine, Draft]:
    repository = transaction.repository

    # Parse: words become a command. The program has done so already, to tell play from views.
    if isinstance(line, str):
        line = parse_line(line, names=repository.lexicon())

    decider = decider_for(repository, line, transaction.author, transaction.throw)
    with masking(repository.story, mc=line.mc):
        # Resolve: names become ids, the dice are thrown, and the move is looked up.
        resolved = decider.resolve(line.verb)
        # Decide: the state and the command give events, or a refusal.
        return line, decider.decide(resolved)


def decider_for(
    repository: Repository, line: ParsedLine, author: str, throw: Callable[[], Dice]
) -> Decider:
    def is_secret(event: Event) -> bool:
        story = repository.story
        return bool(story.history.secrets) and SecretFilter(story, mc=False).hides_for_itself(event)

    return Decider(repository.story, CATALOG, repository.rulebook, throw, author, line, is_secret)
