"""What mattered in a session, in a line for each kind of thing."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from journal.domain.event import Event, Teller
from journal.errors import either
from journal.rules.cast.death import CharacterDied, CharacterRetired, CharacterRevived
from journal.rules.city.threads import ThreadOpened, ThreadResolved
from journal.rules.debts.events import DebtCashed, DebtIncurred
from journal.rules.playbooks.advances import AdvanceTaken
from journal.rules.sheet.harm import ScarTaken
from journal.viewing import Moment, View

_MOST = 4  # of a kind; the scenes have the rest


def _name(event: Any, say: Teller) -> str:
    return say.name(event.who)


def _quoted(event: Any, say: Teller) -> str:
    return f'"{event.text}"'


# Each kind's sentence, and how one event reads in it.
_KINDS: dict[type[Event], tuple[str, Callable[[Any, Teller], str]]] = {
    CharacterDied: ("{} died.", _name),
    CharacterRevived: ("{} came back.", _name),
    CharacterRetired: ("{} retired.", _name),
    ScarTaken: ("{}.", lambda e, say: f"{say.name(e.who)} was scarred ({say.word(e.scar)})"),
    AdvanceTaken: ("Advances: {}.", lambda e, say: f"{say.name(e.who)} took {e.gain(say)}"),
    DebtIncurred: (
        "New Debts: {}.",
        lambda e, say: f"{say.name(e.debtor)} owes {say.name(e.creditor)}",
    ),
    DebtCashed: (
        "Debts called in: {}.",
        lambda e, say: f"{say.name(e.debtor)}'s to {say.name(e.creditor)}",
    ),
    ThreadOpened: ("Left hanging: {}.", _quoted),
    ThreadResolved: ("Settled: {}.", _quoted),
}


def highlights(view: View, moments: Sequence[Moment]) -> list[str]:
    found: dict[type[Event], dict[str, None]] = defaultdict(dict)
    for moment in moments:
        for event in moment.events:
            if (kind := type(event)) in _KINDS:
                text = _KINDS[kind][1](event, view.say)
                if view.is_secret(moment.events) or view.is_secret([event]):
                    text += " (secret)"
                found[kind][text] = None
    for settled in found.get(ThreadResolved, ()):
        found[ThreadOpened].pop(settled, None)
    lines = (form.format(_some([*found[k]])) for k, (form, _) in _KINDS.items() if found[k])
    return [line[:-1] if line[-3:-1] in ('."', '?"', '!"') else line for line in lines]


def _some(items: list[str]) -> str:
    rest = len(items) - _MOST
    items = [*items[:_MOST], f"{rest} more"] if rest > 1 else items
    return "; ".join(items) if " and " in "".join(items) else either(items, "and")
