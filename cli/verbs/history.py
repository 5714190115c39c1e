"""Reading the story back."""

import sys
import time
from collections.abc import Iterable
from typing import Annotated, Any

from cli.app import App
from cli.render.receipts import draw_entry
from cli.render.replay import draw_step, step_through
from cli.screen import Screen, Styled
from cli.verb import Answer, OnlySession, OnlyWho, Query
from journal import UsageError
from journal._history.corrections import HISTORY
from journal._language import values
from journal._language.parser import Typed
from journal._language.syntax import Opt
from projections._log import Filter, Row, audit, audit_teller, log, read_kind
from projections._replay import replay

_POLL_SECONDS = 0.4


class Log(Query):
    """List the entries, oldest first."""

    verb, group, example = "log", HISTORY, "log --who Ada --last 10"
    session: OnlySession = None
    who: OnlyWho = None
    kind: Annotated[
        str | None, Opt("--kind", "Only this verb or kind of event.", "K", read_kind)
    ] = None
    search: Annotated[str | None, Opt("--search", "Only what contains this.", "TEXT")] = None
    everything: Annotated[
        bool, Opt("--all", "The audit trail: corrections, and what they took back.")
    ] = False
    last: Annotated[int | None, Opt("--last", "Only the latest N.", "N", values.ordinal)] = None
    follow: Annotated[bool, Opt("--follow", "Show new entries as they come, until Ctrl-C.")] = False

    def answer(self, app: App, typed: Typed) -> Answer:
        if self.follow and typed.json:
            raise UsageError("--follow never ends, so it has no JSON.", "Leave one of them out.")
        view = app.view(typed)
        view.check_session(self.session)
        wanted = Filter(self.session, self.who and view.find(self.who).id, self.kind, self.search)
        say = audit_teller(view) if self.everything else view.say
        rows = list(audit(view, wanted, say) if self.everything else log(view, wanted))
        rows = rows[-(self.last or (10 if self.follow else len(rows))) :]
        seen = app.journal.story.history.head

        def draw(screen: Screen) -> None:
            draw_log(screen, rows, signed=self.everything)
            if self.follow:
                _follow(app, typed, wanted, seen)
            elif not rows:
                screen.line("Nothing yet.")

        return Answer([row.as_json(say) for row in rows] if typed.json else None, draw)


def draw_log(screen: Screen, rows: Iterable[Row], *, signed: bool) -> None:
    for row in rows:
        outcome = vars(row.events[0]).get("outcome") if row.events else None
        indent = draw_entry(screen, row.entry, row.lines, outcome)
        if remarks := _remarks(row.facts, signed):
            screen.line(indent, Styled(f"[{'; '.join(remarks)}]", "dim"))


def _remarks(facts: dict[str, Any], signed: bool) -> list[str]:
    remarks = []
    if facts.get("by"):
        why = f": {facts['why']}" if facts["why"] else ""
        remarks.append(f"{facts['status'].upper()} by #{facts['by']}{why}")
    if facts.get("amended_by"):
        remarks.append(f"as amended by #{facts['amended_by']}")
    if facts.get("reveal"):
        remarks.append("secret until: " + ", ".join(f"reveal {n}" for n in facts["reveal"]))
    if signed:
        remarks.append(f"{facts['author']}, {facts['time'][:16].replace('T', ' ')} UTC")
    return remarks


def news(app: App, typed: Typed | None, wanted: Filter, seen: int) -> list[Row]:
    """The entries after the one last seen."""
    app.journal.refresh()
    if app.journal.story.history.head == seen:
        return []
    view = app.view(typed)
    return list(audit(view, wanted, audit_teller(view), after=seen))


def _follow(app: App, typed: Typed, wanted: Filter, seen: int) -> None:
    try:
        while True:
            app.screen.out.flush()
            time.sleep(_POLL_SECONDS)
            draw_log(app.screen, news(app, typed, wanted, seen), signed=True)
            seen = app.journal.story.history.head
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

    def answer(self, app: App, typed: Typed) -> Answer:
        if self.step and not (sys.stdin.isatty() and app.screen.is_terminal and not typed.json):
            raise UsageError("--step needs a terminal to read keys from.", "Leave it out.")
        view = app.view(typed)
        steps = replay(view, self.session, self.first, self.last, self.who)

        def draw(screen: Screen) -> None:
            if not steps:
                screen.line("Nothing yet.")
            elif self.step:
                step_through(screen, steps, view.state.edition)
            else:
                for step, before in zip(steps, [None, *steps], strict=False):
                    draw_step(screen, step, before, view.state.edition)

        return Answer(steps, draw)
