"""How offers are taken."""

from collections.abc import Sequence

from journal.domain.event import Event
from journal.domain.follow_up import TEXT as SOME_WORDS
from journal.domain.follow_up import WHO as A_NAME
from journal.domain.follow_up import Proposal
from journal.domain.state import Offers
from journal.errors import RefusedError
from journal.history.decider import Decider
from journal.history.entry import Entry
from journal.history.markers import sections, slot_of
from journal.language.leading_names import name_and_rest
from journal.language.lexicon import Scope
from journal.language.syntax import Arg, Given, Opt, Verb
from journal.language.verbs.common import person_option, scar_option
from journal.rules.offers.taking import (
    OffersMade,
    Take,
    blanks_of,
    needs_of,
    still_open,
    takes_words,
)
from journal.text import values

_OFFERS_REMEMBERED = 24  # entries


def _read_numbers(word: str) -> tuple[int, ...]:
    return tuple(map(values.amount, values.items(word) or [word]))


def _find_offers(given: Given, scope: Scope) -> None:
    if not (entry := given.get("entry") or _latest_offers(given, scope)):
        raise RefusedError("You have no offers to take.", "`offers` lists everyone's.")
    given["entry"] = entry
    if "given" not in given:
        return
    words = given["given"] = values.name(given["given"])
    commands = _commands_meant(scope.context.state.offers.get(entry), given)
    if "whom" in given or A_NAME not in needs_of(commands):
        return
    blanks, found = blanks_of(commands), None
    if takes_words(commands):
        found = name_and_rest(scope.context.state, words, has_a_rest=SOME_WORDS in blanks)
    if found or A_NAME in blanks or not takes_words(commands):
        name, rest = found or (words, "")
        given.update(whom=scope.find(name), given=rest or None)


def _commands_meant(made: Offers | None, given: Given) -> list[Proposal]:
    offers, numbers = still_open(made) if made else {}, given.get("numbers")
    meant = (o for n, o in offers.items() if (n in numbers if numbers else o.is_sure))
    return [command for offer in meant for command in offer.commands]


def _latest_offers(given: Given, scope: Scope) -> int:
    """For a player, the latest that wait on their PC. For anyone else, those of their own latest
    entry that made some, even if they have lapsed."""
    decider, player = scope.journal, scope.context.player
    if player:
        offers = scope.context.state.offers.items()
        waiting = (
            n for n, some in offers if any(o.who == player for o in still_open(some).values())
        )
        return max(waiting, default=0)
    if decider.is_from_a_file:
        # In release 1.1 a correction made no offers, nor was any `is_aside`, and a file must go on
        # meaning what it meant.
        played = _own_latest(decider, every_kind=False)
        commands = _commands_meant(decider.story.state.offers.get(played), given)
        has_words = given.keys() & {"given", "whom"}
        if commands and (needs_of(commands) if has_words else not blanks_of(commands)):
            return played
    return _own_latest(decider, every_kind=True)


def _own_latest(decider: Decider, *, every_kind: bool) -> int:
    history, made = decider.story.history, decider.story.state.offers.items()
    own = [slot for slot, some in made if some.author == decider.author]
    played = (n for n in own if every_kind or _was_played_with_offers(history.entry(n)))
    latest = max(played, default=0)
    for entry in reversed(history.latest(_OFFERS_REMEMBERED)):
        if entry.number > latest and entry.header.author == decider.author:
            marker, events = sections(entry.events)[0]
            slot = slot_of(marker, entry.number)
            stands = entry.number in (version.put_by for version in history.versions(slot))
            is_wanted = every_kind or _was_played_with_offers(entry)
            if stands and is_wanted and _has_offers(events):
                return slot
    return latest


def _was_played_with_offers(entry: Entry) -> bool:
    marker, events = sections(entry.events)[0]
    offers = (offer for event in events if type(event) is OffersMade for offer in event.offers)
    return not marker and not all(offer.is_aside for offer in offers)


def _has_offers(events: Sequence[Event]) -> bool:
    return any(type(event) is OffersMade and event.opened() for event in events)


TAKE = Verb(
    Take,
    "take 1",
    more="""It is your latest entry that made some, unless you say. Where an offer has WHO or TEXT
    in it, give that after the number. Other words are the reason for a Debt.
    `offers` lists what is open.""",
    bind=_find_offers,
    numbers=Arg("N...", _read_numbers, many=True),
    given=Arg("WHO|TEXT", rest=True),
    entry=Opt(
        "--entry",
        "Take the offers of this entry, and not of the latest.",
        "E",
        values.entry,
        has_default=True,
    ),
    offer=Opt("--id", "Refuse unless it has this id, from `offers --json`.", "ID", is_id=True),
    whom=person_option("--who", "The name that the offer needs."),
    scar=scar_option("If its harm is lethal, mark this scar instead."),
    die=Opt("--die", "If its harm is lethal, the PC dies."),
    scatter=Opt("--scatter", "If its harm fills the track, the PC scatters."),
    unlogged=Opt("--unlogged", "If it cashes in a Debt that was never logged, log that first."),
)
