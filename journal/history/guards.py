"""What no correction may break: the edition, the sessions' numbers and the cast."""

from collections.abc import Mapping, Sequence

from journal.domain.command import Context
from journal.domain.event import Event
from journal.domain.marks import PERSON
from journal.errors import RefusedError
from journal.history.decider import Decider
from journal.rules.cast.joining import Joined
from journal.rules.story.sessions import CampaignStarted, SessionStarted
from journal.text.wording import either


def keep_the_edition(old: Event, new: Event) -> None:
    if not isinstance(new, CampaignStarted) or new.edition != vars(old)["edition"]:
        raise RefusedError(
            "Entry 1 stays an `init` of the same edition.",
            "To change the title: amend 1 init TITLE. Another edition needs a new journal.",
        )


def keep_the_numbers(
    decider: Decider, context: Context, events: Sequence[Event], slot: int, *, after: bool
) -> None:
    """Refuse a session that would take the number which the table gave to a later one."""
    history = decider.story.history
    for started in (event for event in events if type(event) is SessionStarted):
        number = started.number_after(context.state.session)
        for version in history.live(history.position(slot) + after):
            for later in (event for event in version.events if type(event) is SessionStarted):
                number = later.number_after(number)
                if later.number not in (None, number):
                    raise RefusedError(
                        f"That leaves no room for session {later.number}, at #{version.slot}.",
                        f"Give a lower --number, or first: amend {version.slot} --number {number}",
                    )


def keep_the_cast(decider: Decider, changes: Mapping[int, Sequence[Event]]) -> None:
    """Refuse to remove a character whom an entry that stays still names."""
    history = decider.story.history
    leaving = {e.id: e.name for n in changes for e in history.events(n) if isinstance(e, Joined)}
    for event in (event for events in changes.values() for event in events):
        if isinstance(event, Joined):
            leaving.pop(event.id, None)
    if not leaving:
        return
    naming: dict[str, list[str]] = {}
    for version in history.live(decider.story.earliest(changes)):
        if version.slot not in changes:
            named = {who for event in version.events for who in event.ids(PERSON)}
            for who in named & leaving.keys():
                naming.setdefault(leaving[who], []).append(f"#{version.slot}")
    if naming:
        name, entries = next(iter(naming.items()))
        more = [f"{len(entries) - 5} more"] if len(entries) > 5 else []
        raise RefusedError(
            f"That would remove {name}, who is named in {either(entries[:5] + more, 'and')}.",
            "Strike or amend those first. Or use `rename`, `merge` or `retire`.",
        )
