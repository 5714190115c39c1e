"""`play`: the terminal side of the prompt."""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import ColorDepth

import projections
from cli.app import App
from cli.completion import complete
from cli.conversation import Conversation
from cli.render.status import status_bar
from journal import JournalError
from journal.frontend.lines import recallable, recent_lines
from journal.language.text import printable
from journal.language.words import QUOTES, quote, split

_POLL_SECONDS = 0.5
_REMEMBERED = 500


class _Completer(Completer):
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        if self._conversation.answers and " " not in text:
            fits = [answer for answer in self._conversation.answers if answer.startswith(text)]
            yield from (Completion(answer, -len(text)) for answer in fits)
            return
        words = split(text)
        # The word being typed starts at a quote that is still open, or else after the last space.
        opened = [word.start for word in words if word.text[:1] in QUOTES and not word.quoted]
        start = opened[-1] if opened else words[-1].start if text[-1:].strip() else len(text)
        before = [word for word in words if word.start < start]
        for word, about in complete(
            self._conversation.app, before, text, text[start:].strip(QUOTES)
        ):
            yield Completion(f"{quote(word)} ", start - len(text), word, printable(about))


class _History(InMemoryHistory):
    """Earlier nights' lines come from the journal itself. The up arrow never brings a secret."""

    def __init__(self, app: App) -> None:
        self._app = app
        super().__init__(list(map(printable, recent_lines(app.campaign, _REMEMBERED, mc=app.mc))))

    def append_string(self, string: str) -> None:
        with suppress(JournalError):
            for line in recallable(self._app.campaign, [string], mc=self._app.mc):
                super().append_string(printable(line))


def play(app: App) -> None:
    conversation = Conversation(app)
    app.at_prompt = True
    gc.freeze()
    gc.enable()  # this command lasts all night
    if not (sys.stdin.isatty() and app.screen.is_terminal):
        for line in sys.stdin:
            if not conversation.hear(line):
                break
            app.screen.lines(filter(None, [conversation.question]))
            app.screen.out.flush()
        return
    title = projections.brief(app.campaign, mc=app.mc)["title"]
    app.screen.line(f"{title}. Tab completes, `help` lists the verbs, `quit` leaves.")
    _Terminal(conversation).run()


class _Terminal:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._app = conversation, conversation.app
        self._status: tuple[tuple[int, int], str] = ((0, 0), "")
        self._session: PromptSession[str] = PromptSession(
            lambda: f"{printable(conversation.question)} > ".lstrip(),
            history=_History(self._app),
            completer=_Completer(conversation),
            complete_while_typing=False,
            bottom_toolbar=self._toolbar,
            reserve_space_for_menu=5,
            color_depth=None if self._app.screen.has_colour else ColorDepth.MONOCHROME,
        )

    def run(self) -> None:
        while True:
            try:
                typed = self._session.prompt(pre_run=self._start_watching)
            except KeyboardInterrupt:
                typed = ""
            except EOFError:
                typed = "quit"
            # Several lines pasted at once are several commands.
            if not all(map(self._conversation.hear, typed.split("\n"))):
                return

    def _toolbar(self) -> str:
        with suppress(JournalError):
            key = self._app.campaign.head, self._app.screen.width
            if key != self._status[0]:
                self._status = (
                    key,
                    status_bar(projections.sheets(self._app.campaign, mc=self._app.mc), key[1]),
                )
        return self._status[1]

    def _start_watching(self) -> None:
        self._session.app.create_background_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                rows, head = self._conversation.news(), self._app.campaign.head
            except JournalError:  # the next command will say what is wrong
                return
            if rows:
                await run_in_terminal(lambda rows=rows: self._conversation.show(rows))  # type: ignore[misc]
            if self._status[0][0] != head:
                self._session.app.invalidate()
