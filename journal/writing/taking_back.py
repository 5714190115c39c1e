"""A player's `undo`: it strikes their own latest entry, while that is still only theirs."""

from collections.abc import Sequence
from itertools import islice

from journal.domain.ids import id_of
from journal.domain.marks import PERSON, THING
from journal.domain.state import Character
from journal.errors import NotAllowedError, RefusedError
from journal.history.decider import Draft
from journal.history.markers import EntryStruck
from journal.history.story import Story
from journal.history.undoing import Undo
from journal.rules.cast.joining import Joined
from journal.rules.playbooks.advances import AdvanceTaken
from journal.rules.sheet.circles import AdvanceEarned
from journal.rules.story.stars import MomentStarred

_ASK = "Ask the MC, who can correct any entry."


def take_back(story: Story, pc: Character, undo: Undo) -> Draft:
    if undo.to is not None:
        raise NotAllowedError("Only the MC can use --to.", "Leave it out, to take back your own.")
    slots = list(islice(story.own_entries(pc.id), undo.count))
    if len(slots) < undo.count:
        raise RefusedError(
            f"You have logged {'too little' if slots else 'nothing'} this session to take back.",
            _ASK,
        )
    if undo.entry not in (None, slots[0]):
        raise RefusedError("That is no longer your latest entry, so nothing was taken back.", _ASK)
    for slot in slots:
        if story.history.standing(slot).decided_by != slot:
            raise RefusedError("The MC has corrected that entry, so it is theirs to undo.", _ASK)
        if _is_built_on(story, slot, slots):
            raise RefusedError("Someone has acted on that entry since.", _ASK)
    return Draft([(EntryStruck(entry=slot, why=""), ()) for slot in slots])


def _is_built_on(story: Story, slot: int, going: Sequence[int]) -> bool:
    """As a Debt is once it is cashed in, or a roll once it is helped. No secret entry counts."""
    history, told = story.history, story.told
    own = told.known(slot, history.events(slot))
    things = {key for event in own for key in event.ids(THING)}
    newcomers = {event.id for event in own if isinstance(event, Joined)}
    earners = {event.who for event in own if isinstance(event, AdvanceEarned)}
    later = (one for one in told.live(history.position(slot) + 1) if one.slot not in going)
    return any(
        not things.isdisjoint(event.ids(THING))
        or not newcomers.isdisjoint(event.ids(PERSON))
        or (event.rests_on() == id_of(slot) and not isinstance(event, MomentStarred))
        or (isinstance(event, AdvanceTaken) and event.who in earners)
        for version in later
        for event in version.events
    )
