"""What a command that appended an entry has to say for itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from journal._history.entry import Entry
from journal._history.history import Changes
from journal._history.markers import EntryRedone, EntryStruck, EntryUndone, Marker, sections
from journal._history.review import Finding, review
from journal._history.story import Story
from journal._rules.event import Event, Teller
from journal._rules.state import State
from journal._telling import as_json, shown_of, tell_entry, teller
from journal._veil import Veil


@dataclass(frozen=True)
class Receipt:
    """What one command logged. Secrets are left out, unless the command said `--mc`."""

    entry: int
    lines: list[str]
    """What happened, in words: the main thing first, then what followed."""
    events: list[dict[str, Any]]
    notices: list[str]
    """Reminders, and any choice now due, with the command that logs it."""
    choices: dict[str, str]
    """The answers to a choice now due, each with the command that logs it."""
    review: list[dict[str, Any]] | None
    """For a correction, the later entries that would now go otherwise."""
    _states: tuple[State, State] | None = field(default=None, repr=False, compare=False)

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        data = {"entry": self.entry, "events": self.events, "notices": self.notices}
        return data if self.review is None else data | {"review": self.review}


def write_receipt(
    story: Story, entry: Entry, changes: Changes, before: State, notices: Sequence[str], *, mc: bool
) -> Receipt:
    """Call this just after the entry joins the story. `before` is the state that it met."""
    history, state = story.history, story.state
    reaches_back = changes.keys() - {entry.number} or isinstance(entry.events[0], Marker)
    veil = Veil(story, mc=mc, audit=isinstance(entry.events[0], EntryUndone | EntryStruck))
    say = teller(state, *changes.values()) if reaches_back else Teller(state)
    parts = sections(entry.events)
    secret = bool(parts[0][1]) and veil.hides(parts[0][1][0])
    notices = [] if secret else list(notices)
    choices: dict[str, str] = {}
    for marker, events in parts:
        # Reminders speak of the present, so they suit only what is at the end of the story.
        if marker is None or _is_current(story, marker, entry):
            for event in shown_of(events, veil, say):
                notices += event.notices(say)
                choices |= event.choices(say)
    findings = None
    if isinstance(entry.events[0], EntryUndone | EntryRedone):
        findings = []
    elif reaches_back:
        findings = list(_findings(review(story, changes), veil, say))
    lines = tell_entry(entry.events, history, veil, say, changes)
    if secret and not reaches_back:
        lines[0] = "Logged in secret"
    return Receipt(
        entry.number,
        lines,
        [as_json(event, say) for event in shown_of(entry.events, veil, say)],
        [notice for notice in dict.fromkeys(notices) if not veil.mentions(notice)],
        {answer: line for answer, line in choices.items() if not veil.mentions(line)},
        findings if findings or parts[0][0] else None,
        (_for_sheets(before, veil), _for_sheets(state.copy(), veil)) if reaches_back else None,
    )


def _for_sheets(state: State, veil: Veil) -> State:
    return veil.state(state, about=state.characters)


def _is_current(story: Story, marker: Marker, entry: Entry) -> bool:
    helped_just_now = not isinstance(entry.events[0], Marker)
    return helped_just_now or (
        marker.entry == story.state.entry != entry.number
        and (not story.history.is_inserted(entry.number))
    )


def _findings(findings: Iterator[Finding], veil: Veil, say: Teller) -> Iterator[dict[str, Any]]:
    def told(events: Sequence[Event]) -> str:
        return "; ".join(event.tell(say) for event in veil.remains(events))

    for finding in findings:
        if veil.hides(finding.played[0]):
            continue
        subject, lost, gained = told(finding.played[:1]), told(finding.lost), told(finding.gained)
        if finding.unreadable:
            message = f"{subject}. Its command cannot be read, so it was not checked."
        elif finding.refusal:
            message = f"{subject}. It would now be refused: {veil.text(finding.refusal.message)}"
        elif lost and gained:
            message = f"{lost}. It would now be: {gained}."
        elif lost or gained:
            change = "no longer follow" if lost else "now follow too"
            message = f"{subject}. This would {change}: {lost or gained}."
        else:
            continue
        aim = "take it back" if finding.remedy.startswith("strike") else "re-decide it"
        message += f" To {aim}: {finding.remedy}"
        yield {"entry": finding.slot, "message": message, "command": finding.remedy}
