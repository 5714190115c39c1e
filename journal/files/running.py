"""`run`: logging session files in one transaction."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from journal.errors import JournalError, RefusedError, StorageError, UsageError, located
from journal.files.rerunning import (
    erased_as,
    first_new,
    known_as,
    sources,
    taken_from,
    with_erased_lines,
)
from journal.files.session_files import Line, Script, SessionFile
from journal.history.decider import Draft
from journal.history.entry import Entry
from journal.history.markers import ASIDES, EntryInserted, FileAccepted, Marker
from journal.language.grammar import Grammar
from journal.language.syntax import ParsedLine
from journal.reading.expectation import expect
from journal.rules.story.sessions import Init
from journal.text.matching import loose, quote
from journal.text.values import spans
from journal.text.wording import counted
from journal.writing.handler import handle, lexicon_of
from journal.writing.receipt import Receipt, write_receipt
from journal.writing.suggesting import Suggester
from journal.writing.transaction import Transaction


class Audience:
    """Who watches a run. This one has no screen, and takes every receipt."""

    verbs: Grammar | None = None  # with some of its own

    def wants_receipts(self, entries: int) -> bool:
        return True

    def show(self, line: ParsedLine) -> Any:
        """Answer a line that only shows something. What it gives is kept in the transcript."""

    def progress(self, done: int, total: int) -> None:
        """Told after each line."""


class Transcript(list[Receipt]):
    """A run's receipts."""

    def __init__(self) -> None:
        self.shown: list[Any] = []  # the receipts again, with the audience's answers between them
        self.checks = 0
        self.notices: list[str] = []  # that had no receipt to go with
        self.summary = ""

    def add(self, receipt: Receipt) -> None:
        self.append(receipt)
        self.shown.append(receipt)


class Run:
    def __init__(
        self,
        files: Sequence[SessionFile],
        audience: Audience,
        again: bool,
        start: int | None,
        mc: bool,
    ) -> None:
        if start is not None and (again or len(files) > 1 or start < 1):
            raise UsageError("--from takes one file, and no --again.", "Try: run FILE --from LINE")
        self._script = Script(files, audience.verbs)
        self._audience = audience
        self._start = 1 if again else start  # whatever was taken before; None for the new lines
        self._mc = mc

    def play(self, transaction: Transaction) -> Transcript:
        history, transcript = transaction.repository.story.history, Transcript()
        before = history.head
        for file, lines in self._script.files:
            head, told = history.head, len(transcript)
            self._play_file(transaction, file.path, lines, transcript)
            if file.guess and history.head > head:
                (transcript[told] if transcript[told:] else transcript).notices.append(file.guess)
        transcript.summary = _summary(history.since(before))
        return transcript

    def _play_file(
        self, transaction: Transaction, path: Path, lines: list[Line], transcript: Transcript
    ) -> None:
        story = transaction.repository.story
        file = known_as(path, transaction.repository.store.folder, story.history)
        taken, checks = taken_from(story.history, file)
        if not taken and (erased := erased_as(file, lines, story.history)):
            file, (taken, checks) = erased, taken_from(story.history, erased)
        lines, erased_lines = with_erased_lines(lines, taken)
        if self._start is None:
            first = first_new(path, lines, taken, checks, story.history)
        else:
            first = sum(line.number < self._start for line in lines)
            # A campaign starts once, so running it all again passes over `init`.
            if taken and lines and not first and loose(lines[0].text.split()[0]) == Init.verb:
                first = 1
        if not story.history.head and first:
            raise UsageError("A new journal starts with its `init` line.", "Leave out --from.")
        transcript.notices += _passed_over(path, lines, erased_lines, first)
        origins = sources(file, lines, first, None if self._start is None else taken)
        lexicon = partial(lexicon_of, transaction.repository)
        answer = self._audience.wants_receipts(len(origins))
        for index in range(first, len(lines)):
            try:
                if line := self._script.parse(lines[index], lexicon()):
                    line = line._replace(mc=line.mc or self._mc)
                    if line.said.verb.name == "expect":
                        expect(
                            story, transaction.repository.rulebook(), **line.said.given, mc=line.mc
                        )
                        transcript.checks += 1
                    elif not line.said.verb.command or (
                        index not in origins and not line.said.given
                    ):
                        transcript.shown.append(self._audience.show(line))
                        if index in origins:  # in words. The next entry says that it was passed.
                            origins = sources(
                                file, lines, index + 1, taken_from(story.history, file)[0]
                            )
                            origins.pop(-1, None)
                    elif index not in origins:
                        raise UsageError(
                            "In a file, a line that starts so only shows something.",
                            "Start it with its verb.",
                        )
                    else:
                        receipt = handle(transaction, line, origins[index], answer=answer)
                        if answer:
                            transcript.add(receipt)
            except StorageError:
                raise
            except JournalError as error:
                Suggester(transaction.repository, transaction.author, mc=self._mc).add_to(
                    error, lines[index].text
                )
                if mistakes := self._script.mistakes_from(lines[index], lexicon):
                    mistakes.suggestions = error.suggestions
                    raise mistakes from None
                error.message += " Nothing was logged."
                raise located(error, f"{path}:{lines[index].number}") from None
            self._audience.progress(index + 1 - first, len(lines) - first)
        if -1 in origins:
            draft = Draft([(None, (FileAccepted(file=file),))])
            typed = f"run {quote(file)} --from {self._start}"
            entry, changes = transaction.append(draft, typed, origins[-1])
            transcript.add(write_receipt(story, entry, changes, None, (), (), mc=self._mc))


def _passed_over(
    path: Path, lines: list[Line], erased: dict[int, int | None], first: int
) -> list[str]:
    """Lines whose words were erased are never logged again."""
    for index in (index for index in erased if index >= first):
        raise RefusedError(
            f"{path}:{lines[index].number}: the words of this line were erased from entry "
            f"{erased[index]}, and running it would bring them back. Nothing was logged.",
            "Delete the line from the file, or type what you want of it yourself.",
        )
    if not erased:
        return []
    numbers = spans([lines[index].number for index in erased])
    which = (
        f"Lines {numbers} of {path} were" if len(erased) > 1 else f"Line {numbers} of {path} was"
    )
    return [f"{which} logged before, and erased since. The file may still hold the words."]


def _summary(entries: list[Entry]) -> str:
    if not entries:
        return "No new lines to log. To log them all once more, add --again."
    span = "-".join(map(str, dict.fromkeys((entries[0].number, entries[-1].number))))
    logged = f"Logged {counted(len(entries), 'entry', 'entries')}: {span}"
    # A range would not take back `init`, or a correction to what came before the run.
    play = [e.number for e in entries if not isinstance(e.events[0], (Marker, *ASIDES))]
    markers = [event for e in entries for event in e.events if isinstance(event, Marker)]
    corrected = (m.entry - 1 if isinstance(m, EntryInserted) else m.entry for m in markers)
    if not play or play[0] == 1 or min(corrected, default=play[0]) < play[0]:
        return logged
    if len(play) == 1:
        return f"{logged}. To take it back: strike {play[0]}"
    return f"{logged}. To take them back: strike {play[0]}-{play[-1]}"
