"""The entries, as the story has them or as they were typed."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from journal import Campaign, UsageError
from journal.catalog import CATALOG, EVENTS
from journal.text import values
from journal.text.matching import loose
from journal.text.wording import did_you_mean
from journal.viewing import LogRow, viewing

# They append, though they are no commands.
_FILE_VERBS = ("run", "import", "restore")
_SPARE = 8  # entries, since some of the latest may be secret or taken back


def log(
    campaign: Campaign,
    *,
    session: int | None = None,
    who: str | None = None,
    kind: str | None = None,
    search: str | None = None,
    all: bool = False,
    last: int | None = None,
    after: int = 0,
    mc: bool = False,
) -> list[dict[str, Any]]:
    """The entries, oldest first. `all` gives the audit trail, with corrections and what they took
    back. `after` leaves out the entries up to that number."""
    wanted = None if kind is None else _read_kind(kind)
    most = 0 if last is None else values.ordinal(str(last))
    with viewing(campaign, mc=mc) as view:
        view.check_session(session)
        person = who and view.find(who).id
        for count in _counts_to_search(most, view.head):
            rows = [
                row
                for row in (
                    view.audit(max(after, view.head - count)) if all else view.latest(count).log()
                )
                if row.entry > after
                and session in (None, row.session)
                and (not person or view.involves([*row.events, *row.corrected], person))
                and (not wanted or _is_kind(row, wanted))
                and (not search or any(loose(search) in loose(line) for line in row.lines))
            ]
            if len(rows) >= most:
                break
        return [row.as_json() for row in rows[-most:]]


def _counts_to_search(wanted: int, head: int) -> Iterator[int]:
    """How many of the latest entries to tell, until enough of them match."""
    count = wanted + _SPARE
    while wanted and count < head // 4:
        yield count
        count *= 4
    yield head


def _read_kind(word: str) -> str:
    """A verb, or the start of a word of an event's kind."""
    kind = loose(word).replace(" ", "_").replace("-", "_")
    verbs = [verb.replace("-", "_") for verb in (*CATALOG.commands, *_FILE_VERBS)]
    if kind in verbs or any(_names(kind, known) for known in EVENTS):
        return kind
    raise UsageError(
        f"{values.quoted(word)} is not a kind of entry.",
        f"{did_you_mean(word, [*verbs, *EVENTS])}Give a verb such as roll, or an event's kind.",
    )


def _names(typed: str, kind: str) -> bool:
    return f"_{typed.removesuffix('s')}" in f"_{kind}"


def _is_kind(row: LogRow, kind: str) -> bool:
    kinds, verbs = _kinds_meant(kind), {kind.replace("_", "-"), kind.removesuffix("s")}
    events = (*row.events, *row.corrected)
    return not verbs.isdisjoint(row.verbs) or any(event.kind in kinds for event in events)


@cache
def _kinds_meant(typed: str) -> list[str]:
    """A verb means its own events alone: `note` is no `fact_noted`, nor `take` a `scar_taken`."""
    kinds = [kind for kind in EVENTS if _names(typed, kind)]
    verb = typed.removesuffix("s")
    if len(kinds) > 1 and {typed, verb} & CATALOG.commands.keys():
        return [kind for kind in kinds if kind.startswith(verb)]
    return kinds
