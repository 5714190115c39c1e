"""A line that is ready for patterns: its tokens, and what each of them could be."""

import re
from collections.abc import Iterator, Sequence

from journal.domain.terms import TRAITS, term
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.patterns import FILLER, LOOSE, UNKNOWN, Each, Many, Match
from journal.language.reader.phrasebook import phrasebook
from journal.language.reader.tags import KINDS, MoveWords, Someone, Tag, move_words
from journal.language.reader.tokens import Token, forms_of, standing_for, tokens_of
from journal.language.slips import put_right
from journal.language.words import Word
from journal.text.matching import SMALL_WORDS, loose

_END = Token("", "", -1, "")
_AND = frozenset({"and", "&", "+", ",", "/"})
_NEVER_FILLER = frozenset("?;")


class Line:
    def __init__(
        self, words: Sequence[Word], text: str, lexicon: Lexicon, *, is_wide: bool
    ) -> None:
        """Only a wide line knows the moves of the playbooks that no one in it has."""
        self.lexicon, self.book, self.is_wide = lexicon, phrasebook(), is_wide
        self.found: dict[tuple[int, int], list[Match]] = {}
        self._tags: dict[tuple[str, int], list[Tag]] = {}
        tokens = tokens_of(words, text)
        names = [at for at, token in enumerate(tokens) if self._is_a_name(token)]
        named = [token.text if token.forms else token.key for token in tokens if not token.is_text]
        named = [name for name in named if loose(name) not in SMALL_WORDS]
        self.moves: list[MoveWords] = move_words(lexicon, named, every=is_wide)
        self._of_moves = frozenset(word for move in self.moves for word in move.words)
        tokens = standing_for(tokens, self.book.words | lexicon.own_words(), names)
        self.tokens = list(map(self._spelt_right, tokens))
        self.words = frozenset().union(*(token.forms for token in self.tokens))
        self._filler = list(map(self._can_be_passed, self.tokens))

    def _is_a_name(self, token: Token) -> bool:
        return self.lexicon.fit(Known.PERSON, token.text) >= Fit.WORDS

    def _spelt_right(self, token: Token) -> Token:
        if not token.text.isalpha() or not self.is_strange(token) or self._is_a_name(token):
            return token
        meant = put_right(token.key, self.book.lists["spelt_right"] | self._of_moves)
        if not meant or self.lexicon.near(token.text):
            return token
        return token._replace(key=meant, forms=forms_of(meant))

    def _can_be_passed(self, token: Token) -> bool:
        is_a_mark = token.is_mark and token.key not in _NEVER_FILLER
        is_the_time = re.fullmatch(r"\d\d?:\d\d", token.key) is not None
        return (
            is_a_mark
            or is_the_time
            or (bool(token.forms) and token.key in self.book.lists["filler"])
        )

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else _END

    def forms(self, at: int) -> frozenset[str]:
        return self.tokens[at].forms if at < len(self.tokens) else _END.forms

    def is_in(self, name: str, at: int) -> bool:
        """In one of the lists of words."""
        token = self[at]
        is_a_hyphen = token.key == "-" and not token.space
        return bool(token.forms) and token.key in self.book.lists[name] and not is_a_hyphen

    def is_filler(self, at: int) -> bool:
        return at < len(self._filler) and self._filler[at]

    def is_of_a_move(self, token: Token) -> bool:
        return not self._of_moves.isdisjoint(token.forms)

    def is_strange(self, token: Token) -> bool:
        """A word that means nothing to the reader."""
        is_known = token.forms & self.book.vocabulary or self.is_of_a_move(token)
        return bool(token.forms) and not (is_known or token.is_mark or token.key in SMALL_WORDS)

    def ends_at(self, at: int) -> bool:
        """Whether one thing that the line says could end here."""
        while self.is_filler(at) and not self.is_in("between", at):
            at += 1
        return at >= len(self) or self.is_in("between", at)

    def tagged(self, kind: str, at: int) -> list[Tag]:
        if (kind, at) not in self._tags:
            is_open = 0 <= at < len(self) and (kind == "rest" or not self[at].is_text)
            self._tags[kind, at] = list(KINDS[kind](self, at)) if is_open else []
        return self._tags[kind, at]

    def names_at(self, at: int, past: int = 0) -> list[str]:
        """Of those in the cast, by whole words that start here and reach past a place."""
        tags = () if self[at].key in SMALL_WORDS else self.tagged("person", at)
        return [
            tag.value for tag in tags if type(tag.value) is str and not tag.cost and tag.end > past
        ]

    def tags(self, kind: str, role: str, at: int) -> list[Match]:
        """With + after the role there may be several, and with * it may be given again."""
        name, found = role.rstrip("+*"), self.tagged(kind, at)
        if role.endswith("+"):
            found = list(self._lists(kind, at))
        elif role.endswith("*"):
            found = [
                tag._replace(value=Many([tag.value])) for tag in found if isinstance(tag.value, str)
            ]
        return [tag.as_match(name) for tag in found]

    def _lists(self, kind: str, at: int) -> Iterator[Tag]:
        if (
            kind in ("person", "actor")
            and self[at].key == "everyone"
            and (pcs := self.lexicon.pcs())
        ):
            yield Tag(at + 1, Each(pcs))
        for first in self.tagged(kind, at):
            yield first
            starts = [first.end] if self.words & {"each", "both"} else []
            after = first.end
            while self.forms(after) & _AND or (after > first.end and self.is_filler(after)):
                starts.append(after := after + 1)
            for start in starts if isinstance(first.value, str) else ():
                for rest in self._lists(kind, start):
                    others = rest.value if type(rest.value) is Each else [rest.value]
                    cost = first.cost + rest.cost + FILLER * max(0, start - first.end - 1)
                    if rest.value is not Someone.MENTIONED and cost < 2 * UNKNOWN - LOOSE:
                        yield rest._replace(value=Each([first.value, *others]), cost=cost)


def is_ordinary(words: Sequence[Word], lexicon: Lexicon) -> bool:
    """Whether a text is plainly a reason, with no word in it that a frame would look at."""
    if not words:
        return False
    book, first = phrasebook(), words[0].text
    if first[:1].isupper() or not first.isalpha() or lexicon.near(first):
        return False
    keys = {loose(word.text) for word in words} - SMALL_WORDS.difference(
        book.lists["between"], ("if", "not", "no")
    )
    return (
        bool(keys)
        and all(
            key.isalpha()
            and forms_of(key).isdisjoint(book.vocabulary)
            and key not in book.words
            and term(key) not in TRAITS
            and lexicon.fit(Known.PERSON, key) < Fit.WORDS
            for key in keys
        )
        and keys.isdisjoint(lexicon.own_words())
    )
