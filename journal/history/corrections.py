"""The verbs that take back or change what was logged. Each appends an entry of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from journal.domain.command import Amount, ChoiceDueError, Command, Context, Text, prepared
from journal.domain.event import Event, Introduction, KeptSecret, entry_of, fold, parts
from journal.domain.follow_up import FollowUp, Proposal, reminder
from journal.domain.marks import PERSON, EntryNumber
from journal.domain.remarks import ReasonGiven
from journal.domain.several import Several, commands_in
from journal.domain.terms import Scar
from journal.errors import RefusedError, UsageError
from journal.history import markers
from journal.history.decider import Correction, Decider, Draft
from journal.history.history import History
from journal.history.slot import EntryVersion
from journal.rules.cast.joining import Joined
from journal.rules.offers.taking import OffersMade, OffersTaken, still_open
from journal.rules.rolls.rolling import Face, ResultGranted, Rolled, Rolling, roll_in
from journal.rules.story.sessions import (
    CampaignStarted,
    Init,
    Session,
    SessionNumber,
    SessionStarted,
)
from journal.text.wording import counted, either

_FEW = 5  # a higher count may have been meant as an entry's number


class Undo(Correction):
    """Take back the latest entry, or several. Again, it takes back the one before."""

    verb = "undo"
    count: Amount = 1
    to: EntryNumber | None = None  # all that came after this entry, however many
    yes: bool = False  # even if it is someone else's
    entry: EntryNumber | None = None  # only if this is still the latest

    def check(self) -> None:
        if self.to is not None and self.count > 1:
            raise UsageError("A count and --to do not go together.", "Give one of them.")

    def draft(self, decider: Decider) -> Draft:
        history = decider.story.history
        targets = self._targets(history)
        n = len(targets)
        self.require_latest(targets[0])
        authors = {history.entry(number).header.author: number for number in targets}
        authors.pop(decider.author, None)
        if authors and not self.yes:
            raise ChoiceDueError(
                either((f"#{n} was logged by {who}" for who, n in authors.items()), "and") + ".",
                "To take it back anyway, add --yes. For one of your own: strike N",
                self.but(yes=True, entry=targets[0]).proposed("yes", "Yes"),
            )
        draft = Draft([(markers.EntryUndone(entry=number), ()) for number in targets])
        if type(history.entry(history.head).events[0]) is markers.WordsErased and not self.to:
            passed = reminder("An erasure cannot be undone.", f"To bring this back: redo {n}")
            return draft._replace(reminders=[passed])
        if n <= _FEW or self.to:
            return draft
        way_back = f"For entry {n} alone: redo {n}, then strike {n}"
        return draft._replace(reminders=[reminder(f"That was {n} entries.", way_back)])

    def _targets(self, history: History) -> list[int]:
        if self.to is None:
            return _enough(history.to_undo(self.count), self.count, "undo", "`init` stays.")
        targets = history.to_undo_after(self.to)
        if history.is_slot(self.to) and history.version(self.to) is None:
            raise RefusedError(f"Entry {self.to} was itself undone.", "Give one that `log` shows.")
        return _enough(targets, 1, "undo", f"All that came after #{self.to} is taken back.")

    def require_latest(self, latest: int) -> None:
        if self.entry not in (None, latest):
            raise RefusedError(
                f"#{self.entry} is no longer the latest entry, so nothing was taken back.",
                f"To take it out of the story: strike {self.entry}",
            )


class Redo(Correction):
    """Bring back what `undo` took, if nothing has been logged since."""

    verb = "redo"
    count: Amount = 1
    entry: EntryNumber | None = None  # one that brought in a character

    def check(self) -> None:
        if self.entry is not None and self.count > 1:
            raise UsageError("A count and --entry do not go together.", "Give one of them.")

    def _bringing_back(self, history: History, slot: int) -> Draft:
        """Other play can be logged again, but only this entry has the id that later ones name."""
        own = history.entry(slot).events
        if not history.is_slot(slot) or not any(isinstance(event, Joined) for event in own):
            raise RefusedError(f"Entry {slot} brought in no character.", "Log it again: `insert`.")
        if history.events(slot):
            raise RefusedError(f"Entry {slot} stands already.", "See: log --all")
        strikes = (version.put_by for version in history.versions(slot) if not version.events)
        steps: list[markers.Marker] = [
            markers.EntryUndone(entry=n, is_out_of_turn=True) for n in strikes
        ]
        if history.version(slot) is None:
            steps.append(markers.EntryRedone(entry=slot, is_out_of_turn=True))
        return Draft([(step, ()) for step in steps])

    def draft(self, decider: Decider) -> Draft:
        if self.entry is not None:
            return self._bringing_back(decider.story.history, self.entry)
        hint = "Redo follows an undo, with nothing logged between."
        targets = _enough(decider.story.history.to_redo(self.count), self.count, "redo", hint)
        return Draft([(markers.EntryRedone(entry=number), ()) for number in targets])


def _enough(targets: list[int], count: int, verb: str, hint: str) -> list[int]:
    if not targets:
        raise RefusedError(f"There is nothing to {verb}.", f"{hint} See: log --all")
    if len(targets) < count:
        raise RefusedError(
            f"Only {counted(len(targets), 'entry', 'entries')} can be {verb}ne.",
            f"Try: {verb} {len(targets)}",
        )
    return targets


def _require_unchanged(history: History, entry: int, as_of: int | None) -> None:
    if as_of is not None and history.standing(entry).put_by != as_of:
        raise RefusedError(
            f"#{entry} has changed since it was shown, so nothing was logged.", "Look at it again."
        )


class Strike(Correction):
    """Take an entry, or a range, out of the story. Later entries stand as played."""

    verb = "strike"
    entries: tuple[EntryNumber, EntryNumber]  # the first and the last
    why: Text = ""
    as_of: EntryNumber | None = None  # only if this entry gave the first its present version

    def draft(self, decider: Decider) -> Draft:
        history = decider.story.history
        first, last = map(history.number, self.entries)
        _require_unchanged(history, first, self.as_of)
        if first == last:
            slots = [history.standing(first).slot]
        else:
            start, stop = history.span(first)[0], history.span(last)[1]
            if start > stop or (start == stop and history.is_slot(first) and history.is_slot(last)):
                raise RefusedError(
                    f"#{first} comes after #{last} in the story.", f"Try: strike {last}-{first}"
                )
            slots = [version.slot for version in history.live(start, stop)]
        if not slots:
            raise RefusedError("Nothing in that range is left to strike.", "See: log --all")
        if 1 in slots:
            raise RefusedError(
                "Entry 1 starts the campaign, and stays.",
                "Strike from 2. To change the title: amend 1 init TITLE",
            )
        _keep_the_cast(decider, dict.fromkeys(slots, ()))
        return decider.with_aid(
            Draft([(markers.EntryStruck(entry=n, why=self.why), ()) for n in slots])
        )


class Amend(Correction):
    """Replace an entry, in its place and with its dice. Later entries stand as played."""

    verb, can_be_secret = "amend", True
    entry: EntryNumber
    command: Proposal | None = None  # with none, the entry's own is decided again
    why: Text = ""
    dice: tuple[Face, Face] | None = None
    scar: Scar | None = None
    number: SessionNumber | None = None
    as_of: EntryNumber | None = None  # only if this entry gave it its present version

    def draft(self, decider: Decider) -> Draft:
        _require_unchanged(decider.story.history, self.entry, self.as_of)
        old = decider.story.history.standing(self.entry)
        if self.secret and old.slot in map(entry_of, decider.story.state.revealed):
            raise RefusedError(
                f"The secret of #{old.slot} has been revealed.",
                "To hide it again, strike the entry that revealed it. See: log --kind reveal",
            )
        context = decider.context_at(self.entry)
        marker = markers.EntryAmended(entry=old.slot, why=self.why)
        try:
            if self.command:
                given = commands_in(_of_play(decider, self.command), decider.catalog)
                given = [_with_what_lasts(decider, command, old) for command in given]
                replaced = _counterparts(given, parts(old.events))
                command = prepared(self._adjusted(list(map(_inheriting, given, replaced))), context)
            else:
                command = self._adjusted(commands_in(_stored(decider, old), decider.catalog))
            draft = decider.play(command, context, marker)
        except ChoiceDueError as due:
            if not self.command:
                due.hint += (
                    f" As in: amend {old.slot} --scar SCAR, or amend {old.slot} harm ... --die"
                )
            raise due.inside(lambda answer: self.but(command=answer)) from None
        if _would_be_revealed(decider, old.events[0], draft.sections[0][1][0]):
            stays = FollowUp(advice=f"It stays secret until: reveal {old.slot}", is_public=True)
            first, *others = commands_in(command, decider.catalog)
            draft = decider.play(Several.of([first.but(secret=True), *others]), context, marker)
            draft = draft._replace(reminders=[stays])
        [(_, events)] = draft.sections
        if old.slot == 1:
            _keep_the_edition(old.events[0], events[0])
        _keep_the_cast(decider, {old.slot: events})
        _keep_the_numbers(decider, context, events, old.slot, after=True)
        return _with_its_offers(decider, draft, old)

    def _adjusted(self, commands: list[Command]) -> Command:
        # Each option, with the fields that it puts out of use.
        replaces: dict[str, dict[str, Any]] = {
            "dice": {"total": None, "result": None, "called": None},
            "scar": {"die": False},
            "secret": {},
            "number": {},
        }
        for field, cleared in replaces.items():
            if (value := getattr(self, field)) is not None and value is not False:
                verb, wanted = commands[0].verb, {field, *cleared}
                fits = [n for n, one in enumerate(commands) if wanted <= vars(one).keys()]
                fits = [n for n in fits if field != "secret" or commands[n].can_be_secret]
                if not fits:
                    raise UsageError(f"`{verb}` has no option --{field}.", f"See: help {verb}")
                if len(fits) > 1 and field != "secret":
                    raise UsageError(
                        f"--{field} fits more than one part of #{self.entry}.",
                        f"Type it all out: amend {self.entry} COMMAND",
                    )
                for place in fits:
                    commands[place] = commands[place].but(**cleared, **{field: value})
        return Several.of(commands)


class Insert(Correction):
    """Put a forgotten entry in, just before entry N. Later entries stand as played."""

    verb = "insert"
    entry: EntryNumber
    command: Proposal
    after: bool = False
    why: Text = ""

    def draft(self, decider: Decider) -> Draft:
        if self.entry == 1 and not self.after:
            raise RefusedError("Nothing comes before `init`.", "Insert before entry 2 or later.")
        context = decider.context_at(self.entry, after=self.after)._replace(entry=decider.number)
        try:
            command = prepared(_of_play(decider, self.command), context)
            marker, offering = self._marker(decider.story.history), decider.is_tonight(context)
            draft = decider.play(command, context, marker, offering=offering)
        except ChoiceDueError as due:
            raise due.inside(lambda answer: self.but(command=answer)) from None
        _keep_the_numbers(decider, context, draft.events(), self.entry, after=self.after)
        if self.why and not marker:
            draft = draft._replace(sections=[(None, (*draft.events(), ReasonGiven(text=self.why)))])
        return decider.with_aid(draft)

    def _marker(self, history: History) -> markers.Marker | None:
        """What comes after the story's last entry is no correction, and needs none."""
        if not self.after:
            return markers.EntryInserted(entry=self.entry, why=self.why)
        position = history.position(self.entry) + 1
        for following in history.slots(position, position + 1):
            return markers.EntryInserted(entry=following, after=self.entry, why=self.why)
        return None


def _with_its_offers(decider: Decider, amended: Draft, old: EntryVersion) -> Draft:
    """An entry of tonight makes its offers anew. If one was taken, they must come out the same."""
    plain, made = decider.with_aid(amended), decider.story.state.offers.get(old.slot)
    context, marker = decider.context_at(old.slot), amended.sections[0][0]
    if not (amended.command and (made or decider.is_tonight(context))):
        return plain
    offering = decider.play(amended.command, context, marker, offering=True)
    offering = decider.with_aid(offering._replace(reminders=amended.reminders))
    events, after = offering.sections[0][1], context.state.copy()
    fold(after, old.slot, events)
    anew = after.offers.get(old.slot)
    if anew and made and anew.offers == made.offers:
        return offering
    is_free = OffersMade in map(type, events) and not _has_a_taken_offer(
        decider.story.history, old.slot
    )
    draft, lapsed = offering if is_free else plain, []
    if anew and not is_free:
        way = f"For new ones, strike what took that one, then: amend {old.slot}"
        lapsed = [reminder("Its offers have lapsed, as one was taken.", way)]
    elif not anew and made and still_open(made):
        lapsed = [reminder("Its offers have lapsed.")]
    return draft._replace(reminders=[*draft.reminders, *lapsed])


def _has_a_taken_offer(history: History, slot: int) -> bool:
    later = (event for version in history.live(history.position(slot)) for event in version.events)
    return any(type(event) is OffersTaken and event.entry == slot for event in later)


def _of_play(decider: Decider, proposal: Proposal) -> Command:
    if isinstance(command := decider.catalog.load(proposal), Correction):
        raise UsageError(f"`{command.verb}` cannot stand inside a correction.", "Give one of play.")
    return command


def _stored(decider: Decider, version: EntryVersion) -> Command:
    header = decider.story.history.entry(version.decided_by).header
    if command := decider.catalog.load_command(header.command):
        return command
    raise RefusedError(
        f"The command of entry {version.slot} cannot be read again.",
        f"Type it out: amend {version.slot} COMMAND",
    )


def _with_what_lasts(decider: Decider, command: Command, old: EntryVersion) -> Command:
    header = decider.story.history.entry(old.decided_by).header
    stored = decider.catalog.load_command(header.command) if command.lasting else None
    for before in commands_in(stored, decider.catalog) if stored else ():
        if type(before) is type(command):
            return command.but(**{field: getattr(before, field) for field in command.lasting})
    return command


def _counterparts(commands: list[Command], old: list[Sequence[Event]]) -> list[Sequence[Event]]:
    """The part of an entry that each command replaces. A roll replaces the same PC's."""
    rolls = [(roll.who, part) for part in old if (roll := roll_in(part))]
    found = []
    for place, command in enumerate(commands):
        who = getattr(command, command.actor) if isinstance(command, Rolling) else None
        theirs = [at for at, (pc, _) in enumerate(rolls) if pc == who]
        own = rolls.pop(theirs[0])[1] if theirs else None
        found.append(own or (old[place] if place < len(old) else ()))
    return found


def _inheriting(command: Command, replaced: Sequence[Event]) -> Command:
    """Keep what an amendment need not repeat. Fixing a typo must not reveal a secret."""
    first = replaced[0] if replaced else None
    started = [e for e in replaced if isinstance(e, SessionStarted)]
    was_secret = getattr(first, "secret", False) or KeptSecret in map(type, replaced)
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


def _would_be_revealed(decider: Decider, old: Event, new: Event) -> bool:
    """Whether an entry that was hidden with no --secret of its own would now be shown."""
    if not isinstance(new, Introduction) or new.secret:
        return False
    return decider.is_secret(old) and not decider.is_secret(new)


def _keep_the_edition(old: Event, new: Event) -> None:
    if not isinstance(new, CampaignStarted) or new.edition != vars(old)["edition"]:
        raise RefusedError(
            "Entry 1 stays an `init` of the same edition.",
            "To change the title: amend 1 init TITLE. Another edition needs a new journal.",
        )


def _keep_the_numbers(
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


def _keep_the_cast(decider: Decider, changes: Mapping[int, Sequence[Event]]) -> None:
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
    for name, entries in naming.items():
        more = [f"{len(entries) - 5} more"] if len(entries) > 5 else []
        raise RefusedError(
            f"That would remove {name}, who is named in {either(entries[:5] + more, 'and')}.",
            "Strike or amend those first. Or use `rename`, `merge` or `retire`.",
        )
