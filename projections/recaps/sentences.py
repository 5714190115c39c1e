"""An event as a sentence of the story, with no dice and no numbers. Bookkeeping has none."""

from collections.abc import Iterator, Sequence

from journal.domain.event import Event, Teller
from journal.rules.cast import death, facts, gear
from journal.rules.cast.joining import NpcJoined
from journal.rules.city import clock_events, places, threads
from journal.rules.debts import events as debts
from journal.rules.playbooks.advances import AdvanceTaken
from journal.rules.rolls import refusals
from journal.rules.rolls.events import Rolled
from journal.rules.setup import pcs
from journal.rules.sheet import harm
from journal.rules.sheet.intimacy import IntimacyShared
from journal.rules.story.reveal import SecretRevealed
from journal.text.wording import aside

_A_BAD_HIT = 3  # harm
# As in an event's `told`. In the past tense, a verb fits a name such as The Dredgers too.
_SENTENCES: dict[type[Event], str] = {
    places.FactionAdded: "A faction entered the story: {id}",
    places.GroupAdded: "A group entered the story: {id}",
    pcs.PcJoined: "{id}[, the <playbook>,] joined the story",
    death.CharacterRetired: "{who} left the story",
    death.CharacterRevived: "{who} came back",
    harm.Stunned: "{who} was put out of action[ ({text})]",
    harm.Scattered: "{who} lost all form, for a time",
    harm.ScarTaken: "{who} was left with a scar (<scar>)",
    harm.ScarHealed: "{who}'s scar healed (<scar>)",
    IntimacyShared: "{who} and {partner} shared a moment[ ({text})]",
    gear.GearHandedOn: "{who} gave {other} {text}",
    debts.DebtIncurred: "{debtor} ran up a Debt to {creditor}[ ({reason})]",
    debts.DebtCashed: '{creditor} called in a Debt from {debtor}[: "{text}"]',
    debts.DebtHonored: "{debtor} paid the Debt to {creditor}",
    debts.DebtForgiven: "{creditor} forgave {debtor} a Debt",
    debts.DebtTransferred: "{creditor} handed {debtor}'s Debt on to {to}",
    refusals.DebtForfeited: "{debtor} would not pay {creditor}, and took the consequences",
    threads.ThreadOpened: "A new {sort}: {text}",
    threads.ThreadResolved: 'The matter of "{text}" was settled[: {outcome}]',
}


def sentences(events: Sequence[Event], say: Teller) -> Iterator[str]:
    """For one part of an entry."""
    for event in events:
        if event.brings_in() not in say.state.merged and (words := _words(event, events, say)):
            yield finished(words)


def finished(words: str) -> str:
    words = words.rstrip()
    return words if words.rstrip('"”').endswith((".", "?", "!", "…")) else f"{words}."


def _words(event: Event, part: Sequence[Event], say: Teller) -> str:
    match event:
        case NpcJoined():
            return f"{_introduced(event.id, say)} entered the story"
        case death.CharacterDied():
            return _introduced(event.who, say) + event.filled(" died[: {text}]", say)
        case pcs.NpcBecamePc():
            became = event.filled(" became one of the PCs[, as the <playbook>]", say)
            return _introduced(event.who, say) + became
        case harm.HarmSuffered() if event.taken or event.scar:
            how = "badly hurt" if event.dealt - event.absorbed >= _A_BAD_HIT else "hurt"
            return event.filled("{who} was " + how + "[ by {source}][ ({text})]", say)
        case refusals.DebtRefused():
            if event.outcome == "miss":
                return event.filled("{debtor} tried to refuse {creditor}, and could not", say)
            return event.filled("{debtor} refused {creditor}, and got away with it", say)
        case debts.DebtHonored() if debts.DebtCashed in map(type, part):
            return event.filled("{debtor} paid it", say)
        case Rolled(move="violence") if event.on:
            return event.filled("{who} fought {on}", say)
        case AdvanceTaken() if event.corruption:
            return f"Corruption took a deeper hold on {say.name(event.who)}"
        case clock_events.ClockStarted() if event is part[0] and not _is_a_pcs(event.owner, say):
            return f'A countdown began: "{event.name}"'
        case facts.AssetChanged() if event.other:
            return event.filled("{other} took {text} from {who}", say)
        case facts.FactEnded() if event.sort == "asset":
            return event.filled("{who} lost {text}", say)
        case SecretRevealed():
            return event.recount(say)
    return event.filled(_SENTENCES[type(event)], say) if type(event) in _SENTENCES else ""


def _introduced(who: str, say: Teller) -> str:
    """With their role, for a reader who has not met them."""
    details = facts.facts_of(say.state, who, "detail")
    roles = [one.text for one in details if one.key == "role" and one.id not in say.state.secrets]
    return say.name(who) + aside(roles[-1] if roles else "")


def _is_a_pcs(owner: str | None, say: Teller) -> bool:
    return bool((one := say.state.character(owner or "")) and one.is_pc)
