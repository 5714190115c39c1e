"""Reading the story back."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import projections
from cli.app import App
from cli.screen import Screen
from cli.stepping import step_through
from cli.verb import Answer, OnlySession, OnlyWho, Query
from journal import UsageError
from journal.domain.command import HISTORY
from journal.language.parser import ParsedLine
from journal.language.syntax import Opt
from journal.text import values
from projections.text.log import draw_log
from projections.text.replay import draw_step


class Log(Query):
    """List the entries, oldest first."""

    verb, group, example = "log", HISTORY, "log --who Ada --last 10"
    session: OnlySession = None
    who: OnlyWho = None
    kind: Annotated[
        str | None, Opt("--kind", "Only this verb or kind of event.", "K", values.name)
    ] = None
    search: Annotated[str | None, Opt("--search", "Only what contains this.", "TEXT")] = None
    everything: Annotated[
        bool, Opt("--all", "The audit trail: corrections, and what they took back.")
    ] = False
    last: Annotated[int | None, Opt("--last", "Only the latest N.", "N", values.ordinal)] = None
    follow: Annotated[bool, Opt("--follow", "Show new entries as they come, until Ctrl-C.")] = False

    def fits_a_file(self) -> bool:
        return not self.follow

    def answer(self, app: App, line: ParsedLine) -> Answer:
        if self.follow and line.json:
            raise UsageError("--follow never ends, so it has no JSON.", "Leave one of them out.")
        log = partial(
            projections.log,
            app.campaign,
            session=self.session,
            who=self.who,
            kind=self.kind,
            search=self.search,
            mc=line.mc,
        )
        seen = app.campaign.head if self.follow else 0
        entries = log(all=self.everything, last=self.last or (10 if self.follow else None))

        def draw(screen: Screen) -> None:
            draw_log(screen, entries, signed=self.everything)
            if self.follow:
                _follow(app, log, max([seen, *(entry["entry"] for entry in entries)]), line.mc)
            elif not entries:
                screen.line("Nothing yet.")

        return Answer(entries, draw)


def _follow(app: App, log: Callable[..., list[dict[str, Any]]], seen: int, mc: bool) -> None:
    wanted: dict[int, dict[str, Any]] = {}  # of those not yet shown
    asked = 0  # the latest entry that `wanted` answers for

    def replaced(notice: str) -> None:
        nonlocal asked
        asked = 0
        app.screen.hanging("", notice, "yellow")
        app.screen.out.flush()

    try:
        app.screen.out.flush()
        for new in app.campaign.follow(seen, mc=mc, notify=replaced):
            if (number := new["entry"]) > asked:
                wanted = {entry["entry"]: entry for entry in log(all=True, after=number - 1)}
                asked = max([number, *wanted])
            draw_log(app.screen, [wanted[number]] if number in wanted else [], signed=True)
            app.screen.out.flush()
    except KeyboardInterrupt:
        app.screen.line()


class Replay(Query):
    """Tell the story again, with each change to a sheet beside it."""

    verb, group, example = "replay", HISTORY, "replay --session 1"
    session: OnlySession = None
    first: Annotated[
        values.EntryRef | None, Opt("--from", "Start at this entry.", "N", values.entry)
    ] = None
    last: Annotated[
        values.EntryRef | None, Opt("--to", "End at this entry.", "N", values.entry)
    ] = None
    who: OnlyWho = None
    step: Annotated[bool, Opt("--step", "One entry at a time, forward and back by key.")] = False

    def fits_a_file(self) -> bool:
        return not self.step

    def answer(self, app: App, line: ParsedLine) -> Answer:
        if self.step and not (sys.stdin.isatty() and app.screen.is_terminal and not line.json):
            raise UsageError("--step needs a terminal to read keys from.", "Leave it out.")
        steps = projections.replay(
            app.campaign,
            session=self.session,
            first=self.first,
            last=self.last,
            who=self.who,
            mc=line.mc,
        )
        edition = app.campaign.edition

        def draw(screen: Screen) -> None:
            if not steps:
                screen.line("Nothing yet.")
            elif self.step:
                step_through(screen, steps, edition)
            else:
                for step, before in zip(steps, [None, *steps], strict=False):
                    draw_step(screen, step, before, edition)

        return Answer(steps, draw)
