"""What a sync has to say: what came and went, and what the MC should look at."""

from collections.abc import Iterator
from typing import Any

from journal.domain.event import Teller
from journal.domain.state import State
from journal.reading.changes import by_character, changes_between
from journal.rewriting.renumbering import renumbered_id
from journal.secrecy.filter import SecretFilter
from journal.storage.whole import Whole
from journal.syncing.clashes import Clashes
from journal.syncing.joining import Joined
from journal.syncing.twins import Twins
from journal.writing.receipt import told_findings
from journal.writing.review import review_of_arrivals


class Summary:
    def __init__(self, journal: str, other: str, *, mc: bool) -> None:
        self._names, self._mc = {"journal": journal, "other": other}, mc
        self._kept: list[dict[str, Any]] = []

    def of(
        self, joined: Joined, ours: Whole, theirs: Whole, *, shared: bool, both: bool
    ) -> dict[str, Any]:
        """For one attempt. Without `both`, the other copy is only read."""
        story, head = joined.whole.story, len(joined.whole.entries)
        secrets = SecretFilter(story, mc=self._mc, audit=True)
        only_here, only_there = (joined.only_ours, joined.only_theirs)[:: -1 if shared else 1]
        clashes = (
            [*Twins(joined, secrets), *Clashes(joined, secrets)] if joined.has_diverged else []
        )
        explained = {entry for clash in clashes for entry in clash.explains}
        moved = {number: now for number, now in joined.numbers.items() if number != now}
        changes = {}
        if only_there or (shared and moved):
            before = SecretFilter(ours.story, mc=self._mc).now
            changes = _sheet_changes(before, secrets, moved if shared else {})
        return {
            "entries": head,
            "shared": shared,
            "only_read": not both,
            "received": only_there,
            "sent": only_here if both else [],
            "mended": list(
                range(max(*joined.numbers.values(), *joined.only_ours, 1) + 1, head + 1)
            ),
            "renumbered": [{"was": was, "now": now} for was, now in moved.items()],
            "changes": changes,
            "twins": [clash.as_json() for clash in clashes],
            "untraced": joined.untraced,
            "review": list(_review(joined, secrets, explained)),
        }

    def keep(self, found: dict[str, Any]) -> None:
        """What was written stays, even if another writer then forces a second attempt."""
        if not any(found is kept for kept in self._kept):
            self._kept.append(found)

    def as_json(self) -> dict[str, Any]:
        whole = self._names | self._kept[-1]
        for earlier in self._kept[:-1]:
            whole["changes"] = earlier["changes"] | whole["changes"]
            for key in ("received", "sent", "mended", "twins", "untraced", "review"):
                whole[key] = [
                    *earlier[key],
                    *(row for row in whole[key] if row not in earlier[key]),
                ]
        return whole


def _sheet_changes(before: State, secrets: SecretFilter, moved: dict[int, int]) -> dict[str, str]:
    changes = changes_between(before, secrets.now, lambda who: renumbered_id(who, moved))
    names = {
        c.name for c in before.characters.values() if renumbered_id(c.id, moved) in secrets.hidden
    }
    shown = [c for c in changes if c.who not in names and not secrets.mentions(f"{c.who} {c}")]
    return by_character(shown, before.edition)


def _review(joined: Joined, secrets: SecretFilter, explained: set[int]) -> Iterator[dict[str, Any]]:
    if not joined.has_diverged:
        return
    story = joined.whole.story
    findings = review_of_arrivals(story, joined.changes_by(joined.only_theirs), joined.only_theirs)
    for finding in (one for one in findings if one.slot not in explained):
        if secrets.hides_part(finding.played):  # no later sync would tell of it
            yield finding.as_json("It is secret, and would now go otherwise: see `log --mc`.")
        else:
            yield from told_findings([finding], story, secrets, Teller(secrets.story.state))
