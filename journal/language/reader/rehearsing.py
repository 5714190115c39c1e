"""Trying a reading on the rules, which may show it to be impossible or to say a thing twice."""

from collections.abc import Hashable, Sequence

from journal.catalog import CATALOG
from journal.domain.command import ChoiceDueError, Context, prepared
from journal.domain.event import Event
from journal.domain.folding import fold
from journal.domain.follow_up import Proposal
from journal.domain.marks import PERSON
from journal.domain.state import State
from journal.errors import JournalError, UsageError
from journal.history.following_up import FollowingUp
from journal.language.commands import command_of
from journal.language.lexicon import Lexicon, Scope
from journal.language.syntax import Said, several
from journal.rules.debts.commands import NeverLoggedError


def possible(saids: list[Said], lexicon: Lexicon) -> list[Said]:
    """One of each that the rules would take. If they would take none, the first, to be refused."""
    if not saids[0].verb.command or all(said == saids[0] for said in saids):
        return saids[:1]
    outcomes: dict[Hashable, Said] = {}
    for said in saids:
        outcomes.setdefault(_outcome(said, lexicon), said)
    return [said for outcome, said in outcomes.items() if outcome] or saids[:1]


def _outcome(said: Said, lexicon: Lexicon) -> Hashable:
    """The same for two readings that differ only in their wording. None if the rules refuse it."""
    if not said.verb.is_play:
        return repr(said)
    state = lexicon.present.copy()
    try:
        events = [event for part in said.parts for event in _play(part, state, lexicon)]
    except JournalError as error:
        is_a_choice = isinstance(error, ChoiceDueError) and type(error) is not NeverLoggedError
        return repr(said) if is_a_choice else None
    return tuple(_gist(e) for e in events if not e.is_internal and e.kind != "reason_given")


def without_repeats(said: Said, lexicon: Lexicon) -> Said:
    """In "Ada lets it out 4,4 and marks corruption", the roll may have marked it already."""
    if len(said.parts) == 1:
        return said
    kept: list[Said] = []
    done: set[Hashable] = set()
    for part in said.parts:
        try:
            events = _play(part, lexicon.present.copy(), lexicon)
        except JournalError:
            events = []
        effects = {_effect(event) for event in events if not (event.is_internal or event.quiet)}
        if not (effects and effects <= done):
            kept.append(part)
            done |= effects
    return several(kept)


def _play(said: Said, state: State, lexicon: Lexicon) -> Sequence[Event]:
    context = Context(state, state, lexicon.present.entry + 1, lexicon.rulebook, mc=False)
    command = prepared(command_of(said, Scope(context))[0], context)
    events = command.decide(state, context.entry)
    events += FollowingUp(CATALOG, context, "", _unread).of(command, events, offering=False).events
    fold(state, context.entry, events)
    return events


def _unread(line: str, context: Context) -> Proposal:
    raise UsageError("A house rule is not rehearsed.", "Log the line.")


def _gist(event: Event) -> Hashable:
    wording = {"text", "why", "reason", "source"} if event.kind != "fact_noted" else set()
    return event.kind, event.model_dump_json(exclude=wording)


def _effect(event: Event) -> Hashable:
    fields = vars(event)
    return (
        event.kind,
        *(who for who in event.ids(PERSON) if who != fields.get("source")),
        *map(fields.get, ("circle", "amount", "dealt", "move", "name")),
    )
