"""`strike`, `amend` and `insert`: changing what was logged. Each appends an entry of its own."""

from typing import Any

from journal.domain.command import ChoiceDueError, Command, Text, prepared
from journal.domain.event import Event, Introduction
from journal.domain.folding import fold, parts
from journal.domain.follow_up import FollowUp, Proposal, reminder
from journal.domain.ids import entry_of
from journal.domain.marks import EntryNumber
from journal.domain.remarks import ReasonGiven
from journal.domain.several import Several, commands_in
from journal.domain.terms import Scar
from journal.errors import RefusedError, UsageError
from journal.history import markers
from journal.history.decider import Correction, Decider, Draft
from journal.history.guards import keep_the_cast, keep_the_edition, keep_the_numbers
from journal.history.history import History
from journal.history.inheriting import counterparts, inheriting, with_what_lasts
from journal.history.slot import EntryVersion
from journal.rules.offers.taking import OffersMade, OffersTaken, still_open
from journal.rules.rolls.rolling import Face
from journal.rules.story.sessions import SessionNumber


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
        keep_the_cast(decider, dict.fromkeys(slots, ()))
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
                given = [with_what_lasts(decider, command, old) for command in given]
                replaced = counterparts(given, parts(old.events))
                command = prepared(self._adjusted(list(map(inheriting, given, replaced))), context)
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
            keep_the_edition(old.events[0], events[0])
        keep_the_cast(decider, {old.slot: events})
        keep_the_numbers(decider, context, events, old.slot, after=True)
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
        keep_the_numbers(decider, context, draft.events(), self.entry, after=self.after)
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
    if command := decider.catalog.load_command(decider.story.history.command_of(version)):
        return command
    raise RefusedError(
        f"The command of entry {version.slot} cannot be read again.",
        f"Type it out: amend {version.slot} COMMAND",
    )


def _would_be_revealed(decider: Decider, old: Event, new: Event) -> bool:
    """Whether an entry that was hidden with no --secret of its own would now be shown."""
    if not isinstance(new, Introduction) or new.secret:
        return False
    return decider.is_secret(old) and not decider.is_secret(new)
