"""Reading the story back."""

from collections.abc import Callable
from functools import partial
from typing import Any

import projections
from journal import UsageError
from journal.language.syntax import Opt, ParsedLine, verb
from journal.language.verbs.common import ONLY_SESSION, ONLY_WHO
from journal.text import values
from projections.conversation.answers import Answer, listing
from projections.conversation.talk import Talk
from projections.text.receipts import draw_log
from projections.text.replay import draw_step, step_through
from projections.text.writer import Writer


@verb(
    "log --who Ada --last 10",
    session=ONLY_SESSION,
    who=ONLY_WHO,
    kind=Opt("--kind", "Show only this verb, such as harm, or kind of event.", "K", values.name),
    search=Opt("--search", "Show only what has these words in it.", "TEXT"),
    everything=Opt("--all", "Also show corrections, and what they took back."),
    last=Opt("--last", "Show only the latest N entries.", "N", values.ordinal),
    follow=Opt("--follow", "Show new entries as they come, until Ctrl-C.", holds_terminal=True),
)
def log(
    talk: Talk,
    line: ParsedLine,
    everything: bool = False,
    last: int | None = None,
    follow: bool = False,
    **only: Any,
) -> Answer:
    """List the entries, oldest first."""
    if follow and line.json:
        raise UsageError("--follow never ends, so it has no JSON.", "Leave one of them out.")
    listed = partial(projections.log, talk.campaign, mc=line.mc, **only)
    seen = talk.campaign.head if follow else 0
    entries = listed(all=everything, last=last or (10 if follow else None))

    def draw(out: Writer) -> None:
        draw_log(out, entries, signed=everything)
        if follow:
            _follow(talk, listed, max([seen, *(entry["entry"] for entry in entries)]), line.mc)
        elif not entries:
            out.line("Nothing yet.")

    return Answer(entries, draw)


def _follow(talk: Talk, listed: Callable[..., list[dict[str, Any]]], seen: int, mc: bool) -> None:
    wanted: dict[int, dict[str, Any]] = {}  # of those not yet shown
    asked, out = 0, talk.out  # the latest entry that `wanted` answers for

    def replaced(notice: str) -> None:
        nonlocal asked
        asked = 0
        out.hanging("", notice, "yellow")
        out.out.flush()

    try:
        out.out.flush()
        for new in talk.campaign.follow(seen, mc=mc, notify=replaced):
            if (number := new["entry"]) > asked:
                wanted = {entry["entry"]: entry for entry in listed(all=True, after=number - 1)}
                asked = max([number, *wanted])
            draw_log(out, [wanted[number]] if number in wanted else [], signed=True)
            out.out.flush()
    except KeyboardInterrupt:
        out.line()


@verb(
    "replay --session 1",
    session=ONLY_SESSION,
    first=Opt("--from", "Start at this entry.", "N", values.entry),
    last=Opt("--to", "End at this entry.", "N", values.entry),
    who=ONLY_WHO,
    step=Opt("--step", "Show one entry at a time. Keys go forward and back.", holds_terminal=True),
)
def replay(talk: Talk, line: ParsedLine, step: bool = False, **only: Any) -> Answer:
    """Tell the story again, with each change to a sheet beside it."""
    if step and (line.json or not talk.out.has_keys):
        raise UsageError("--step needs a terminal to read keys from.", "Leave it out.")
    steps, edition = projections.replay(talk.campaign, mc=line.mc, **only), talk.campaign.edition

    def draw(out: Writer) -> None:
        if step:
            step_through(out, steps, edition)
        else:
            for one, before in zip(steps, [None, *steps], strict=False):
                draw_step(out, one, before, edition)

    return listing(steps, draw, "Nothing yet.")
