"""The verbs that take back or change what was logged. Each appends an entry of its own."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from journal.domain.command import ChoiceDueError, Command, Discreet, Secret, Why
from journal.domain.event import Event, Introduction
from journal.domain.marks import PERSON
from journal.domain.terms import Scar, read_scar
from journal.errors import RefusedError, UsageError, counted, either
from journal.history.decider import Correction, Decider, Draft
from journal.history.history import EntryVersion, History
from journal.history.markers import (
    EntryAmended,
    EntryInserted,
    EntryRedone,
    EntryStruck,
    EntryUndone,
)
from journal.language.syntax import COMMAND, Arg, Opt
from journal.rules.cast.joining import Joined
from journal.rules.story.sessions import CampaignStarted
from journal.text import values

Count = Annotated[int, Arg("COUNT", values.amount)]
Target = Annotated[values.EntryRef, Arg("N", values.entry)]


class Undo(Correction):
    """Take back the latest entry, or several. Again, it takes back the one before."""

    verb, example = "undo", "undo"
    count: Count = 1
    yes: Annotated[bool, Opt("--yes", "Do not ask if the entry is someone else's.")] = False

    def draft(self, decider: Decider) -> Draft:
        history = decider.story.history
        standing = history.done[1:] if history.is_whole else history.done
        targets = _top(history, standing, self.count, "undo", "`init` stays.")
        authors = {history.entry(number).header.author: number for number in targets}
        authors.pop(decider.author, None)
        if authors and not (self.yes or decider.line.answers):
            raise ChoiceDueError(
                either((f"#{n} was logged by {who}" for who, n in authors.items()), "and") + ".",
                "To take it back anyway, add --yes. For one of your own: strike N",
                {"yes": {"yes": True}},
            )
        n = self.count  # which may have been meant as an entry's number
        many = [f"That was {n} entries. For entry {n} alone: redo {n}, then strike {n}"] * (n > 5)
        return Draft([(EntryUndone(entry=number), ()) for number in targets], notices=many)


class Redo(Correction):
    """Bring back what `undo` took, if nothing has been logged since."""

    verb, example = "redo", "redo"
    count: Count = 1

    def draft(self, decider: Decider) -> Draft:
        history = decider.story.history
        hint = "Redo follows an undo, with nothing logged between."
        targets = _top(history, history.undone, self.count, "redo", hint)
        return Draft([(EntryRedone(entry=number), ()) for number in targets])


def _top(history: History, stack: list[int], count: int, verb: str, hint: str) -> list[int]:
    if len(stack) < count:
        history.require_whole()
        if not stack:
            raise RefusedError(f"There is nothing to {verb}.", f"{hint} See: log --all")
        raise RefusedError(
            f"Only {counted(len(stack), 'entry', 'entries')} can be {verb}ne.",
            f"Try: {verb} {len(stack)}",
        )
    return stack[: -count - 1 : -1]


class Strike(Correction):
    """Take an entry, or a range, out of the story. Later entries stand as played."""

    verb, example = "strike", 'strike 12 --why "that was out of character"'
    entries: Annotated[tuple[values.EntryRef, values.EntryRef], Arg("N|N-M", values.entries)]
    why: Why = ""

    def draft(self, decider: Decider) -> Draft:
        history = decider.story.history
        first, last = map(history.number, self.entries)
        if first == last:
            slots = [_live(history, first).slot]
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
        return decider.with_aid(Draft([(EntryStruck(entry=n, why=self.why), ()) for n in slots]))


class _Nesting(Correction):
    def check(self) -> None:
        inner = vars(self)["command"]
        if inner is not None and not isinstance(inner, Command):
            raise UsageError(
                f"`{inner.verb}` cannot stand inside {self.verb}.",
                f"Give a command of play, as in: {self.example}",
            )


class Amend(_Nesting):
    """Replace an entry, in its place and with its dice. Later entries stand as played.

    With no COMMAND, the entry's own is decided again on the story as it now is. --dice, --scar
    and --secret change just that much of it.
    """

    verb, example = "amend", "amend 12 harm Bo 2 shot"
    entry: Target
    command: Annotated[Any, Arg(COMMAND)] = None
    why: Why = ""
    dice: Annotated[
        tuple[int, int] | None, Opt("--dice", "Other faces for a roll.", "DICE", values.dice)
    ] = None
    scar: Annotated[Scar | None, Opt("--scar", "Turn a hit into this scar.", "SCAR", read_scar)] = (
        None
    )
    secret: Secret = False

    def _adjusted(self, command: Command) -> Command:
        # Each option, with the fields that it puts out of use.
        replaces: dict[str, dict[str, Any]] = {
            "dice": {"total": None, "result": None, "called": None},
            "scar": {"die": False},
            "secret": {},
        }
        for field, cleared in replaces.items():
            if value := getattr(self, field):
                if not {field, *cleared} <= command.fields().keys():
                    raise UsageError(
                        f"`{command.verb}` has no option --{field}.", f"See: help {command.verb}"
                    )
                command = command.but(**cleared, **{field: value})
        return command

    def draft(self, decider: Decider) -> Draft:
        history = decider.story.history
        old = _live(history, history.number(self.entry))
        header, slot = history.entry(old.decided_by).header, old.slot
        command = (
            self.command.inherit(old.events)
            if self.command
            else decider.catalog.load_command(header.command)
        )
        if command is None:
            raise RefusedError(
                f"The command of entry {slot} cannot be read again.",
                f"Type it out: amend {slot} COMMAND",
            )
        context = decider.context(decider.story.state_at(history.position(slot)), slot)
        command = self._adjusted(command)
        try:
            resolved = command.resolve(context) if self.command else command
            marker = EntryAmended(entry=slot, why=self.why)
            draft = decider.play(resolved, context, marker)
            if _would_come_out(decider, old.events[0], draft.sections[0][1][0]):
                draft = decider.play(resolved.but(secret=True), context, marker)
                draft = draft._replace(notices=[Discreet(f"It stays secret until: reveal {slot}")])
        except ChoiceDueError as choice:
            if not self.command:
                choice.hint += f" As in: amend {slot} --scar SCAR, or amend {slot} harm ... --die"
            raise
        [(_, events)] = draft.sections
        if slot == 1:
            _keep_the_edition(old.events[0], events[0])
        _keep_the_cast(decider, {slot: events})
        return decider.with_aid(draft)


class Insert(_Nesting):
    """Put a forgotten entry in, just before entry N. Later entries stand as played."""

    verb, example = "insert", "insert 12 mark Ada night"
    entry: Target
    command: Annotated[Any, Arg(COMMAND)]
    why: Why = ""

    def draft(self, decider: Decider) -> Draft:
        history = decider.story.history
        before = _live(history, history.number(self.entry)).slot
        if before == 1:
            raise RefusedError("Nothing comes before `init`.", "Insert before entry 2 or later.")
        context = decider.context(decider.story.state_at(history.position(before)), decider.number)
        marker = EntryInserted(entry=before, why=self.why)
        return decider.with_aid(decider.play(self.command.resolve(context), context, marker))


def _would_come_out(decider: Decider, old: Event, new: Event) -> bool:
    """Whether an entry that was hidden with no --secret of its own would now be shown."""
    if not isinstance(new, Introduction) or new.secret:
        return False
    return decider.is_secret(old) and not decider.is_secret(new)


def _live(history: History, number: int) -> EntryVersion:
    if not history.is_slot(number):
        if history.is_inserted(number):
            history.require_whole()
        target = vars(history.entry(number).events[0]).get("entry", "N")
        raise RefusedError(
            f"Entry {number} is itself a correction.",
            f"`undo` takes corrections back. Or correct the entry that it is about, #{target}.",
        )
    version = history.version(number)
    if version is None:
        raise RefusedError(
            f"Entry {number} was undone.", "`redo` brings back the latest undo; or log it again."
        )
    if not version.events:
        raise RefusedError(
            f"Entry {number} is already struck, by #{version.put_by}.",
            "`undo` takes back the latest strike; or log it again with `insert`.",
        )
    return version


def _keep_the_edition(old: Event, new: Event) -> None:
    if not isinstance(new, CampaignStarted) or new.edition != vars(old)["edition"]:
        raise RefusedError(
            "Entry 1 stays an `init` of the same edition.",
            "To change the title: amend 1 init TITLE. Another edition needs a new journal.",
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
            for who in {
                who for event in version.events for who in event.ids(PERSON)
            } & leaving.keys():
                naming.setdefault(leaving[who], []).append(f"#{version.slot}")
    for name, entries in naming.items():
        more = [f"{len(entries) - 5} more"] if len(entries) > 5 else []
        raise RefusedError(
            f"That would remove {name}, who is named in {either(entries[:5] + more, 'and')}.",
            "Strike or amend those first. Or use `rename`, `merge` or `retire`.",
        )
