"""Words that start with someone's name, and go on to say more."""

import re
from collections.abc import Collection

from journal.domain.names import called, has_the_words, played_by
from journal.domain.state import State

_BEFORE_THE_REST = re.compile(r"\s*[,;:]\s*|\s+[-–—]\s+|\s+")
_LEADING = ("for", "because", "since", "after", "who", "to")
_LONGEST_NAME = 12  # words


def is_a_name(state: State, words: str) -> bool:
    """A whole one, or whole words of one."""
    is_an_id = words.startswith("@") and state.character(words[1:])
    is_a_part = any(has_the_words(one, words) for one in state.characters.values())
    return bool(is_an_id or is_a_part or played_by(state, words))


def name_and_rest(
    state: State, text: str, *, has_a_rest: bool = False, ends_at: Collection[str] = ()
) -> tuple[str, str] | None:
    """The longest name that it starts with. In "Old Tom", Old is not the Old Mill: part of a name
    counts only where something shows that it ends, or the text is known to have a rest."""
    if is_a_name(state, text):
        return text, ""
    for gap in reversed(list(_BEFORE_THE_REST.finditer(text))[:_LONGEST_NAME]):
        name, rest = text[: gap.start()].strip('"“”'), text[gap.end() :]
        following = re.split(r"[\s,:]", rest.lower())[0]
        is_marked = gap[0].strip() or following in (*_LEADING, *ends_at)
        is_lower = rest[:1].islower() and (name[:1].isupper() or called(state, name))
        if name and (is_marked or is_lower or has_a_rest) and is_a_name(state, name):
            return name, rest
    return None
