"""What mattered in a session, in a line for each kind of thing."""

from collections import defaultdict
from collections.abc import Sequence

from journal.domain.event import Event
from journal.rules.cast.death import CharacterDied, CharacterRetired, CharacterRevived
from journal.rules.city.threads import ThreadOpened, ThreadResolved
from journal.rules.debts.events import DebtCashed, DebtIncurred
from journal.rules.playbooks.advances import AdvanceTaken
from journal.rules.sheet.harm import ScarTaken
from journal.text.wording import either
from journal.viewing import Moment, View

_MOST = 4  # of a kind; the scenes have the rest
# Each kind's sentence, and how one event reads in it.
_KINDS: dict[type[Event], tuple[str, str]] = {
    CharacterDied: ("{} died.", "{who}"),
    CharacterRevived: ("{} came back.", "{who}"),
    CharacterRetired: ("{} retired.", "{who}"),
    ScarTaken: ("{}.", "{who} was scarred (<scar>)"),
    AdvanceTaken: ("Advances: {}.", "{who} took "),
    DebtIncurred: ("New Debts: {}.", "{debtor} owes {creditor}"),
    DebtCashed: ("Debts called in: {}.", "{debtor}'s to {creditor}"),
    ThreadOpened: ("Left hanging: {}.", '"{text}"'),
    ThreadResolved: ("Settled: {}.", '"{text}"'),
}


def highlights(view: View, moments: Sequence[Moment]) -> list[str]:
    found: dict[type[Event], dict[str, None]] = defaultdict(dict)
    settled = {e.thread for moment in moments for e in moment.events if type(e) is ThreadResolved}
    for moment in moments:
        for event in moment.events:
            if (kind := type(event)) in _KINDS and event.brings_in() not in settled:
                text = event.filled(_KINDS[kind][1], view.say)
                if isinstance(event, AdvanceTaken):
                    text += event.gain(view.say)
                if view.is_secret(moment.entry, event):
                    text += " (secret)"
                found[kind][text] = None
    lines = (form.format(_some([*found[k]])) for k, (form, _) in _KINDS.items() if found[k])
    return [line[:-1] if line[-3:-1] in ('."', '?"', '!"') else line for line in lines]


def _some(items: list[str]) -> str:
    rest = len(items) - _MOST
    items = [*items[:_MOST], f"{rest} more"] if rest > 1 else items
    return "; ".join(items) if " and " in "".join(items) else either(items, "and")
