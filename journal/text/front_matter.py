"""The properties at the top of a Markdown file, with the place of each, so that one can be
changed and the rest left byte for byte."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import yaml

_FENCED = re.compile(r"\ufeff?---[ \t]*\r?\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.S | re.M)
_BEGUN = re.compile(r"\ufeff?\s*---\s*\n[\w -]+:")
_REMARK = re.compile(r"(?<!\S)#[^\r\n]*")


class Item(NamedTuple):
    text: str
    start: int
    end: int


class Property(NamedTuple):
    key: str
    items: list[Item]  # one, unless it is a list
    start: int  # of its first line
    end: int  # of its last
    value: slice
    is_a_line_an_item: bool

    @property
    def texts(self) -> list[str]:
        return [item.text for item in self.items]


class FrontMatter(NamedTuple):
    properties: list[Property]
    close: int = 0  # where its closing line starts; 0 if the file has none
    end: int = 0  # where the body starts
    is_broken: bool = False
    remarks: Sequence[Item] = ()  # YAML's comments

    def get(self, key: str) -> Property | None:
        return next((one for one in self.properties if one.key.casefold() == key), None)

    def texts(self, key: str) -> list[str]:
        return found.texts if (found := self.get(key)) else []


def front_matter_of(text: str) -> FrontMatter:
    """Every value stays the text that was typed, so that a name such as No is not made false."""
    if not (fenced := _FENCED.match(text)):
        return FrontMatter([], is_broken=bool(_BEGUN.match(text)))
    try:
        root = yaml.compose(fenced[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return FrontMatter([], is_broken=True)
    if root is not None and (not isinstance(root, yaml.MappingNode) or root.flow_style):
        return FrontMatter([], is_broken=True)
    offset, close = fenced.span(1)
    properties = [_property(text, offset, *pair) for pair in (root.value if root else ())]
    edges = [at for one in properties for item in one.items for at in (item.start, item.end)]
    edges = [offset, *edges, close]
    remarks = [
        Item(found[0], *found.span())
        for gap in zip(edges[::2], edges[1::2], strict=True)
        for found in _REMARK.finditer(text, *gap)
    ]
    return FrontMatter(properties, close, fenced.end(), remarks=remarks)


def _property(text: str, offset: int, key: yaml.Node, value: yaml.Node) -> Property:
    def item(node: yaml.Node) -> Item:
        start, end = offset + node.start_mark.index, offset + node.end_mark.index
        written = text[start:end].rstrip()  # a link with no quotes is a list in a list to YAML
        is_plain = isinstance(node, yaml.ScalarNode)
        return Item(node.value.strip() if is_plain else written, start, start + len(written))

    whole = item(value)
    is_a_list = isinstance(value, yaml.SequenceNode) and not whole.text.startswith("[[")
    items = list(map(item, value.value)) if is_a_list else [whole]
    is_in_lines = is_a_list and not whole.text.startswith("[")
    start = text.rfind("\n", 0, offset + key.start_mark.index) + 1
    last = max(items[-1].end if is_in_lines else whole.end, offset + key.end_mark.index)
    return Property(
        item(key).text,
        [one for one in items if one.text],
        start,
        text.index("\n", last) + 1,
        slice(whole.start, whole.end),
        is_in_lines,
    )
