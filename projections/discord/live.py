"""Posting play as it is logged, from a thread of its own, so that no line waits for a post."""

import time
from collections.abc import Callable
from threading import Event, Thread

from journal import Campaign, JournalError
from journal.rules.story.sessions import SessionEnded, SessionStarted
from journal.viewing import View, viewing
from projections.discord import webhook
from projections.discord.outbox import Contents, Post
from projections.discord.sender import Progress, Sender, Trouble

LEAVING_SECONDS = 8.0  # that the last posts may take
_POLL_SECONDS = 0.2
_A_LONG_WAIT = 10  # seconds. The usual 429 asks for less, and is no news


class Live:
    def __init__(
        self, campaign: Campaign, address: str | None, notify: Callable[[str], object]
    ) -> None:
        self._campaign, self._notify, self._sender = campaign, notify, Sender(campaign)
        self._told: set[str] = set()  # since a post last went out
        self._leaving, self._deadline = Event(), float("inf")
        self._has_sent_all = False
        with self._sender.outbox.alone() as contents:
            self._sender.choose(contents, "play", address)
            with viewing(campaign, mc=False) as view:
                self._catch_up(view, contents)
                self._seen, self._version = view.lasting_id(view.head), view.version
                contents.seen = self._seen
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._deadline = time.monotonic() + LEAVING_SECONDS
        self._leaving.set()
        self._thread.join(LEAVING_SECONDS)
        if not (self._has_sent_all or self._told):
            self._notify("Some posts have not gone out yet. They will with the next --post.")

    def _catch_up(self, view: View, contents: Contents) -> None:
        """The rest of the night that was being posted when the last program stopped."""
        last = view.entry_with(contents.seen) if contents.seen else None
        entries = range((last or view.head) + 1, view.head + 1)
        ends = (
            entry
            for entry in entries
            if any(isinstance(event, SessionStarted | SessionEnded) for event in view.shown(entry))
        )
        _add(view, contents, range(entries.start, next(ends, entries.stop)))

    def _look(self, view: View, contents: Contents) -> None:
        _add(view, contents, range((view.entry_with(self._seen) or view.head) + 1, view.head + 1))
        self._seen, self._version = view.lasting_id(view.head), view.version
        is_over = self._leaving.is_set() and not view.state.in_session
        contents.seen = None if is_over else self._seen

    def _run(self) -> None:
        next_step = 0.0
        while not self._leaving.is_set():
            if time.monotonic() >= next_step or self._has_news():
                progress = self._step()
                is_idle = progress and not progress.waiting
                pause = progress.pause if progress else _A_LONG_WAIT
                next_step = float("inf") if is_idle else time.monotonic() + pause
            self._leaving.wait(min(_POLL_SECONDS, max(0, next_step - time.monotonic())))
        self._send_the_last()
        self._sender.close()

    def _send_the_last(self) -> None:
        self._sender.try_again_now()
        while time.monotonic() < self._deadline and (progress := self._step()):
            self._has_sent_all = not progress.waiting
            error = progress.trouble and progress.trouble.error
            is_down = isinstance(error, webhook.UnreachableError)
            if self._has_sent_all or is_down or time.monotonic() + progress.pause > self._deadline:
                return
            time.sleep(progress.pause)

    def _has_news(self) -> bool:
        try:
            with viewing(self._campaign, mc=False) as view:
                return view.version != self._version
        except JournalError:  # which whoever is logging will be told of
            return False

    def _step(self) -> Progress | None:
        sent = self._sender.done.total()
        try:
            progress = self._sender.step(self._look)
        except JournalError as error:
            self._tell("journal", f"Posts are waiting. {error.message} {error.hint}")
            return None
        if trouble := progress.trouble:
            self._tell_of(trouble)
        elif self._sender.done.total() > sent and not progress.waiting:
            self._told.clear()
        return progress

    def _tell_of(self, trouble: Trouble) -> None:
        error = trouble.error
        if not isinstance(error, webhook.BusyError) or error.seconds > _A_LONG_WAIT:
            will_pass = isinstance(error, webhook.BusyError | webhook.UnreachableError)
            self._tell("delay" if will_pass else trouble.text, trouble.text)

    def _tell(self, about: str, text: str) -> None:
        if about not in self._told:
            self._told.add(about)
            self._notify(text)


def _add(view: View, contents: Contents, entries: range) -> None:
    """What is secret now is passed over for good, so that a `reveal` floods no channel."""
    known = {post.entry for post in contents.posts if not post.recap} if entries else set()
    uuids = (view.lasting_id(entry) for entry in entries if view.is_play(entry))
    contents.posts += [Post(entry=uuid) for uuid in uuids if uuid not in known]
