"""Every topic that a journal can hold. Nothing else makes a verb or an event known."""

from journal.domain.catalog import Catalog
from journal.history import corrections, markers
from journal.language.parser import Lookup, ParsedLine, parse
from journal.language.syntax import Names, no_names
from journal.rules import (
    advances,
    aid,
    cast,
    circles,
    clocks,
    corruption,
    death,
    debts,
    harm,
    identity,
    imports,
    intimacy,
    modifiers,
    overrides,
    refusals,
    rolling,
    rolls,
    secrets,
    sessions,
)

CATALOG = Catalog(
    advances,
    aid,
    cast,
    circles,
    clocks,
    corrections,
    corruption,
    death,
    debts,
    harm,
    identity,
    imports,
    intimacy,
    markers,
    modifiers,
    overrides,
    refusals,
    rolling,
    rolls,
    secrets,
    sessions,
)
EVENTS = CATALOG.events
load_command = CATALOG.load_command


def parse_line(line: str, look_up: Lookup = CATALOG.look_up, names: Names = no_names) -> ParsedLine:
    return parse(line, look_up, names)
