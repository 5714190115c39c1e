"""From a verb and its words to a command, and from a command back to a line."""

from collections.abc import Callable

from journal.catalog import CATALOG
from journal.domain.catalog import validated
from journal.domain.command import ChoiceDueError, Command
from journal.domain.folding import fold
from journal.domain.follow_up import HOUSE_LINE, FollowUp, Proposal
from journal.domain.house_lines import with_names
from journal.domain.several import Several
from journal.errors import RefusedError, UsageError
from journal.language.grammar import GRAMMAR
from journal.language.lexicon import Known, Scope
from journal.language.spelling import Blank, Speller
from journal.language.syntax import Given, Said, several
from journal.rules.cast.joining import NewSubject
from journal.text import values


def kind_of(what: Said | Proposal | Command) -> type[Command]:
    if isinstance(what, Command):
        return type(what)
    verb = what.verb if isinstance(what, Said) else as_said(what).verb
    if verb.command is None:
        raise UsageError(f"`{verb.name}` logs nothing.", "Give a command of play.")
    return verb.command


def verbs_in(what: Said | Proposal | Command) -> list[str]:
    said = what if isinstance(what, Said) else None
    if kind_of(what) is Several and not isinstance(what, Said):
        said = as_said(what if isinstance(what, Proposal) else what.proposed())
    return [kind_of(part).verb for part in (said.parts if said else [what])]


def command_of(what: Said | Proposal | Command, scope: Scope) -> tuple[Command, list[FollowUp]]:
    """The command, with any remarks on how its words were read."""
    if isinstance(what, Command):
        return what, []
    if isinstance(what, Proposal):
        return from_outside(what), []
    commands: list[Command] = []
    remarks: list[FollowUp] = []
    for part in what.parts:
        if commands and isinstance(commands[-1], NewSubject):  # whom the next part may name
            scope = _with_the_newcomer(commands[-1], scope)
        given, more = with_ids(part, scope)
        try:
            some = part.verb.each(given, scope) if part.verb.each else [given]
        except ChoiceDueError as question:  # whose answers would leave the other parts out
            raise (
                RefusedError(question.message, question.hint) if what.parts[1:] else question
            ) from None
        commands += (validated(kind_of(part), one) for one in some)
        remarks += more
    return Several.of(commands), remarks


def _with_the_newcomer(joining: NewSubject, scope: Scope) -> Scope:
    context, state = scope.context, scope.context.state.copy()
    fold(state, context.entry, joining.decide(state, context.entry))
    now = state if context.now is context.state else context.now
    return scope._replace(context=context._replace(state=state, now=now))


def with_ids(said: Said, scope: Scope) -> tuple[Given, list[FollowUp]]:
    verb, given = said.verb, dict(said.given)
    remarks: list[FollowUp] = []
    for field, value in said.given.items():
        if field in verb.people:
            pc = verb.people[field] is Known.PC
            is_one = isinstance(value, str)
            ids = tuple(scope.find(name, pc=pc) for name in ([value] if is_one else value))
            given[field] = ids[0] if is_one else ids
        elif verb.own[field].read is values.entry:
            given[field] = scope.entry(value)
    if verb.nested in given:  # its names are those of its place in the past
        then = scope.journal.context_at(given["entry"], after=given.get("after", False))
        earlier = scope._replace(context=then)
        try:
            inner, remarks = command_of(given[verb.nested], earlier)
        except ChoiceDueError as question:
            model, nested = kind_of(said), verb.nested
            raise question.inside(lambda one: validated(model, given | {nested: one})) from None
        given[verb.nested] = inner.proposed()
    if verb.bind:
        remarks += verb.bind(given, scope) or ()
    return given, remarks


def from_outside(proposal: Proposal) -> Command:
    """Only what a line could say counts. The rest is for the rules to look up."""
    model, data = CATALOG.current(proposal)
    if model is Several:
        return Several.of(list(map(from_outside, _parts_of(proposal))))
    verb = GRAMMAR.look_up(model.verb)
    command = validated(model, {field: data[field] for field in data if field in verb.own})
    if verb.nested and (inner := getattr(command, verb.nested)):
        return command.but(**{verb.nested: from_outside(inner).proposed()})
    return command


def plain_line(proposal: Proposal, name: Callable[[str], str], *, as_taught: bool = False) -> str:
    """As a person would type it. Advice is `as_taught`; a line for a script keeps its own verb."""
    if proposal.verb == HOUSE_LINE:
        return with_names(proposal, name)
    return Speller(name, is_exact=False, as_taught=as_taught).line(as_said(proposal))


def said_of(proposal: Proposal) -> Said:
    """What a line would say for a stored command, with an @ before each id."""

    def typed(part: Said) -> Said:
        given = {field: value for field, value in part.given.items() if field in part.verb.own}
        for field, value in given.items():
            given[field] = tuple(value) if isinstance(value, list) else value
            if field in part.verb.people:
                given[field] = (
                    f"@{value}" if isinstance(value, str) else tuple(map("@{}".format, value))
                )
        return Said(part.verb, given)

    return several(list(map(typed, as_said(proposal).parts)))


def _parts_of(proposal: Proposal) -> tuple[Proposal, ...]:
    command = CATALOG.load(proposal)
    assert isinstance(command, Several)
    command.check()
    return command.commands


def as_said(proposal: Proposal) -> Said:
    model, data = CATALOG.current(proposal)
    if model is Several:
        return several(list(map(as_said, _parts_of(proposal))))
    verb = GRAMMAR.look_up(model.verb)
    given = {field: value for field, value in data.items() if value not in (None, "", [], ())}
    given = {field: value for field, value in given.items() if value is not False}
    if verb.nested and verb.nested in given:
        given[verb.nested] = as_said(getattr(validated(model, data), verb.nested))
    return Said(verb, given | {field: Blank(word) for field, word in proposal.blanks.items()})
