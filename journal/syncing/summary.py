"""What a sync has to say: what came and went, and what the MC should look at."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from journal.domain.event import Teller
from journal.rewriting.renumbering import renumbered_id
from journal.secrecy.filter import SecretFilter
from journal.storage.whole import Whole
from journal.syncing.clashes import Clashes
from journal.syncing.joining import JoinedCopies
from journal.syncing.twins import Twins
from journal.writing.receipt import sheet_changes, told_findings
from journal.writing.review import review_of_arrivals


def summary_of(joined: JoinedCopies, here: Whole, *, shared: bool, mc: bool) -> dict[str, Any]:
    """`here` is this journal as it was. If the other is `shared`, that one is `joined.ours`."""
    secrets = SecretFilter(joined.whole.story, mc=mc, audit=True)
    sent, received = joined.only_ours, joined.only_theirs
    if shared:
        sent, received = received, sent
    clashes = [*Twins(joined, secrets), *Clashes(joined, secrets)] if joined.has_diverged else []
    explained = {entry for clash in clashes for entry in clash.explains}
    moved = {number: now for number, now in joined.numbers.items() if number != now}
    changes = {}
    if received or (shared and moved):
        before = SecretFilter(here.story, mc=mc).now
        changes = sheet_changes(
            before, secrets, partial(renumbered_id, numbers=moved if shared else {})
        )
    head, played = len(joined.whole.entries), len(joined.ours.entries) + len(joined.only_theirs)
    return {
        "entries": head,
        "received": received,
        "sent": sent,
        "mended": list(range(played + 1, head + 1)),
        "renumbered": [{"was": was, "now": now} for was, now in moved.items()],
        "changes": {
            who: text for who, text in changes.items() if not secrets.mentions(f"{who} {text}")
        },
        "twins": [clash.as_json() for clash in clashes],
        "untraced": joined.untraced,
        "review": list(_review(joined, secrets, explained)),
    }


def in_all(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """What one attempt wrote stays, even if another writer then forces a second."""
    lists = {
        key: [*earlier[key], *(row for row in later[key] if row not in earlier[key])]
        for key in ("received", "sent", "mended", "twins", "untraced", "review")
    }
    return later | lists | {"changes": earlier["changes"] | later["changes"]}


def _review(
    joined: JoinedCopies, secrets: SecretFilter, explained: set[int]
) -> Iterator[dict[str, Any]]:
    if not joined.has_diverged:
        return
    story = joined.whole.story
    findings = review_of_arrivals(story, joined.changes_by(joined.only_theirs), joined.only_theirs)
    for finding in (one for one in findings if one.slot not in explained):
        if secrets.hides_part(finding.played):  # no later sync would tell of it
            yield finding.as_json("It is secret, and would now go otherwise: see `log --mc`.")
        else:
            yield from told_findings([finding], story, secrets, Teller(secrets.story.state))
