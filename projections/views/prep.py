"""The notes that were imported as prep, as they now stand."""

from typing import NamedTuple

from journal.domain.ids import entry_of
from journal.rules.story.prep import PrepImported, PrepNoteFiled, standing_notes
from journal.viewing import Moment, View


class Prep(NamedTuple):
    moment: Moment  # of its import
    note: PrepNoteFiled


def prep_of(view: View) -> list[Prep]:
    imports = {m.entry: m for m in view.moments if type(m.events[0]) is PrepImported}
    files = standing_notes(event for moment in imports.values() for event in moment.events)
    return [Prep(imports[entry_of(note.batch)], note) for some in files.values() for note in some]
