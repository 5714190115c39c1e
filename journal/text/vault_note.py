"""A note of an exported vault. One marked block and the `shadows_` properties are ours, and so are
the aliases that we gave it. All the rest is the user's, and stays byte for byte."""

import json
import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from journal.text.front_matter import Property, front_matter_of

OURS = "shadows_"
_ID, _GIVEN_ALIASES = f"{OURS}id", f"{OURS}aliases"
_END = "<!-- shadows:end -->"
_BEGINNING = re.compile(r"<!-- shadows:begin (\S+) (players|mc) (\w+) (\w+) -->")
_LINK = re.compile(r"\[\[([^\[\]|#\n]*)[^\[\]|\n]*(?:\|([^\[\]\n]*))?]]")

Value = str | int | Sequence[str]


class Block(NamedTuple):
    """As its first line describes it."""

    id: str
    readers: str  # players or mc
    place: str  # a digest of the path that we gave the file
    start: int
    end: int | None  # none, if its last line is gone
    is_edited: bool


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:10]


def _seal(body: str) -> str:
    """It holds through what editors do by themselves: other line ends and spacing, and the new
    targets that Obsidian gives to links when a file is renamed."""
    return digest(" ".join(_LINK.sub(lambda link: f"[[{link[2] or link[1]}]]", body).split()))


def link_targets(text: str) -> list[str]:
    return [link[1].strip().removesuffix("\\") for link in _LINK.finditer(text)]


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
        note = note._with_aliases([a for a in were_ours if a not in ours], ours)
        wanted = {f"{OURS}{key}": value for key, value in values.items()}
        note = note._with_our_keys(wanted | ({_GIVEN_ALIASES: ours} if ours else {}))
        return self if note.front.is_broken else note

    def _with(self, start: int, end: int | None, text: str) -> "VaultNote":
        return VaultNote(self.text[:start] + text + self.text[end:])

    def _with_our_keys(self, wanted: Mapping[str, Value]) -> "VaultNote":
        old = [one for one in self.front.properties if one.key.startswith(OURS)]
        if {one.key: one.texts for one in old} == {k: _texts(v) for k, v in wanted.items()}:
            return self
        text, place = self.text, old[0].start if old else self.front.close
        for one in reversed(old):
            text = text[: one.start] + text[one.end :]
        lines = "".join(f"{key}: {_written(value)}{self._newline}" for key, value in wanted.items())
        return VaultNote(text[:place] + lines + text[place:])

    def _with_aliases(self, going: Sequence[str], ours: Sequence[str]) -> "VaultNote":
        listed = self.front.get("aliases")
        have = listed.texts if listed else []
        coming = [_written(alias) for alias in ours if alias not in have]
        if not coming and set(going).isdisjoint(have):
            return self
        if listed is None:
            line = f"aliases: [{', '.join(coming)}]{self._newline}"
            return self._with(self.front.close, self.front.close, line)
        kept = [item for item in listed.items if item.text not in going]
        if not (kept or coming or "#" in self.text[listed.start : listed.end]):
            return self._with(listed.start, listed.end, "")
        if listed.is_a_line_an_item:
            return self._with_alias_lines(listed, going, coming)
        is_a_list = self.text[listed.value].startswith("[")
        theirs = [self.text[i.start : i.end] if is_a_list else _written(i.text) for i in kept]
        space = "" if self.text[listed.value.start - 1].isspace() else " "
        items = ", ".join([*theirs, *coming])
        return self._with(listed.value.start, listed.value.stop, f"{space}[{items}]")

    def _with_alias_lines(
        self, listed: Property, going: Sequence[str], coming: Sequence[str]
    ) -> "VaultNote":
        text = self.text
        indent = text[text.rfind("\n", 0, listed.value.start) + 1 : listed.value.start]
        lines = "".join(f"{indent}- {alias}{self._newline}" for alias in coming)
        text = text[: listed.end] + lines + text[listed.end :]
        for item in reversed(listed.items):
            if item.text in going:
                text = (
                    text[: text.rfind("\n", 0, item.start) + 1]
                    + text[text.index("\n", item.end) + 1 :]
                )
        return VaultNote(text)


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
