"""The SQL tables of the city."""

from collections.abc import Iterator

from journal.domain.ids import entry_of
from journal.domain.state import Fact, Power
from journal.rules.city.threads import ThreadOpened, ThreadResolved
from journal.rules.rolls.events import Rolled
from journal.viewing import View, standing_facts
from projections.analytics.declaring import WHEN, WHO, Rows, about, person, table

_SUBJECT = (
    "id VARCHAR lasting",
    "name VARCHAR at present",
    "entry INTEGER the entry that brought it in",
    "circle VARCHAR null if none",
)
_FACT = (
    "entry INTEGER the entry that logged it",
    "subject VARCHAR a person, place or faction",
    "subject_id VARCHAR its lasting id",
)


@table(*_SUBJECT)
def places(view: View) -> Rows:
    """One row a place."""
    for one in view.state.characters.values():
        if one.sort == "place":
            yield one.id, one.name, entry_of(one.id), one.circle


@table(
    *_SUBJECT,
    "size INTEGER 1 to 4",
    "strength INTEGER 1 to 4",
    "recruitment INTEGER boxes toward the next Size",
    "resources INTEGER boxes toward the next Strength",
    "stance VARCHAR striving, maintaining or collapsing",
)
def factions(view: View) -> Rows:
    """One row a faction, as it is now. A group has nulls for its numbers."""
    for one in view.state.characters.values():
        if one.sort == "faction":
            numbers = one.power or (None,) * len(Power._fields)
            yield one.id, one.name, entry_of(one.id), one.circle, *numbers


def _facts(view: View, sort: str) -> Iterator[tuple[tuple[object, ...], Fact]]:
    for fact in standing_facts(view.state):
        if fact.sort == sort:
            yield (entry_of(fact.id), *person(view, fact.subject)), fact


@table(*_FACT, "key VARCHAR such as drive", "text VARCHAR as typed")
def details(view: View) -> Rows:
    """One row a detail that stands."""
    return ((*start, fact.key, fact.text) for start, fact in _facts(view, "detail"))


@table(
    *_FACT,
    "other VARCHAR its other end",
    "other_id VARCHAR its lasting id",
    "text VARCHAR what the link is",
    parties=("subject_id", "other_id"),
)
def links(view: View) -> Rows:
    """One row a link that stands."""
    return ((*start, *person(view, fact.other), fact.text) for start, fact in _facts(view, "link"))


@table(*_FACT, "text VARCHAR as typed")
def gear(view: View) -> Rows:
    """One row a piece of gear that someone has."""
    return ((*start, fact.text) for start, fact in _facts(view, "gear"))


@table(*_FACT, "text VARCHAR as typed", "state VARCHAR secure or vulnerable")
def assets(view: View) -> Rows:
    """One row an asset, with its present owner."""
    return ((*start, fact.text, fact.key) for start, fact in _facts(view, "asset"))


@table(
    *WHEN,
    "kind VARCHAR thread, rumor or threat",
    "text VARCHAR as typed",
    "resolved_entry INTEGER null while it is open",
    "resolved_session INTEGER likewise, and outside a session",
    "outcome VARCHAR how it was resolved",
)
def threads(view: View) -> Rows:
    """One row a thread, open or not."""
    ends = {e.thread: (m.entry, m.session, e.outcome) for m, e in view.events(ThreadResolved)}
    for moment, opened in view.events(ThreadOpened):
        end = ends.get(opened.id, (None, None, None))
        yield moment.entry, moment.session, opened.sort, opened.text, *end


@table(
    *WHO,
    "move VARCHAR its short name",
    "total INTEGER null if only a result was reported",
    "outcome VARCHAR miss, weak or strong",
    "other VARCHAR its target",
    "other_id VARCHAR their lasting id",
)
def faction_rolls(view: View) -> Rows:
    """One row a faction's move."""
    for moment, roll in view.events(Rolled):
        if (faction := view.state.character(roll.who)) and faction.power:
            target = person(view, roll.on)
            yield *about(view, moment, roll.who), roll.move, roll.total, roll.outcome, *target
