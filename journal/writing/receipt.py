"""What a command that appended an entry has to say for itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from journal.domain.command import Discreet
from journal.domain.event import Event, Teller
from journal.domain.marks import WORDS
from journal.domain.remarks import by_a_player
from journal.domain.state import State
from journal.history.entry import Entry
from journal.history.history import Changes
from journal.history.markers import EntryStruck, EntryUndone, Marker, sections
from journal.history.story import Story
from journal.reading.telling import as_json, shown_of, tell_entry, teller
from journal.secrecy.filter import SecretFilter
from journal.writing.review import Finding, reaches_back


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
    changes: dict[str, str] = field(default_factory=dict, compare=False)
    """For a correction, how each sheet now differs, in words."""
    offers: list[dict[str, Any]] = field(default_factory=list, compare=False)
    """What may follow, each with the commands that `take` would log."""

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        data = {
            "entry": self.entry,
            "events": self.events,
            "notices": self.notices,
            "offers": self.offers,
        }
        return data if self.review is None else data | {"review": self.review}


def write_receipt(
    story: Story,
    entry: Entry,
    changes: Changes,
    before: State,
    notices: Sequence[str],
    findings: Sequence[Finding],
    *,
    mc: bool,
) -> Receipt:
    """Call this just after the entry joins the story. `before` is the state that it met."""
    history, state = story.history, story.state
    corrects = reaches_back(entry, changes)
    secrets = SecretFilter(
        story, mc=mc, audit=isinstance(entry.events[0], EntryUndone | EntryStruck)
    )
    say = teller(state, *changes.values()) if corrects else Teller(state)
    parts = sections(entry.events)
    secret = bool(parts[0][1]) and secrets.hides(parts[0][1][0])
    notices = [notice for notice in notices if not secret or isinstance(notice, Discreet)]
    notices += _hidden_for_a_name(parts[0][1], secrets)
    choices: dict[str, str] = {}
    for marker, events in parts:
        # Reminders speak of the present, so they suit only what is at the end of the story.
        if marker is None or _is_current(story, marker, entry):
            for event in shown_of(events, secrets, say):
                notices += event.notices(say)
                choices |= event.choices(say)
    told = list(_findings(findings, story, secrets, say))
    lines = tell_entry(entry.events, history, secrets, say, changes)
    if secret and not corrects:
        lines[0] = "Logged in secret"
    offers = _offers(state, entry, changes, secrets, say)
    if secret and entry.number in state.offers:
        notices.append("It has offers. To see them: offers --mc")
    return Receipt(
        entry.number,
        lines,
        [as_json(event, say) for event in shown_of(entry.events, secrets, say)],
        [notice for notice in dict.fromkeys(notices) if not secrets.mentions(notice)],
        {answer: line for answer, line in choices.items() if not secrets.mentions(line)},
        told if told or parts[0][0] else None,
        _sheet_changes(before, state, secrets) if corrects else {},
        offers,
    )


def repeat_receipt(story: Story, entry: Entry, *, mc: bool) -> Receipt:
    """For a request that was logged before. Its reminders were for that moment."""
    history, state = story.history, story.state
    secrets, say = SecretFilter(story, mc=mc, audit=True), teller(state, entry.events)
    made = state.offers.get(entry.number)
    return Receipt(
        entry.number,
        tell_entry(entry.events, history, secrets, say, {}),
        [as_json(event, say) for event in shown_of(entry.events, secrets, say)],
        [],
        {},
        [] if sections(entry.events)[0][0] else None,
        offers=secrets.offers(entry.number, made, say) if made else [],
    )


def _offers(
    state: State, entry: Entry, changes: Changes, secrets: SecretFilter, say: Teller
) -> list[dict[str, Any]]:
    """The entry's own, or else those of the roll that it helped."""
    helped = () if isinstance(entry.events[0], Marker) else changes
    slot = next((slot for slot in (entry.number, *helped) if slot in state.offers), None)
    return [] if slot is None else secrets.offers(slot, state.offers[slot], say)


def _hidden_for_a_name(events: Sequence[Event], secrets: SecretFilter) -> Iterator[str]:
    for event in events[:1] if secrets.hidden and not by_a_player(events) else ():
        if secrets.hides_prose(event) and not vars(event).get("secret"):
            yield "It names someone secret, so it is hidden until they are revealed."
        elif not secrets.hides(event) and any(
            isinstance(text, str) and secrets.mentions(text) for text in event.ids(WORDS)
        ):
            yield "It names someone secret. That name is hidden until they are revealed."


def _sheet_changes(before: State, after: State, secrets: SecretFilter) -> dict[str, str]:
    from journal.reading.changes import by_character, changes_between

    before, after = secrets.state(before), secrets.state(after)
    return by_character(changes_between(before, after), after.edition)


def _is_current(story: Story, marker: Marker, entry: Entry) -> bool:
    helped_just_now = not isinstance(entry.events[0], Marker)
    return helped_just_now or (
        marker.entry == story.state.entry != entry.number
        and (not story.history.is_inserted(entry.number))
    )


def _findings(
    findings: Sequence[Finding], story: Story, secrets: SecretFilter, say: Teller
) -> Iterator[dict[str, Any]]:
    def told(events: Sequence[Event], entry: Sequence[Event]) -> str:
        events = [event.restated(story.history.amended) for event in events]
        return "; ".join(event.tell(say) for event in secrets.remains(events, entry))

    for finding in findings:
        if secrets.hides(finding.played[0]):
            continue
        subject, lost, gained = (
            told(some, finding.played)
            for some in (finding.played[:1], finding.lost, finding.gained)
        )
        if finding.unreadable:
            message = f"{subject}. Its command cannot be read, so it was not checked."
        elif finding.refusal:
            message = f"{subject}. It would now be refused: {secrets.text(finding.refusal.message)}"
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
