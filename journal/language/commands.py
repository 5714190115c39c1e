"""From a verb and its words to a command, and from a command back to a line."""

from collections.abc import Callable

from journal.catalog import CATALOG
from journal.domain.catalog import validated
from journal.domain.command import Command, Context
from journal.domain.follow_up import HOUSE_LINE, TEXT, WHO, FollowUp, Proposal, propose
from journal.errors import UsageError
from journal.language.grammar import GRAMMAR
from journal.language.lexicon import Known, Lexicon, Scope
from journal.language.reader.parser import parse
from journal.language.spelling import Blank, Speller
from journal.language.syntax import Given, Said
from journal.text import values


def kind_of(what: Said | Proposal | Command) -> type[Command]:
    if isinstance(what, Command):
        return type(what)
    verb = what.verb if isinstance(what, Said) else _as_said(what).verb
    if verb.command is None:
        raise UsageError(f"`{verb.name}` logs nothing.", "Give a command of play.")
    return verb.command


def verbs_in(what: Said | Proposal | Command) -> list[str]:
    return [kind_of(what).verb]


def command_of(what: Said | Proposal | Command, scope: Scope) -> tuple[Command, list[FollowUp]]:
    """The command, with any remarks on how its words were read."""
    if isinstance(what, Command):
        return what, []
    if isinstance(what, Proposal):
        return from_outside(what), []
    given, remarks = _with_ids(what, scope)
    return validated(kind_of(what), given), remarks


def _with_ids(said: Said, scope: Scope) -> tuple[Given, list[FollowUp]]:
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
        earlier = scope._replace(context=scope.journal.context_before(given["entry"]))
        inner, remarks = command_of(given[verb.nested], earlier)
        given[verb.nested] = inner.proposed()
    if verb.bind:
        remarks += verb.bind(given, scope) or ()
    return given, remarks


def from_outside(proposal: Proposal) -> Command:
    """Only what a line could say counts. The rest is for the rules to look up."""
    model, data = CATALOG.current(proposal)
    verb = GRAMMAR.look_up(model.verb)
    command = validated(model, {field: data[field] for field in data if field in verb.own})
    if verb.nested and (inner := getattr(command, verb.nested)):
        return command.but(**{verb.nested: from_outside(inner).proposed()})
    return command


def read_effect(line: str, context: Context) -> Proposal:
    """A line of a table's house rules as its command. WHO and TEXT in it stay blank."""
    said = parse(line, Lexicon(lambda: context.state, context.rulebook)).said
    needs = {field: word for field, word in said.given.items() if word in (WHO, TEXT)}
    if not said.verb.is_play:
        raise UsageError(f"`{said.verb.name}` cannot be an effect.", "Mend the house rule.")
    blanks = [word for word in line.split() if word in (WHO, TEXT)]
    if len(needs) != len(blanks) or (needs and said.verb.bind):
        raise UsageError("That line can be read only once it is filled in.", "Take it first.")
    known = {field: value for field, value in said.given.items() if field not in needs}
    given, _ = _with_ids(Said(said.verb, known), Scope(context))
    return propose(said.verb.name, **given).but(needs=needs)


def exact_line(proposal: Proposal) -> str:
    """A line that gives this very command again, whatever anyone is called."""
    switches = ["--mc"] if proposal.data.get("mc") else []
    return Speller("@{}".format, is_exact=True).line(_as_said(proposal), switches)


def plain_line(proposal: Proposal, name: Callable[[str], str]) -> str:
    """As a person would type it."""
    if proposal.verb == HOUSE_LINE:
        words = proposal.data["line"].split(" ")
        return " ".join(name(word[1:]) if word.startswith("@") else word for word in words)
    return Speller(name, is_exact=False).line(_as_said(proposal))


def _as_said(proposal: Proposal) -> Said:
    model, data = CATALOG.current(proposal)
    verb = GRAMMAR.look_up(model.verb)
    given = {field: value for field, value in data.items() if value not in (None, "", [], ())}
    given = {field: value for field, value in given.items() if value is not False}
    if verb.nested and verb.nested in given:
        given[verb.nested] = _as_said(getattr(validated(model, data), verb.nested))
    return Said(verb, given | {field: Blank(word) for field, word in proposal.needs.items()})
