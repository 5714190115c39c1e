"""The SQL tables of play."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from pydantic_core import to_json

from journal.domain.event import Event, parts
from journal.domain.marks import PERSON
from journal.domain.terms import CORRUPTION_BOXES
from journal.rules.cast.joining import Joined, NpcJoined
from journal.rules.debts.events import DebtEvent, DebtIncurred
from journal.rules.playbooks.advances import AdvanceTaken
from journal.rules.rolls.rolling import ResultGranted, Rolled
from journal.rules.setup.pcs import PcJoined
from journal.rules.sheet.circles import AdvanceEarned, CircleMarked
from journal.rules.sheet.corruption import CorruptionAdvanceEarned, CorruptionGained
from journal.rules.sheet.harm import HarmSuffered, Healed, ScarHealed, ScarTaken
from journal.rules.sheet.intimacy import IntimacyShared
from journal.rules.story.sessions import SessionStarted
from journal.viewing import Moment, View, as_json, tell
from projections.analytics.declaring import WHEN, WHO, Rows, about, person, table

_BECOMING_A_PC = ("pc_joined", "npc_became_pc")
# Entries that keep the books, and put no one in the spotlight.
_BOOKKEEPING = {
    "alias_added",
    "character_renamed",
    "clock_started",
    "fact_ended",
    "fact_noted",
    "field_adjusted",
    "field_set",
    "gear_handed_on",
    "move_learned",
    "moves_advanced",
    "npc_joined",
    "npcs_merged",
    "session_started",
    "step_picked",
    *_BECOMING_A_PC,
}


def _signed(view: View, moment: Moment, part: int) -> Any:
    return view.signature(moment)[part]


def _told(view: View, events: Sequence[Event]) -> str:
    return "; ".join(tell(events, view.say))


@table(
    *WHEN,
    "position INTEGER its place in the story, where an inserted entry has a late number",
    "scene INTEGER the entry that began its scene, if any",
    "kind VARCHAR its first event's",
    "time TIMESTAMPTZ when it was logged",
    "author VARCHAR who logged it",
    "text VARCHAR as the log tells it",
)
def entries(view: View) -> Rows:
    """One row an entry of the story."""
    for position, moment in enumerate(view.moments, 1):
        entry, session, scene, events = moment
        time, author = partial(_signed, view, moment, 0), partial(_signed, view, moment, 1)
        text = partial(_told, view, events)
        yield entry, session, position, scene, events[0].kind, time, author, text


@table(
    *WHO,
    "number INTEGER its place in the entry, from 1",
    "kind VARCHAR as the reference lists them",
    "data JSON the event, as --json gives it",
)
def events(view: View) -> Rows:
    """One row a domain event. `who` is the first character that it names."""
    for moment in view.moments:
        listed = [event for event in moment.events if not event.is_internal]
        for number, event in enumerate(listed, 1):
            who = next(iter(event.ids(PERSON)), None)
            data = to_json(as_json([event], view.say)[0]).decode()
            yield *about(view, moment, who), number, event.kind, data


@table(
    "session INTEGER its number, where 0 is session zero",
    "entry INTEGER the entry that started it",
    "title VARCHAR empty if it has none",
    "date DATE the day of play",
    "absent VARCHAR[] the PCs who were away",
)
def sessions(view: View) -> Rows:
    """One row a session."""
    for moment, start in view.events(SessionStarted):
        absent = list(map(view.say.name, start.absent))
        yield moment.session, moment.entry, start.title, start.date, absent


@table(
    "id VARCHAR lasting",
    "name VARCHAR at present",
    "entry INTEGER the entry that brought them in",
    "kind VARCHAR pc or npc",
    "playbook VARCHAR null if none",
    "player VARCHAR null if none",
    "circle VARCHAR the home Circle; null for an ordinary mortal",
    "status INTEGER in that Circle",
    "state VARCHAR active, dead or retired",
    "harm INTEGER marked now",
    "armor INTEGER worn now",
    "corruption INTEGER marked now",
    "marks VARCHAR[] the Circles marked now",
    "advances_pending INTEGER earned and not yet taken",
)
def characters(view: View) -> Rows:
    """One row a character, as they are now."""
    joins: list[tuple[Moment, Joined]] = [*view.events(PcJoined), *view.events(NpcJoined)]
    joined = {event.id: moment.entry for moment, event in joins}
    for c in view.state.people():
        yield (
            *(c.id, c.name, joined.get(c.id), c.kind, c.playbook, c.player),
            *(c.circle, c.circle and c.status.get(c.circle), c.state, c.harm, c.armor),
            *(min(c.corruption, CORRUPTION_BOXES), c.marks, c.advances_pending),
        )


@table(
    *WHO,
    "move VARCHAR its short name, or the --move label; null for a bare roll",
    "stat VARCHAR a stat, a Circle or status.CIRCLE",
    "die1 INTEGER null if the faces were not reported",
    "die2 INTEGER likewise",
    "raw_modifier INTEGER before the cap, aid included; null without faces",
    "modifier INTEGER after the cap",
    "aid INTEGER help less hindrance",
    "total INTEGER null if only a result was reported",
    "outcome VARCHAR miss, weak or strong",
    "advanced BOOLEAN a 12 or more on an advanced move",
    "other VARCHAR the other party",
    "other_id VARCHAR their lasting id",
)
def rolls(view: View) -> Rows:
    """One row a PC's roll, with any help that it got. A result that a move grants is no roll."""
    pcs = {pc.id for pc in view.state.pcs()}
    for moment, r in view.events(Rolled):
        own = next(part for part in parts(moment.events) if r in part)
        if ResultGranted in map(type, own) or r.who not in pcs:
            continue
        yield (
            *about(view, moment, r.who),
            *(r.move, r.stat, *(r.dice or (None, None)), r.raw_modifier, r.modifier, r.aid),
            *(r.total, r.outcome, r.advanced, *person(view, r.on)),
        )


@table(
    *WHO,
    "dealt INTEGER before armor",
    "absorbed INTEGER stopped by armor",
    "taken INTEGER what was left; 0 if a scar took the hit",
    "scar VARCHAR the scar that took it",
    "text VARCHAR the injury",
    "source VARCHAR who dealt it, if that was logged",
    "source_id VARCHAR their lasting id",
)
def harm(view: View) -> Rows:
    """One row a hit."""
    for moment, hit in view.events(HarmSuffered):
        amounts, source = (hit.dealt, hit.absorbed, hit.taken), person(view, hit.source)
        yield *about(view, moment, hit.who), *amounts, hit.scar, hit.text, *source


@table(*WHO, "amount INTEGER boxes really healed, which stops at none marked")
def healing(view: View) -> Rows:
    """One row a healing."""
    heals = {moment.entry: event for moment, event in view.events(Healed)}
    for moment, walk in view.walk():
        heal = moment and heals.get(moment.entry)
        if moment and heal and (character := walk.character(heal.who)):
            yield *about(view, moment, heal.who), min(heal.amount, character.harm)


@table(
    *WHO, "scar VARCHAR shattered, crushed, fractured or broken", "healed BOOLEAN true once it is"
)
def scars(view: View) -> Iterable[tuple[Any, ...]]:
    """One row a marking of a scar."""
    rows: list[tuple[Any, ...]] = []
    healed = set()
    for moment in reversed(view.moments):
        for event in moment.events:
            if type(event) is ScarHealed:
                healed.add((event.who, event.scar))
            elif type(event) is ScarTaken:
                is_healed = (event.who, event.scar) in healed
                rows.append((*about(view, moment, event.who), event.scar, is_healed))
    return rows[::-1]


@table(
    *WHO, "partner VARCHAR the other's name", "partner_id VARCHAR their id", "text VARCHAR as typed"
)
def intimacy(view: View) -> Rows:
    """One row an intimate moment."""
    for moment, shared in view.events(IntimacyShared):
        yield *about(view, moment, shared.who), *person(view, shared.partner), shared.text


_PARTIES = (
    "debtor VARCHAR present name",
    "debtor_id VARCHAR lasting id",
    "creditor VARCHAR present name",
    "creditor_id VARCHAR lasting id",
)


@table(
    "id VARCHAR lasting",
    *WHEN,
    *_PARTIES,
    "reason VARCHAR as typed",
    "state VARCHAR open, called, honored, forgiven or erased",
)
def debts(view: View) -> Rows:
    """One row a Debt. The creditor is whoever holds it now, or held it last."""
    ledger = [*view.state.debts.values(), *view.spent()]
    # A Debt that a secret NPC handed on has a secret beginning, but is known now.
    sessions = {moment.entry: moment.session for moment, _ in view.events(DebtIncurred)}
    for debt in sorted(ledger, key=lambda debt: debt.entry):
        parties = *person(view, debt.debtor), *person(view, debt.creditor)
        yield debt.id, debt.entry, sessions.get(debt.entry), *parties, debt.reason, debt.state


@table(
    "debt_id VARCHAR the Debt",
    *WHEN,
    *_PARTIES,
    "action VARCHAR cashed, honored, refused, forfeited, forgiven, erased or transferred",
    "outcome VARCHAR of a refusal's roll",
)
def debt_changes(view: View) -> Rows:
    """One row for each thing that happened to a Debt, with the parties of the time."""
    for moment in view.moments:
        for e in moment.events:
            if e.kind.startswith("debt_") and isinstance(e, DebtEvent):
                parties = *person(view, e.debtor), *person(view, e.creditor)
                action = e.kind.removeprefix("debt_")
                yield e.debt, moment.entry, moment.session, *parties, action, vars(e).get("outcome")


@table(
    *WHO,
    "circle VARCHAR the Circle marked",
    "cause VARCHAR move, intimacy, cash, honor, shift or manual",
    "is_new BOOLEAN false if it was already marked",
)
def marks(view: View) -> Rows:
    """One row a Circle mark, repeats included."""
    marking = {moment.entry for moment, _ in view.events(CircleMarked)}
    for moment, walk in view.walk():
        if not moment or moment.entry not in marking:
            continue
        tracks: dict[str, set[str]] = {}
        for event in moment.events:
            if type(event) is AdvanceEarned:
                tracks[event.who] = set()
            elif type(event) is CircleMarked and (pc := walk.character(event.who)):
                # Not the event's own `is_new`: a correction may have changed what came before.
                track = tracks.setdefault(event.who, set(pc.marks))
                is_new = event.circle not in track
                yield *about(view, moment, event.who), event.circle, event.cause, is_new
                track.add(event.circle)


@table(*WHO, "amount INTEGER boxes marked")
def corruption(view: View) -> Rows:
    """One row a gain of corruption."""
    for moment, gain in view.events(CorruptionGained):
        yield *about(view, moment, gain.who), gain.amount


@table(
    *WHO,
    "kind VARCHAR as `advance` takes it",
    "text VARCHAR which stat, move and so on",
    "corruption BOOLEAN a corruption advance",
)
def advances(view: View) -> Rows:
    """One row an advance taken."""
    for moment, taken in view.events(AdvanceTaken):
        yield *about(view, moment, taken.who), taken.choice, taken.text, taken.corruption


@table(*WHO, "corruption BOOLEAN a corruption advance")
def advances_earned(view: View) -> Rows:
    """One row an advance earned."""
    for kind in (AdvanceEarned, CorruptionAdvanceEarned):
        for moment, earned in view.events(kind):
            yield *about(view, moment, earned.who), kind is CorruptionAdvanceEarned


@table(*WHO, "scene INTEGER the entry that began the scene, if any")
def appearances(view: View) -> Rows:
    """One row for each party to an entry of play. Joining, renaming and `set` do not count."""
    for moment in view.moments:
        leading = (part[0] for part in parts(moment.events) if part[0].kind not in _BOOKKEEPING)
        for who in dict.fromkeys(who for event in leading for who in event.ids(PERSON)):
            if (one := view.state.character(who)) and not one.sort:
                yield *about(view, moment, who), moment.scene


@table("session INTEGER its number", *WHO[2:])
def attendance(view: View) -> Iterable[tuple[Any, ...]]:
    """One row for each PC who was active at some point of a session, and not absent."""
    active: dict[str, None] = {}
    absent: tuple[str, ...] = ()
    rows: dict[tuple[Any, ...], None] = {}
    pcs: set[str] = set()
    for moment in view.moments:
        for event in moment.events:
            if event.kind in ("character_died", "character_retired"):
                active.pop(event.ids(PERSON)[0], None)
            elif event.kind in (*_BECOMING_A_PC, "character_revived", "session_started"):
                pcs.update(event.ids(PERSON) if event.kind in _BECOMING_A_PC else ())
                if type(event) is SessionStarted:
                    absent = event.absent
                else:
                    active[event.ids(PERSON)[0]] = None
                if moment.session is not None:
                    here = (who for who in active if who in pcs and who not in absent)
                    rows |= dict.fromkeys((moment.session, *person(view, who)) for who in here)
    return rows
