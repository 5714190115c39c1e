"""How a playbook's moves, advances and offers are typed."""

from collections.abc import Sequence

from journal.domain.event import Event
from journal.domain.follow_up import WHO as A_NAME
from journal.errors import RefusedError
from journal.history.decider import Decider
from journal.history.entry import Entry
from journal.history.markers import sections, slot_of
from journal.language.lexicon import Known, Scope
from journal.language.syntax import Arg, Given, Opt, Verb
from journal.language.verbs.common import ACTOR, TEXT, person_option, scar_option
from journal.rules.offers.taking import OffersMade, Take, still_open
from journal.rules.playbooks.advances import CHOICES, Advance
from journal.rules.playbooks.moves import Learn, Use
from journal.text import values

_MOVE = Arg("MOVE", values.name, names=Known.ANY_MOVE)
_OFFERS_REMEMBERED = 24  # entries

LEARN = Verb(
    Learn,
    "learn Ada Alpha Dog",
    who=ACTOR,
    what=_MOVE,
    forget=Opt("--forget", "Take it off the sheet."),
)
USE = Verb(
    Use,
    "use Ada wolf form",
    who=ACTOR,
    what=_MOVE,
    text=TEXT,
    on=person_option("--on", "The other party."),
)


ADVANCE = Verb(
    Advance,
    "advance Bo +1 mind",
    more="""KIND is one of: stat STAT, rating CIRCLE, status CIRCLE, scar SCAR, move NAME,
    basic-moves cool,figure, circle CIRCLE, playbook PLAYBOOK, retire, other TEXT.""",
    who=ACTOR,
    choice=Arg("KIND", values.choice("a kind of advance", *CHOICES, also={"faction": "circle"})),
    text=TEXT,
    corruption=Opt("--corruption", "Take a corruption advance."),
)


def _read_numbers(word: str) -> tuple[int, ...]:
    return tuple(map(values.amount, values.items(word) or [word]))


def _find_offers(given: Given, scope: Scope) -> None:
    context = scope.context
    if not (entry := given.get("entry") or _latest_offers(scope)):
        raise RefusedError("You have no offers to take.", "`offers` lists everyone's.")
    given["entry"] = entry
    if "given" in given:
        given["given"], made = values.name(given["given"]), context.state.offers.get(entry)
        offers = still_open(made).items() if made else ()
        commands = (c for n, o in offers if n in given.get("numbers", ()) for c in o.commands)
        if any(A_NAME in command.needs.values() for command in commands):
            given["whom"] = scope.find(given.pop("given"))


def _latest_offers(scope: Scope) -> int:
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
        # Corrections once made no offers, and a file must go on meaning what it meant then.
        played = _own_latest(decider, corrections_too=False)
        if (made := decider.story.state.offers.get(played)) and still_open(made):
            return played
    return _own_latest(decider, corrections_too=True)


def _own_latest(decider: Decider, *, corrections_too: bool) -> int:
    history, made = decider.story.history, decider.story.state.offers.items()
    own = [slot for slot, some in made if some.author == decider.author]
    played = (n for n in own if corrections_too or _was_played_with_offers(history.entry(n)))
    latest = max(played, default=0)
    for entry in reversed(history.latest(_OFFERS_REMEMBERED)):
        if entry.number > latest and entry.header.author == decider.author:
            marker, events = sections(entry.events)[0]
            slot = slot_of(marker, entry.number)
            stands = entry.number in (version.put_by for version in history.versions(slot))
            if stands and (corrections_too or not marker) and _has_offers(events):
                return slot
    return latest


def _was_played_with_offers(entry: Entry) -> bool:
    marker, events = sections(entry.events)[0]
    return not marker and OffersMade in map(type, events)


def _has_offers(events: Sequence[Event]) -> bool:
    return any(type(event) is OffersMade and event.opened() for event in events)


TAKE = Verb(
    Take,
    "take 1",
    more="""It is your latest entry that made some, unless you say. Where an offer has WHO or TEXT
    in it, give that after the number. `offers` lists what is open.""",
    bind=_find_offers,
    numbers=Arg("N...", _read_numbers, many=True),
    given=Arg("WHO|TEXT", rest=True),
    entry=Opt("--entry", "Another entry's offers.", "E", values.entry, has_default=True),
    offer=Opt("--id", "Only if it still has this id, from `offers --json`.", "ID", is_id=True),
    whom=person_option("--who", "The name that the offer needs."),
    scar=scar_option("If its harm is lethal."),
    die=Opt("--die", "Likewise."),
    scatter=Opt("--scatter", "Likewise."),
    unlogged=Opt("--unlogged", "If it cashes in a Debt that was never logged."),
)
