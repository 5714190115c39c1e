"""Which Debts answer each PC's questions about their starting Debts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from journal.domain.definitions import SetupStep
from journal.domain.features import far_end, feature_of
from journal.domain.folding import parts
from journal.rules.debts.events import DebtIncurred
from journal.rules.rolls.events import Rolled
from journal.rules.setup.pcs import NpcBecamePc, PcJoined
from journal.rules.setup.picking import StepPicked
from journal.rules.story.imports import SpreadsheetImported
from journal.viewing import View, tell

Steps = Mapping[str, Mapping[str, SetupStep]]  # by PC, and then by key


def starting_debts(view: View, steps: Steps) -> dict[tuple[str, str], list[str]]:
    """In words, by PC and step. A Debt that was typed by hand before a PC's first roll answers the
    first of their open questions that runs its way, and no one else's."""
    found: dict[tuple[str, str], list[str]] = defaultdict(list)
    by_hand: list[tuple[int, Sequence[DebtIncurred], set[str]]] = []
    are_new: set[str] = set()
    for moment in view.moments:
        for part in parts(moment.events):
            debts = [event for event in part if type(event) is DebtIncurred]
            for event in part:
                if type(event) is PcJoined:
                    are_new.add(event.id)
                elif type(event) is NpcBecamePc:
                    are_new.add(event.who)
                elif type(event) is Rolled:
                    are_new.discard(event.who)
                elif type(event) is StepPicked:
                    found[event.who, event.step] += tell(debts, view.say) if debts else []
                    debts = []
            if debts and are_new and type(part[0]) in (DebtIncurred, SpreadsheetImported):
                by_hand += ((moment.entry, some, set(are_new)) for some in _by_parties(debts))
    for entry, some, new in by_hand:
        answered = (one for one in _fitting(view, some[0], steps) if one[0] in new)
        if step := next((one for one in answered if one not in found), None):
            found[step] = [f"{line}, from #{entry}" for line in tell(some, view.say)]
    return found


def _by_parties(debts: Sequence[DebtIncurred]) -> Iterator[list[DebtIncurred]]:
    grouped: dict[tuple[str, str], list[DebtIncurred]] = defaultdict(list)
    for debt in debts:
        grouped[debt.debtor, debt.creditor].append(debt)
    yield from grouped.values()


def _fitting(view: View, debt: DebtIncurred, steps: Steps) -> Iterator[tuple[str, str]]:
    """The debtor's questions come first. What is owed to a monarch or a patron answers none."""
    debtor, creditor = map(view.state.present_id, (debt.debtor, debt.creditor))
    for who, other, way in ((debtor, creditor, "owes"), (creditor, debtor, "owed")):
        own = {
            key: step
            for key, step in steps.get(who, {}).items()
            if any(getattr(case, way) for case in (step, *step.cases.values()))
        }
        features = (step.feature for step in own.values() if step.takes != "debt")
        links = (link for feature in features for link in feature_of(view.state, who, feature))
        if other not in (far_end(link, who) for link in links):
            yield from ((who, key) for key, step in own.items() if step.takes == "debt")
