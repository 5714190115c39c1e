"""Finding a phrase in a text, and what stands in a text where words were erased."""

import re

from journal.text.matching import loose
from journal.text.mentions import pieces_of

ERASED = "[erased]"
STAND_IN = re.compile(r"(\[erased(?: [0-9a-f]+)?])")
_BLANK_LINE = re.compile(r"(?:(\S+) )?\[erased: (\d+) words?]")
_JOINERS = ("-", "_", '"')  # which may stand between the words of a phrase


def tagged(uuid: str, place: int = 1) -> str:
    """For a name or a label, which must stay apart from others. It is made from an entry's uuid,
    and so says nothing of the words, and is the same in every copy."""
    return f"[erased {uuid[:4]}{place}]"


def blank(line: str, verb: str) -> str:
    """What is kept of a typed line: just enough to know it again in a session file."""
    count = len(line.split())
    return f"{verb} [erased: {count} word{'' if count == 1 else 's'}]".lstrip()


def is_blank(line: str) -> bool:
    return _BLANK_LINE.fullmatch(line) is not None


def could_have_been(blank_line: str, line: str) -> bool:
    found, words = _BLANK_LINE.fullmatch(blank_line), line.split()
    return bool(found and int(found[2]) == len(words) and found[1] in (None, loose(words[0])))


def could_have_said(erased: str, text: str) -> bool:
    """Whether erasing some words of the text could have left this."""
    kept = STAND_IN.split(erased)[::2]
    return bool(kept[1:]) and re.fullmatch(".+".join(map(re.escape, kept)), text) is not None


class Phrase:
    """One or more whole words, in any case and with or without their accents."""

    def __init__(self, text: str) -> None:
        self.text, self._keys = loose(text), [key for key, _, _ in _words_of(text)]
        self._is_all_words = all(map(str.isalnum, self._keys))
        self._sign = max(filter(str.isalnum, self._keys), key=len, default="")

    @property
    def has_a_word(self) -> bool:
        return bool(self._sign)

    def may_be_in(self, text: str) -> bool:
        """Much quicker than a search, and it never misses."""
        return self._sign in (text.lower() if text.isascii() else loose(text))

    def is_in(self, text: str) -> bool:
        return self.replaced(text, "") != text

    def is_begun_in(self, text: str) -> bool:
        """Whether the text has the start of one of its words, as a name is often typed."""
        typed = tuple(key for key, _, _ in _words_of(text) if key[1:])
        return any(key.startswith(typed) for key in self._keys)

    def replaced(self, text: str, stand_in: str) -> str:
        if not (self._keys and self.may_be_in(text)):
            return text
        pieces = STAND_IN.split(text)
        pieces[::2] = (self._replaced(piece, stand_in) for piece in pieces[::2])
        return "".join(pieces)

    def _replaced(self, text: str, stand_in: str) -> str:
        words, length = _words_of(text), len(self._keys)
        if self._is_all_words:  # then any sign may stand between them, as in john.smith
            words = [word for word in words if word[0].isalnum()]
        keys, kept, done = [key for key, _, _ in words], [], 0
        for at, (key, start, _) in enumerate(words):
            if key == self._keys[0] and start >= done and keys[at : at + length] == self._keys:
                kept += [text[done:start], stand_in]
                done = words[at + length - 1][2]
        return "".join([*kept, text[done:]])


def _words_of(text: str) -> list[tuple[str, int, int]]:
    return [piece for piece in pieces_of(text) if piece[0] not in _JOINERS]
