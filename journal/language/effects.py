"""Reading the lines of a table's house rules."""

from journal.domain.command import Context
from journal.domain.follow_up import TEXT, WHO, Proposal, propose
from journal.errors import UsageError
from journal.language.commands import with_ids
from journal.language.lexicon import Lexicon, Scope
from journal.language.reader.parser import parse
from journal.language.syntax import SEVERAL, Said


def read_effect(line: str, context: Context) -> Proposal:
    """A line of a table's house rules as its command. WHO and TEXT in it stay blank."""
    said = parse(line, Lexicon(lambda: context.state, context.rulebook)).said
    needs = {field: word for field, word in said.given.items() if word in (WHO, TEXT)}
    if not said.verb.is_play or said.verb is SEVERAL or said.verb.each:
        raise UsageError(f"`{said.verb.name}` cannot be an effect.", "Mend the house rule.")
    blanks = [word for word in line.split() if word in (WHO, TEXT)]
    if len(needs) != len(blanks) or (needs and said.verb.bind):
        raise UsageError("That line can be read only once it is filled in.", "Take it first.")
    known = {field: value for field, value in said.given.items() if field not in needs}
    given, _ = with_ids(Said(said.verb, known), Scope(context))
    return propose(said.verb.name, **given).but(needs=needs)
