"""`undo` and `redo`: stepping back through the entries, and forward again."""

from journal.domain.command import Amount, ChoiceDueError
from journal.domain.follow_up import reminder
from journal.domain.marks import EntryNumber
from journal.errors import RefusedError, UsageError
from journal.history import markers
from journal.history.decider import Correction, Decider, Draft
from journal.history.history import History
from journal.rules.cast.joining import Joined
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
        done = {"undo": "undone", "redo": "redone"}[verb]
        raise RefusedError(
            f"Only {counted(len(targets), 'entry', 'entries')} can be {done}.",
            f"Try: {verb} {len(targets)}",
        )
    return targets
