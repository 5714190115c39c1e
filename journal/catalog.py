"""Every topic that a journal can hold. Nothing else makes a verb or an event known."""

from journal.domain import remarks
from journal.domain.catalog import Catalog
from journal.history import corrections, markers
from journal.language.lexicon import NO_NAMES, Lexicon
from journal.language.parser import ParsedLine, Verbs, parse
from journal.rules import (
    adjustments,
    advances,
    aid,
    cast,
    circles,
    city,
    clocks,
    corruption,
    death,
    debt_events,
    debts,
    factions,
    facts,
    harm,
    identity,
    imports,
    intimacy,
    modifiers,
    offers,
    options,
    overrides,
    playbook_moves,
    refusals,
    rolling,
    rolls,
    secrets,
    sessions,
    setting,
    threads,
)

CATALOG = Catalog(
    adjustments,
    remarks,
    advances,
    aid,
    cast,
    circles,
    city,
    clocks,
    factions,
    facts,
    threads,
    corrections,
    corruption,
    death,
    debt_events,
    debts,
    harm,
    identity,
    imports,
    intimacy,
    markers,
    modifiers,
    offers,
    options,
    overrides,
    playbook_moves,
    setting,
    refusals,
    rolling,
    rolls,
    secrets,
    sessions,
)
EVENTS = CATALOG.events
load_command = CATALOG.load_command


def parse_line(line: str, verbs: Verbs = CATALOG, names: Lexicon = NO_NAMES) -> ParsedLine:
    return parse(line, verbs, names)
