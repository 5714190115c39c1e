"""`import notes`: what is new or changed in some files, as one entry."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from journal.files.importing import Imported
from journal.files.note_changes import NoteChanges, Sections
from journal.files.note_files import NoteFiles, readable
from journal.history.story import Story
from journal.language.syntax import ParsedLine
from journal.rules.story.prep import ImportNotes, PrepEvent, PrepImported, PrepNote, standing_notes
from journal.text.matching import quote
from journal.text.paths import relative_name
from journal.text.wording import some_of
from journal.writing.handler import handle
from journal.writing.transaction import Transaction


class NotesImport(NamedTuple):
    read: NoteFiles
    prune: bool
    again: bool
    mc: bool

    def log(self, transaction: Transaction) -> Imported:
        story, folder = transaction.repository.story, transaction.repository.store.folder
        public, source = self.read.public, self.read.source
        files = {readable(relative_name(path, folder)): some for path, some in self.read.files}
        # What is still secret is new to the players.
        changes = NoteChanges(_known(story, public=public), files, folder, again=self.again)
        inside = PurePosixPath(readable(relative_name(source, folder)))
        gone = [file for file in changes.gone if self.read.is_a_folder and _is_in(file, inside)]
        notices = [*self._notices(changes, gone), *self.read.notices]
        dropped = (*changes.dropped, *(gone if self.prune else ()))
        if not (changes.filed or dropped):
            return Imported(None, [*notices, "Nothing new to import."])
        if not public:
            notices += _about_secrecy(story, [*changes.filed, *dropped])
        notes = tuple(
            PrepNote(file=file, title=title, text=text)
            for file in changes.filed
            for title, text in files[file]
        )
        name = readable(source.resolve().name or str(source))
        command = ImportNotes(source=name, notes=notes, dropped=dropped, secret=not public)
        line = ParsedLine(command, f"import notes {quote(name)}", mc=self.mc)
        receipt = handle(transaction, line)
        return Imported(replace(receipt, notices=[*notices, *receipt.notices]), notices)

    def _notices(self, changes: NoteChanges, gone: list[str]) -> Iterator[str]:
        if counts := [f"{count:,} {how}" for how, count in changes.counts.items() if count]:
            yield f"Files: {', '.join(counts)}."
        if changes.erased:
            yield (
                f"Left out, as words were erased from them: {some_of(changes.erased)}. Take those "
                "words out of the files, and then add --again."
            )
        if gone and self.prune:
            yield f"Dropped, as their files are gone: {some_of(gone)}."
        elif gone:
            yield f"Kept, though their files are gone: {some_of(gone)}. To drop them, add --prune."


def _known(story: Story, *, public: bool) -> dict[str, Sections]:
    imports = (one.events for one in story.history.live() if type(one.events[0]) is PrepImported)
    notes = standing_notes(
        event
        for events in imports
        for event in events
        if isinstance(event, PrepEvent) and not (public and story.state.is_secret(event.batch))
    )
    return {file: [(note.title, note.text) for note in some] for file, some in notes.items()}


def _about_secrecy(story: Story, files: list[str]) -> Iterator[str]:
    if were_public := sorted(_known(story, public=True).keys() & files):
        yield f"Without --public, the players keep what they had of {some_of(were_public)}."
    yield "Prep is secret. To find it: search WORDS --mc, or: about WHO --mc"


def _is_in(file: str, folder: PurePosixPath) -> bool:
    path = PurePosixPath(file)
    return path.is_relative_to(folder) and ".." not in path.relative_to(folder).parts
