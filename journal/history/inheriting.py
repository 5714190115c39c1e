"""What an amendment keeps of the entry that it replaces, so that it need not be typed again."""

from collections.abc import Sequence

from journal.domain.command import Command
from journal.domain.event import Event, KeptSecret
from journal.domain.several import commands_stored
from journal.history.decider import Decider
from journal.history.slot import EntryVersion
from journal.rules.rolls.events import ResultGranted, Rolled, roll_in
from journal.rules.rolls.rolling import Rolling
from journal.rules.story.sessions import CampaignStarted, Init, Session, SessionStarted


def with_what_lasts(decider: Decider, command: Command, old: EntryVersion) -> Command:
    if not command.lasting:
        return command
    for before in commands_stored(decider.story.history.command_of(old), decider.catalog):
        if type(before) is type(command):
            return command.but(**{field: getattr(before, field) for field in command.lasting})
    return command


def counterparts(commands: list[Command], old: list[Sequence[Event]]) -> list[Sequence[Event]]:
    """The part of an entry that each command replaces. A roll replaces the same PC's."""
    rolls = [(roll.who, part) for part in old if (roll := roll_in(part))]
    found = []
    for place, command in enumerate(commands):
        who = getattr(command, command.actor) if isinstance(command, Rolling) else None
        theirs = [at for at, (pc, _) in enumerate(rolls) if pc == who]
        own = rolls.pop(theirs[0])[1] if theirs else None
        found.append(own or (old[place] if place < len(old) else ()))
    return found


def inheriting(command: Command, replaced: Sequence[Event]) -> Command:
    """Keep what an amendment need not repeat. Fixing a typo must not reveal a secret."""
    first = replaced[0] if replaced else None
    started = [e for e in replaced if isinstance(e, SessionStarted)]
    was_secret = (first and first.secret_id()) or KeptSecret in map(type, replaced)
    if was_secret and command.can_be_secret:
        command = command.but(secret=True)
    match command:
        case Rolling() if isinstance(first, Rolled) and not command.reports():
            if ResultGranted in map(type, replaced):  # it is for the move to grant it again
                return command
            if first.dice:
                return command.but(dice=first.dice)
            if first.total is None:
                return command.but(result=first.outcome)
            return command.but(total=first.unaided_total)
        case Init(edition=None) if isinstance(first, CampaignStarted):
            return command.but(edition=first.edition)
        case Session(action="start") if started:
            number = started[0].number if command.number is None else command.number
            return command.but(date=command.date or started[0].date, number=number)
    return command
