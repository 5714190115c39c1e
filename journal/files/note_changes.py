"""What differs between the journal's prep notes and some files, each known by its path."""

import os
from pathlib import Path, PurePosixPath

from rapidfuzz.distance import Indel

from journal.text.erased import STAND_IN, could_have_said

_ALIKE = 0.6  # the share of their words that two versions of one note have in common

Sections = list[tuple[str, str]]  # each with its title


class NoteChanges:
    def __init__(
        self, known: dict[str, Sections], files: dict[str, Sections], folder: Path, *, again: bool
    ) -> None:
        """The paths start from the `folder`. Only `again` takes a file that had words erased."""
        self._known, self._again = known, again
        respelt = {file.casefold() for file in files}  # as some systems ignore case
        self.gone = [
            file
            for file in known
            if file not in files
            if file.casefold() in respelt or not os.path.lexists(folder / file)
        ]
        self.filed: list[str] = []
        self.dropped: list[str] = []
        self.erased: list[str] = []
        self.counts = dict.fromkeys(("new", "changed", "moved", "dropped", "unchanged"), 0)
        for file, sections in files.items():
            if sections:
                self._compare(file, sections)
            elif file in known:
                self.dropped.append(file)
                self.counts["dropped"] += 1

    def _compare(self, file: str, sections: Sections) -> None:
        was = file if file in self._known else self._earlier_name(file, sections)
        old = self._known.get(was or "", [])
        if was == file and old == sections:
            self.counts["unchanged"] += 1
        elif _erasures(old) > _erasures(sections) and not self._again:
            self.erased.append(file)
        else:
            self.counts["changed" if was == file else "moved" if was else "new"] += 1
            self.filed.append(file)
            self.dropped += [was] if was and was != file else []

    def _earlier_name(self, file: str, sections: Sections) -> str | None:
        """Of a file that was renamed; or moved, and perhaps edited."""
        text, name = _text(sections), PurePosixPath(file).name
        for gone in self.gone:
            old = _text(self._known[gone])
            is_the_same = old == text or ("[erased" in old and _was_erased_from(old, text))
            if is_the_same or (PurePosixPath(gone).name == name and _are_alike(old, text)):
                self.gone.remove(gone)
                return gone
        return None


def _text(sections: Sections) -> str:
    return "\n".join(text for _, text in sections)


def _erasures(sections: Sections) -> int:
    return sum(len(STAND_IN.findall(text)) for section in sections for text in section)


def _was_erased_from(old: str, text: str) -> bool:
    """If all of it was erased, it could have been anything."""
    return bool(STAND_IN.sub("", old).strip()) and could_have_said(old, text)


def _are_alike(old: str, text: str) -> bool:
    return Indel.normalized_similarity(old.split(), text.split()) >= _ALIKE
