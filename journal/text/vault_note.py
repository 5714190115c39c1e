"""A note of an exported vault. One marked block and the `shadows_` properties are ours, and so are
the aliases that we gave it. All the rest is the user's, and stays byte for byte."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from journal.text.digest import digest
from journal.text.front_matter import front_matter_of

OURS = "shadows_"
_ID, _GIVEN_ALIASES = f"{OURS}id", f"{OURS}aliases"
_END = "<!-- shadows:end -->"
_BEGINNING = re.compile(r"<!-- shadows:begin (\S+) (players|mc) (\w+) (\w+) -->")
_LINK = re.compile(r"\[\[([^\[\]|#\n]*)([^\[\]|\n]*)(?:\|([^\[\]\n]*))?]]")
_PATH = re.compile(r'(?:]\(|]: |"file": ?")<?([^\n"<>]{1,400}?\.md)\b', re.IGNORECASE)

Value = str | int | Sequence[str]


class Block(NamedTuple):
    """As its first line describes it."""

    id: str
    readers: str  # players or mc
    place: str  # a digest of the path that we gave the file
    start: int
    end: int | None  # none, if its last line is gone
    is_edited: bool


def _seal(body: str) -> str:
    """It holds through what editors do by themselves: other line ends and spacing, and the new
    targets that Obsidian gives to links when a file is renamed."""
    return digest(
        " ".join(_LINK.sub(lambda link: f"[[{link[2]}{link[3] or link[1]}]]", body).split())
    )


def link_targets(text: str) -> list[str]:
    """Of Obsidian's links, of Markdown's own, and of the cards on a canvas."""
    wiki = (link[1].strip().removesuffix("\\") for link in _LINK.finditer(text))
    return [*wiki, *(unquote(path) for path in _PATH.findall(text))]


class VaultNote:
    def __init__(self, text: str) -> None:
        self.text = text
        self.front = front_matter_of(text)
        self.block = _block_in(text)
        self._newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"

    @property
    def id(self) -> str | None:
        return self.block.id if self.block else next(iter(self.front.texts(_ID)), None)

    @property
    def is_edited(self) -> bool:
        """Whether the user's words are in our block, or there is no telling where it is."""
        return self.block.is_edited if self.block else _END in self.text

    def theirs(self) -> str:
        """The text without all that is ours. An edited block is left out too."""
        note = self
        if block := self.block:
            note = VaultNote(self.text[: block.start] + self.text[block.end or len(self.text) :])
        note = note.with_properties({}, ())
        is_bare = note.front.close and not note.text[: note.front.close].strip("\ufeff-\r\n ")
        return note.text[note.front.end :] if is_bare else note.text

    def with_block(self, note_id: str, readers: str, place: str, body: str) -> "VaultNote":
        first = f"<!-- shadows:begin {note_id} {readers} {place} {_seal(body)} -->"
        block = f"{first}\n\n{body}\n\n{_END}".replace("\n", self._newline)
        if self.block:
            return self._with(self.block.start, self.block.end, block)
        gap = self._newline * 2 if self.text[self.front.end :].strip() else ""
        return VaultNote(f"{self.text}{gap}{block}{self._newline}")

    def with_properties(self, values: Mapping[str, Value], aliases: Sequence[str]) -> "VaultNote":
        """Front matter that cannot be read is left as it is."""
        if self.front.is_broken or not (self.front.close or values):
            return self
        note = self
        if not self.front.close:
            start = int(self.text.startswith("\ufeff"))
            note = self._with(start, start, f"---{self._newline}" * 2)
        were_ours = note.front.texts(_GIVEN_ALIASES)
        own = [alias for alias in note.front.texts("aliases") if alias not in were_ours]
        ours = [alias for alias in aliases if alias not in own]
        note = note._without_aliases([a for a in were_ours if a not in ours])._with_aliases(ours)
        wanted = {f"{OURS}{key}": value for key, value in values.items()}
        note = note._with_our_keys(wanted | ({_GIVEN_ALIASES: ours} if ours else {}))
        return self if note.front.is_broken else note

    def _with(self, start: int, end: int | None, text: str) -> "VaultNote":
        return VaultNote(self.text[:start] + text + self.text[end:])

    def _without_lines(self, spans: Sequence[tuple[int, int]]) -> str:
        """Of the front matter, in their order. A comment of the user's in them stays."""
        text = self.text
        for start, end in reversed(spans):
            remarks = (one.text for one in self.front.remarks if start <= one.start < end)
            text = text[:start] + "".join(remark + self._newline for remark in remarks) + text[end:]
        return text

    def _with_our_keys(self, wanted: Mapping[str, Value]) -> "VaultNote":
        old = [one for one in self.front.properties if one.key.startswith(OURS)]
        if {one.key: one.texts for one in old} == {k: _texts(v) for k, v in wanted.items()}:
            return self
        text = self._without_lines([(one.start, one.end) for one in old])
        place = old[0].start if old else self.front.close
        lines = "".join(f"{key}: {_written(value)}{self._newline}" for key, value in wanted.items())
        return VaultNote(text[:place] + lines + text[place:])

    def _without_aliases(self, going: Sequence[str]) -> "VaultNote":
        listed, text = self.front.get("aliases"), self.text
        if not listed or not (items := [item for item in listed.items if item.text in going]):
            return self
        if items == listed.items:
            return VaultNote(self._without_lines([(listed.start, listed.end)]))
        if listed.is_a_line_an_item:
            lines = [(text.rfind("\n", 0, i.start) + 1, text.index("\n", i.end) + 1) for i in items]
            return VaultNote(self._without_lines(lines))
        for item in reversed(items):
            text = text[: item.start] + re.sub(r"\A *, ?", "", text[item.end :], count=1)
        return VaultNote(text)

    def _with_aliases(self, aliases: Sequence[str]) -> "VaultNote":
        listed, newline = self.front.get("aliases"), self._newline
        coming = [_written(one) for one in aliases if one not in self.front.texts("aliases")]
        if not coming:
            return self
        if listed is None:
            close = self.front.close
            return self._with(close, close, f"aliases: [{', '.join(coming)}]{newline}")
        start, stop = listed.value.start, listed.value.stop
        if listed.is_a_line_an_item:
            indent = self.text[self.text.rfind("\n", 0, start) + 1 : start]
            lines = "".join(f"{indent}- {alias}{newline}" for alias in coming)
            return self._with(listed.end, listed.end, lines)
        if listed.items and listed.items[0].start > start:  # it is in brackets
            end = listed.items[-1].end
            return self._with(end, end, ", ".join(["", *coming]))
        space = "" if self.text[start - 1].isspace() else " "
        return self._with(
            start, stop, f"{space}[{', '.join([*map(_written, listed.texts), *coming])}]"
        )


def _block_in(text: str) -> Block | None:
    if not (first := _BEGINNING.search(text)):
        return None
    note_id, readers, place, seal = first.groups()
    last = text.find(_END, first.end())
    if last < 0:
        return Block(note_id, readers, place, first.start(), None, True)
    is_edited = _seal(text[first.end() : last]) != seal
    return Block(note_id, readers, place, first.start(), last + len(_END), is_edited)


def _texts(value: Value) -> list[str]:
    return [str(value)] if isinstance(value, str | int) else list(value)


def _written(value: Value) -> str:
    """JSON is YAML too, and always has its text in quotes."""
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
