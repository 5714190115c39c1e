"""Which file each page of a vault goes in."""

import re
from collections import defaultdict
from itertools import count

from journal.text.digest import digest
from journal.text.vault_note import VaultNote, link_targets
from projections.vault.folder import Folder, file_name, same_name
from projections.vault.pages import Page

THEIRS = "theirs"  # in place of a digest, for a file that the user has named


class Placing:
    """A note is found by its id. We rename only a file that has the name we gave it, and only if
    no link of the user's would break."""

    def __init__(self, folder: Folder, campaign: str, pages: list[Page]) -> None:
        self._notes = folder.notes
        self.files: dict[str, list[str]] = defaultdict(list)  # by id: the first, and any copies
        for path in sorted(folder.notes, key=lambda path: not self.is_as_we_named_it(path)):
            if (note_id := folder.notes[path].id) and note_id.startswith(f"{campaign}-"):
                self.files[note_id].append(path)
        ours = {path for paths in self.files.values() for path in paths}
        self._linked = {
            same_name(target)
            for path, note in folder.notes.items()
            for target in link_targets(_as_it_will_stay(note) if path in ours else note.text)
        }
        self._linked |= {same_name(path) for text in folder.canvases for path in link_targets(text)}
        self._taken = {same_name(path) for path in folder.notes}
        self._taken |= {same_name(path) for path in folder.others if path.lower().endswith(".md")}
        self.outdated: list[str] = []  # names that we would have changed
        self.paths = {page.id: self._path_for(page) for page in pages}

    def every_path(self) -> set[str]:
        """Once the notes have been written and renamed."""
        moving = {self.files[page][0] for page in self.paths if page in self.files}
        return (self._notes.keys() - moving) | {*self.paths.values()}

    def is_as_we_named_it(self, path: str) -> bool:
        block = self._notes[path].block
        return bool(block and block.place == digest(path))

    def is_linked(self, path: str) -> bool:
        return same_name(path) in self._linked

    def _path_for(self, page: Page) -> str:
        name = f"{page.folder}/{file_name(page.title)}"
        if old := next(iter(self.files.get(page.id, ())), None):
            is_current = re.fullmatch(rf"{re.escape(name)}( \(\d+\))?\.md", old)
            if is_current or not self.is_as_we_named_it(old):
                return old
            is_the_same_name = same_name(old) == same_name(f"{name}.md")
            if self._notes[old].is_edited or self.is_linked(old):
                self.outdated += [] if is_the_same_name else [old]
                return old
            if is_the_same_name and f"{name}.md" not in self._notes:  # as when an NPC becomes a PC
                return f"{name}.md"
        paths = (f"{name}.md" if number == 1 else f"{name} ({number}).md" for number in count(1))
        path = next(path for path in paths if same_name(path) not in self._taken)
        self._taken.add(same_name(path))
        return path


def _as_it_will_stay(note: VaultNote) -> str:
    return note.text if note.is_edited else note.theirs()
