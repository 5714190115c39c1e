"""`shadows` alone: what to do next, in this folder."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import projections
from cli import locating
from cli.app import App
from journal import Campaign, JournalError
from journal.text.matching import quote
from projections.text.writer import Styled

_MOST_FOUND = 2  # of each kind of file


class Step(NamedTuple):
    line: str
    why: str


_HELP = Step("shadows --help", "List the dozen verbs of a first night.")
_SCREEN = Step("shadows serve --open", "Or do it in a browser. Add --lan for the players' phones.")
_BACK_UP = Step("shadows export jsonl --out backup.jsonl", "Make a backup, to keep somewhere else.")


def say_what_is_next(app: App) -> None:
    screen = app.screen
    try:
        with closing(app):
            if locating.given(app.location) or locating.nearest():
                standing, steps = _in_a_campaign(app.campaign)
            else:
                standing, steps = "There is no campaign in this folder.", list(_with_no_campaign())
    except JournalError as error:  # whose way out is what to do next
        screen.lines([error.message, *error.hint.split("\n")])
        return
    screen.hanging("", standing, "bold")
    screen.line()
    for step in (*steps, _HELP):
        screen.line("  ", Styled(step.line, "cyan"))
        screen.hanging("      ", step.why, always=True)
    if app.location:
        screen.lines(["", "Put the same -j before each verb."])


def _with_no_campaign() -> Iterator[Step]:
    for journal in _found("*/*.shadows"):
        yield Step(f"cd {quote(journal.parent.name)}", "Go to the campaign in that folder.")
    for backup in _found("*.jsonl"):
        yield Step(f"shadows restore {quote(backup.name)}", "If that is a backup, open it here.")
    yield Step("shadows init Harbor Lights", "Start a campaign here, with a title of your own.")
    yield Step("shadows demo", "Play a sample campaign, in a folder of its own.")


def _found(pattern: str) -> list[Path]:
    return sorted(islice(Path().glob(pattern), _MOST_FOUND))


def _in_a_campaign(campaign: Campaign) -> tuple[str, list[Step]]:
    """As the players know it, since this may be on a shared screen."""
    brief, pcs = projections.brief(campaign), projections.setup(campaign)["pcs"]
    title, night = brief["title"] or "This campaign", brief["session"]
    has_played = night is not None and night["number"] > 0
    if not pcs or not (has_played or all(pc["ready"] for pc in pcs)):
        standing = f"{title} has PCs to finish setting up." if pcs else f"{title} has no PCs yet."
        steps = [Step("shadows play", "Open the prompt, and type `setup` there."), _SCREEN]
        start = Step("shadows session start", "Start playing now, and leave the rest for later.")
        return standing, [*steps, start] if pcs else steps
    if night and night["open"]:
        return f"{title}: session {night['number']} is open, since {night['date']}.", [
            Step("shadows play", "Open the prompt, and go on logging."),
            _SCREEN,
            *_waiting_advances(brief),
            Step("shadows session end", "Close the session when the night is over."),
        ]
    start = Step("shadows play", "To begin a night, open the prompt and type `session start`.")
    if not has_played:
        return f"{title} is ready for its first night.", [start, _SCREEN, _BACK_UP]
    return f"{title}: session {night['number']}, of {night['date']}, is over.", [
        Step("shadows recap --story", "Write it up for the group."),
        _BACK_UP,
        *_waiting_advances(brief),
        Step("shadows brief", "See what could drive the next night."),
        start,
    ]


def _waiting_advances(brief: dict[str, Any]) -> Iterator[Step]:
    for who in (row["who"] for row in brief["advances"]):
        yield Step(f"shadows advances {quote(who)}", f"{who} has an advance to choose.")
