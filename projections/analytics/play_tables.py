"""The SQL tables of what befalls a character in play."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from journal.domain.dice import THROWS, outcome_of
from journal.domain.event import Event
from journal.domain.folding import parts
from journal.domain.remarks import ReasonGiven
from journal.rules.cast.death import CharacterDied, CharacterRetired, CharacterRevived
from journal.rules.offers.taking import OffersTaken
from journal.rules.playbooks.advances import AdvanceTaken
from journal.rules.playbooks.moves import MoveUsed
from journal.rules.rolls.aid import RollAided
from journal.rules.rolls.events import ResultGranted, Rolled
from journal.rules.sheet.circles import AdvanceEarned, CircleMarked
from journal.rules.sheet.corruption import CorruptionAdvanceEarned, CorruptionGained
from journal.rules.sheet.harm import HarmSuffered, Healed, ScarHealed, ScarTaken
from journal.rules.sheet.intimacy import IntimacyShared
from journal.viewing import View
from projections.analytics.declaring import WHO, Rows, about, person, table

_FATES: dict[type[Event], str] = {
    CharacterDied: "dead",
    CharacterRetired: "retired",
    CharacterRevived: "active",
}


def _is_granted(roll: Rolled, events: Sequence[Event]) -> bool:
    own = next(part for part in parts(events) if roll in part)
    return ResultGranted in map(type, own)


@cache
def _chance_of_a_hit(modifier: int | None) -> float | None:
    if modifier is None:
        return None
    return sum(outcome_of(sum(dice) + modifier) != "miss" for dice in THROWS) / len(THROWS)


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
    "unaided_total INTEGER before any help or hindrance",
    "chance DOUBLE of a hit with that modifier, from 0 to 1; null without faces",
    "move_name VARCHAR the move's whole name",
)
def rolls(view: View) -> Rows:
    """One row a PC's roll, with any help that it got. A result that a move grants is no roll."""
    pcs = {pc.id for pc in view.state.pcs()}
    for moment, r in view.events(Rolled):
        if r.who not in pcs or (r.total is None and _is_granted(r, moment.events)):
            continue
        yield (
            *about(view, moment, r.who),
            *(r.move, r.stat, *(r.dice or (None, None)), r.raw_modifier, r.modifier, r.aid),
            *(r.total, r.outcome, r.advanced, *person(view, r.on)),
            *(r.unaided_total, _chance_of_a_hit(r.modifier), r.move_name),
        )


@table(
    *WHO,
    "other VARCHAR whose roll it was",
    "other_id VARCHAR their lasting id",
    "roll INTEGER the entry of that roll",
    "kind VARCHAR help or hindrance",
    "amount INTEGER what it did to the roll; 0 on a miss",
    parties=("who_id", "other_id"),
)
def aid(view: View) -> Rows:
    """One row a try at lending a hand or getting in the way."""
    for moment, tried in view.events(RollAided):
        kind = "help" if tried.on_hit > 0 else "hindrance"
        other = person(view, tried.other)
        yield *about(view, moment, tried.who), *other, tried.roll, kind, tried.amount


@table(
    *WHO,
    "dealt INTEGER before armor",
    "absorbed INTEGER stopped by armor",
    "taken INTEGER what was left; 0 if a scar took the hit",
    "scar VARCHAR the scar that took it",
    "text VARCHAR the injury",
    "source VARCHAR who dealt it, if that was logged",
    "source_id VARCHAR their lasting id",
    "marked INTEGER the boxes that were marked once it had landed",
    costly={"marked": lambda view: (after.harm for *_, after in view.tracks(HarmSuffered))},
)
def harm(view: View) -> Rows:
    """One row a hit."""
    for moment, hit in view.events(HarmSuffered):
        amounts, source = (hit.dealt, hit.absorbed, hit.taken), person(view, hit.source)
        yield *about(view, moment, hit.who), *amounts, hit.scar, hit.text, *source


@table(*WHO, "amount INTEGER boxes really healed, which stops at none marked")
def healing(view: View) -> Rows:
    """One row a healing."""
    for moment, heal, before, after in view.tracks(Healed):
        yield *about(view, moment, heal.who), before.harm - after.harm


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


@table(*WHO, "state VARCHAR dead or retired; active, if they came back", "text VARCHAR as typed")
def fates(view: View) -> Rows:
    """One row a death, a retirement or a return."""
    for moment, event in view.events_among(_FATES):
        fields = vars(event)
        yield *about(view, moment, fields["who"]), _FATES[type(event)], fields.get("text", "")


@table(
    *WHO,
    "partner VARCHAR the other's name",
    "partner_id VARCHAR their id",
    "text VARCHAR as typed",
    parties=("who_id", "partner_id"),
)
def intimacy(view: View) -> Rows:
    """One row an intimate moment."""
    for moment, shared in view.events(IntimacyShared):
        yield *about(view, moment, shared.who), *person(view, shared.partner), shared.text


@table(
    *WHO,
    "circle VARCHAR the Circle marked",
    "cause VARCHAR move, intimacy, cash, honor, shift or manual",
    "is_new BOOLEAN false if it was already marked",
)
def marks(view: View) -> Rows:
    """One row a Circle mark, repeats included."""
    for moment, mark, before, _ in view.tracks(CircleMarked):
        # Not the event's own `is_new`: a correction may have changed what came before.
        is_new = mark.circle not in before.marks
        yield *about(view, moment, mark.who), mark.circle, mark.cause, is_new


def _move_behind(view: View, part: Sequence[Event], who: str) -> str | None:
    """The move that it plays; or that made the offer that it takes, if only one can have."""
    if type(first := part[0]) is OffersTaken:
        earlier = parts(view.shown(first.entry))
        theirs = [one for one in earlier if view.involves(one, who)] or earlier
        moves = {_move_behind(view, one, who) for one in theirs} - {None}
        return moves.pop() if len(moves) == 1 else None
    if type(first) is Rolled:
        return first.move_name
    return first.move if type(first) is MoveUsed else None


def _reason_after(place: int, part: Sequence[Event]) -> str | None:
    later = (event for event in part[place + 1 :] if type(event) is not CorruptionAdvanceEarned)
    return reason.text if type(reason := next(later, None)) is ReasonGiven else None


@table(
    *WHO,
    "amount INTEGER boxes marked",
    "reason VARCHAR as typed; or else the move that it came of, if any",
    "move VARCHAR that move's name, even if it came as an offer",
)
def corruption(view: View) -> Rows:
    """One row a gain of corruption."""
    gaining = {moment.entry: moment for moment, _ in view.events(CorruptionGained)}
    for moment in gaining.values():
        for part in parts(moment.events):
            for place, gain in enumerate(part):
                if type(gain) is CorruptionGained:
                    move = _move_behind(view, part, gain.who)
                    reason = _reason_after(place, part) or move
                    yield *about(view, moment, gain.who), gain.amount, reason, move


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
