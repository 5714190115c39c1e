"""The MC's prep: notes that come in from files.

They are no part of the state, so that however many there are, a roll has none of them to load.
"""

from collections.abc import Iterable

from journal.domain.command import Command, Sentence, Text
from journal.domain.event import Event, Introduction
from journal.domain.follow_up import Data
from journal.domain.marks import Naming, Thing, Words
from journal.domain.state import State


class PrepImported(Introduction):
    """Notes came in from a file or a folder. The events after this one are what changed."""

    kind = "prep_imported"
    told = "Imported notes from {source}"
    recounted = ""
    source: Naming


class PrepEvent(Event):
    quiet, is_prose = True, True
    recounted = ""
    batch: Thing  # the import that it is part of
    file: Naming  # relative to the journal


class PrepNoteFiled(PrepEvent):
    """A file's note, or one section of a long one. It replaces what earlier imports had of it."""

    kind, told = "prep_note_filed", "Prep: {title}"
    title: Words
    text: Words


class PrepNoteDropped(PrepEvent):
    """A file's note is no longer wanted, or has come in again under another name."""

    kind, told = "prep_note_dropped", "Prep dropped: {file}"


def standing_notes(events: Iterable[Event]) -> dict[str, list[PrepNoteFiled]]:
    """Each file's sections, as the latest import of it has them."""
    files: dict[str, list[PrepNoteFiled]] = {}
    for event in events:
        if isinstance(event, PrepNoteDropped):
            files.pop(event.file, None)
        elif isinstance(event, PrepNoteFiled):
            if event.file not in files or files[event.file][0].batch != event.batch:
                files[event.file] = []
            files[event.file].append(event)
    return files


class PrepNote(Data):
    file: Naming
    title: Text
    text: Sentence


class ImportNotes(Command):
    """What is new or changed in some files, as one entry."""

    verb = "import-notes"
    source: Naming
    notes: tuple[PrepNote, ...] = ()
    dropped: tuple[Naming, ...] = ()

    def decide(self, state: State, entry: int) -> list[Event]:
        batch = f"p{entry}"
        return [
            PrepImported(id=batch, secret=self.secret, source=self.source),
            *(PrepNoteDropped(batch=batch, file=file) for file in self.dropped),
            *(PrepNoteFiled(batch=batch, **vars(note)) for note in self.notes),
        ]
