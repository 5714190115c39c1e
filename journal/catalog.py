"""Every topic that a journal can hold. Nothing else makes a command or an event known."""

from journal.domain import event, remarks, several
from journal.domain.catalog import Catalog
from journal.history import corrections, markers, undoing
from journal.rules.cast import death, facts, gear, identity, joining
from journal.rules.city import clock_events, clocks, factions, hubs, places, threads
from journal.rules.debts import commands as debts
from journal.rules.debts import events as debt_events
from journal.rules.offers import taking
from journal.rules.playbooks import advances, moves
from journal.rules.rolls import aid, refusals, roll, rolling
from journal.rules.rolls import events as roll_events
from journal.rules.setup import pcs, picking
from journal.rules.sheet import by_hand, circles, corruption, fields, harm, intimacy, modifiers
from journal.rules.story import imports, options, prep, reveal, sessions, stars

CATALOG = Catalog(
    *(event, remarks, several, markers, corrections, undoing),
    *(death, facts, gear, identity, joining),
    *(clock_events, clocks, factions, hubs, places, threads),
    *(debts, debt_events, taking, advances, moves),
    *(pcs, picking),
    *(aid, refusals, roll, roll_events, rolling),
    *(by_hand, circles, corruption, fields, harm, intimacy, modifiers),
    *(imports, options, prep, reveal, sessions, stars),
)
EVENTS = CATALOG.events
