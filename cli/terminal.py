"""The prompt's keys: completion, history, the preview and the status bar."""

import asyncio
import math
import time
from collections.abc import AsyncGenerator, Iterator
from contextlib import suppress
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import ColorDepth

import projections
from cli.completion import complete_line
from cli.prompt import LEAVING, WHAT_IF, Prompt
from journal import JournalError
from journal.frontend.lines import Preview, preview
from journal.frontend.recall import Recall
from journal.text.matching import printable, quote
from projections.text.status import status_of
from projections.text.writer import clipped

_HABIT_SECONDS = 2
_POLL_SECONDS = 0.5
_MOST_ROWS = 8


class _Completer(Completer):
    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        if (asked := self._prompt.asked) and " " not in text:
            words = [*asked.choices, *(asked.walk.words() if asked.walk else ())]
            fits = [word for word in words if word.casefold().startswith(text.casefold())]
            yield from (Completion(answer, -len(text)) for answer in fits)
            if fits or not asked.walk:
                return
        start, found = complete_line(self._prompt.app, text)
        for word, about in found:
            yield Completion(f"{quote(word)} ", start - len(text), word, printable(about))


class _History(History):
    """Asked afresh for each line, so that the up arrow never brings a secret."""

    def __init__(self, recall: Recall) -> None:
        super().__init__()
        self._recall = recall

    async def load(self) -> AsyncGenerator[str, None]:
        for line in self.load_history_strings():
            yield line

    def load_history_strings(self) -> list[str]:
        with suppress(JournalError):
            return [printable(line) for line in reversed(self._recall.lines())]
        return []

    def store_string(self, string: str) -> None:
        """A line is kept only once we know what it logged."""


class Terminal:
    def __init__(self, prompt: Prompt) -> None:
        self._prompt, self._app = prompt, prompt.app
        self._status: tuple[tuple[int, int], str] = ((0, 0), "")
        self._previewed: tuple[str, Preview | None] = "", None
        self._is_previewing, self._picked_at = False, -math.inf
        self._recall = Recall(self._app.campaign, mc=self._app.mc)
        self._session: PromptSession[str] = PromptSession(
            self._label,
            history=_History(self._recall),
            completer=_Completer(prompt),
            complete_while_typing=False,
            key_bindings=self._picking_keys(),
            bottom_toolbar=self._toolbar,
            reserve_space_for_menu=5,
            color_depth=None if self._app.screen.has_colour else ColorDepth.MONOCHROME,
        )

    def _label(self) -> str:
        asked = self._prompt.asked
        words = ("what if" if self._app.is_what_if else "", printable(asked.text) if asked else "")
        return " ".join([*filter(None, words), "> "])

    def _picking_keys(self) -> KeyBindings:
        """A suggestion's number needs no Enter."""
        keys = KeyBindings()

        def is_a_pick(number: str) -> bool:
            asked = self._prompt.asked
            return bool(asked and number in asked.choices) and not self._session.default_buffer.text

        def pick(event: KeyPressEvent) -> None:
            self._picked_at = time.monotonic()
            event.current_buffer.insert_text(event.data)
            event.current_buffer.validate_and_handle()

        @Condition
        def is_from_habit() -> bool:
            """An Enter right after the number would pass the next question over."""
            is_soon = time.monotonic() - self._picked_at < _HABIT_SECONDS
            return is_soon and bool(self._prompt.asked) and not self._session.default_buffer.text

        @keys.add("enter", filter=is_from_habit)
        def let_it_go(event: KeyPressEvent) -> None:
            self._picked_at = -math.inf

        for number in "123456789":
            keys.add(number, filter=Condition(partial(is_a_pick, number)))(pick)
        return keys

    def run(self) -> None:
        title = projections.brief(self._app.campaign, mc=self._app.mc)["title"]
        self._app.screen.line(f"{title}. Tab completes, `help` lists the verbs, `quit` leaves.")
        while True:
            try:
                typed = self._session.prompt(pre_run=self._start_watching)
            except KeyboardInterrupt:
                typed = "stop" if self._prompt.asked and self._prompt.asked.walk else ""
            except EOFError:
                typed = "quit"
            if not all(map(self._hear, self._commands_in(typed))):
                return

    def _commands_in(self, typed: str) -> list[str]:
        """Several lines pasted at once are several commands, unless they start as a note."""
        verb = self._app.verbs.find(next(iter(typed.split()), "").rstrip(":"))
        return [typed] if verb and verb.name == "note" else typed.split("\n")

    def _hear(self, line: str) -> bool:
        before, self._previewed, self._is_previewing = 0, ("", None), False

        with suppress(JournalError):
            before = self._app.campaign.head
        goes_on = self._prompt.hear(line)
        self._status = (0, 0), self._status[1]
        with suppress(JournalError):
            if line.strip():
                self._recall.add(line, before)
        return goes_on

    def _toolbar(self) -> StyleAndTextTuples:
        what_if = f"{WHAT_IF}\n" if self._app.is_what_if else ""
        return [*self._preview(), ("bold", what_if), ("", self._status_bar())]

    def _preview(self) -> StyleAndTextTuples:
        typed, app = self._session.default_buffer.text.strip(), self._app
        if typed != self._previewed[0] and not self._is_previewing:
            self._is_previewing = True
            self._session.app.create_background_task(self._preview_aside(typed))
        seen = self._previewed[1] if typed else None
        text, width = printable(seen.text if seen else ""), app.screen.width - 3
        # Each thing has a row of its own, if they do not all fit in one.
        rows = [text]
        if seen and clipped(text, width) != text:
            lines, last = list(map(printable, seen.lines)), _MOST_ROWS - 1
            rows = lines[:last] + (["; ".join(lines[last:])] if lines[last:] else [])
        mark, style = ("=", "bold") if seen and seen.would_log else (" ", "italic")
        return [(f"noreverse {style}", f"{mark} {clipped(row, width)}\n") for row in rows]

    async def _preview_aside(self, typed: str) -> None:
        """In a thread, so that a key never waits for it."""
        try:
            self._previewed = typed, await asyncio.to_thread(self._preview_of, typed)
        finally:
            self._is_previewing = False
        self._session.app.invalidate()

    def _preview_of(self, typed: str) -> Preview | None:
        lines = [line for line in map(str.strip, self._commands_in(typed)) if line]
        if len(lines) < 2:
            return self._preview_of_one(typed)
        # Each is shown as typed, since it may rest on the one before.
        return Preview([f"{len(lines)} lines, each run in turn", *lines], True)

    def _preview_of_one(self, typed: str) -> Preview | None:
        app, asked = self._app, self._prompt.asked
        line = asked.walk.meant(app, typed) if asked and asked.walk else app.spelt_out(typed)
        is_answer = typed in LEAVING or (asked and asked.chosen(typed))
        if is_answer or not (" " in line or app.verbs.find(typed)):
            return None
        return preview(app.campaign, line, app.verbs, mc=app.mc)

    def _status_bar(self) -> str:
        with suppress(JournalError):
            if self._status[0][1] != self._app.screen.width:  # else `_watch` says when
                campaign, width = self._app.campaign, self._app.screen.width
                self._status = (campaign.head, width), status_of(campaign, width, mc=self._app.mc)
        return self._status[1]

    def _start_watching(self) -> None:
        self._session.app.create_background_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            # A file that is being copied cannot be read. If that lasts, the next command says so.
            with suppress(JournalError):
                notices, entries = self._prompt.news()
                if self._recall.forget_what_was_erased():
                    buffer = self._session.default_buffer
                    buffer.reset(buffer.document)  # so that it asks for its history again
                if notices or entries:
                    await run_in_terminal(partial(self._prompt.show, notices, entries))
                if notices or self._status[0][0] != self._app.campaign.head:
                    self._status = (0, 0), self._status[1]
                    self._session.app.invalidate()
