"""What a command that appended an entry has to say for itself."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from journal.catalog import CATALOG
from journal.domain.event import Event, Teller
from journal.domain.follow_up import FollowUp, Proposal, reminder
from journal.domain.marks import SECRET, WORDS
from journal.domain.remarks import by_a_player
from journal.domain.state import State
from journal.history.entry import Entry
from journal.history.history import Changes
from journal.history.markers import EntryAmended, EntryStruck, EntryUndone, Marker, sections
from journal.history.story import Story
from journal.language.commands import plain_line
from journal.reading.follow_ups import notice, offer_rows
from journal.reading.telling import as_json, news_in, shown_of, tell_entry, tell_tonight, teller
from journal.rules.offers.taking import Take
from journal.rules.story.sessions import SessionEnded
from journal.rules.story.stars import MomentStarred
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
    follow_ups: dict[str, FollowUp] = field(default_factory=dict, compare=False, repr=False)
    """What each notice is made from. A follow-up's `text` leaves out what to type."""
    story: list[str] = field(default_factory=list, compare=False, repr=False)
    """The lines again, with no entry's number in what followed."""
    is_dry_run: bool = field(default=False, compare=False, repr=False)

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
    before: State | None,
    reminders: Sequence[FollowUp],
    findings: Sequence[Finding],
    *,
    mc: bool,
) -> Receipt:
    """Call this just after the entry joins the story. For a correction, `before` is the
    state that it met, as its reader knew it."""
    history = story.history
    corrects = reaches_back(entry, changes)
    secrets = SecretFilter(
        story, mc=mc, audit=isinstance(entry.events[0], EntryUndone | EntryStruck)
    )
    state = secrets.story.state
    say = teller(state, *changes.values()) if corrects else Teller(state)
    parts = sections(entry.events)
    secret = secrets.hides_any_part(parts[0][1])
    follow_ups = [one for one in reminders if one.is_public or not secret]
    players = secrets.players if mc else secrets
    follow_ups += map(reminder, _hidden_for_a_name(parts[0][1], players))
    if mc and players.hides_any_part(parts[0][1]) and (entries := players.to_reveal(parts[0][1])):
        way = ", ".join(f"reveal {number}" for number in entries)
        follow_ups.append(reminder("The players do not see this.", f"It is secret until: {way}"))
    tonight: list[str] = []
    for marker, events in parts:
        # Reminders speak of the present, so they suit only what is at the end of the story.
        if marker is None or _is_current(story, marker, entry):
            shown = shown_of(news_in(marker, events, changes), secrets)
            follow_ups += (one for event in shown for one in event.follow_ups(say))
            tonight += tell_tonight(shown, say)
    logged = shown_of(entry.events, secrets)
    follow_ups += map(reminder, _starred(logged, story, secrets, say))
    if type(entry.events[0]) is SessionEnded:  # a start that ends it has let the offers lapse
        from journal.writing.unmade import unmade_choices

        follow_ups += unmade_choices(secrets, say)
    if secret and entry.number in story.state.offers:
        follow_ups.append(reminder("It has offers.", "To see them: offers --mc"))
    told = {notice(one, say): one for one in follow_ups}
    told = {text: one for text, one in told.items() if not secrets.mentions(text)}
    answers = [answer for one in told.values() for answer in one.answers]

    review = list(told_findings(findings, story, secrets, say))
    lines = tell_entry(entry.events, history, secrets, say, changes)
    if secret and not isinstance(entry.events[0], Marker) and lines[0] == SECRET:
        lines[0] = "Logged in secret"
    slot = _slot_with_offers(state, entry, changes)
    return Receipt(
        entry.number,
        lines,
        as_json(logged, say),
        list(told),
        {answer.word: plain_line(answer, say.typed) for answer in answers},
        review if review or parts[0][0] else None,
        sheet_changes(secrets.state(before), secrets) if before else {},
        offer_rows(slot, secrets, say),
        {text: _as_offers(one, slot, state, secrets) for text, one in told.items()},
        _taken_back(entry, changes, secrets, say) or [lines[0], *tonight[1:]],
    )


def repeat_receipt(story: Story, entry: Entry, *, mc: bool) -> Receipt:
    """For a request that was logged before. Its reminders were for that moment."""
    secrets = SecretFilter(story, mc=mc, audit=True)
    say = teller(secrets.story.state, entry.events)
    lines = tell_entry(
        entry.events, story.history, secrets, say, story.history.replaced_by(entry.number)
    )
    return Receipt(
        entry.number,
        lines,
        as_json(shown_of(entry.events, secrets), say),
        [],
        {},
        [] if sections(entry.events)[0][0] else None,
        offers=offer_rows(entry.number, secrets, say),
        story=lines[:1],
    )


def _taken_back(entry: Entry, changes: Changes, secrets: SecretFilter, say: Teller) -> list[str]:
    """What a strike took out, with no entry's number."""
    struck = (changes[event.entry] for event in entry.events if type(event) is EntryStruck)
    return [line for events in struck for line in tell_tonight(secrets.events(events), say)]


def _slot_with_offers(state: State, entry: Entry, changes: Changes) -> int:
    """The entry itself, or else the one that it amended or the roll that it helped, or else 0."""
    first = entry.events[0]
    helped = changes if type(first) is EntryAmended or not isinstance(first, Marker) else ()
    return next((slot for slot in (entry.number, *helped) if slot in state.offers), 0)


def _as_offers(follow_up: FollowUp, slot: int, state: State, secrets: SecretFilter) -> FollowUp:
    """An answer takes the offer that says the same, so that it cannot be logged twice."""

    def taking(answer: Proposal) -> Proposal:
        for number, offer in secrets.offers(state.offers[slot]).items():
            first = offer.commands[0]
            is_alike = first.verb == answer.verb and not first.blanks
            if is_alike and CATALOG.load(first) == CATALOG.load(answer):
                return Take(entry=slot, numbers=(number,)).proposed(answer.word)
        return answer

    return follow_up.but(
        commands=tuple(taking(one) if slot and one.word else one for one in follow_up.commands)
    )


def _starred(
    events: Sequence[Event], story: Story, secrets: SecretFilter, say: Teller
) -> Iterator[str]:
    """A number alone would not tell anyone whether they had starred the right moment."""
    for star in (event for event in events if type(event) is MomentStarred):
        for line in tell_tonight(secrets.events(story.history.events(star.entry)), say)[:1]:
            yield line.strip().partition("\n")[0]


def _hidden_for_a_name(events: Sequence[Event], secrets: SecretFilter) -> Iterator[str]:
    for event in events[:1] if secrets.hidden and not by_a_player(events) else ():
        if secrets.hides_prose(event) and not event.secret_id():
            yield "It names someone secret, so it is hidden until they are revealed."
        elif not secrets.hides_any_part(events) and any(
            isinstance(text, str) and secrets.mentions(text) for text in event.ids(WORDS)
        ):
            yield "It names someone secret. That name is hidden until they are revealed."


def sheet_changes(
    before: State, secrets: SecretFilter, id_now: Callable[[str], str] = str
) -> dict[str, str]:
    """Since a state that has passed the filter."""
    from journal.reading.changes import by_character, changes_between

    after, cast = secrets.now, before.characters.values()
    now_hidden = {one.name for one in cast if id_now(one.id) in secrets.hidden}
    changes = [one for one in changes_between(before, after, id_now) if one.who not in now_hidden]
    return by_character(changes, after.edition)


def _is_current(story: Story, marker: Marker, entry: Entry) -> bool:
    helped_just_now = not isinstance(entry.events[0], Marker)
    return helped_just_now or (
        marker.entry == story.state.entry != entry.number
        and (not story.history.is_inserted(entry.number))
    )


def told_findings(
    findings: Sequence[Finding], story: Story, secrets: SecretFilter, say: Teller
) -> Iterator[dict[str, Any]]:
    def told(events: Sequence[Event], finding: Finding) -> str:
        events = story.history.restated(finding.slot, events)
        return "; ".join(event.tell(say) for event in secrets.remains(events, finding.played))

    for finding in findings:
        if secrets.hides_part(finding.played):
            continue
        subject = told(finding.played[:1], finding)
        lost, gained = told(finding.lost, finding), told(finding.gained, finding)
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
        yield finding.as_json(message)
