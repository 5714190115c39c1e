"""A line that is ready for patterns: its tokens, and what each of them could be."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from journal.errors import UsageError
from journal.language.english.patterns import DOUBT, FILLER, UNKNOWN, Each, Many, Match
from journal.language.english.phrasebook import phrasebook
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.move_words import known_moves
from journal.language.reader.tokens import Token, forms_of, standing_for, tokens_of
from journal.language.slips import put_right
from journal.language.syntax import Fields
from journal.language.words import Word
from journal.text.matching import SMALL_WORDS

_END = Token("", "", -1, "")
_AND = frozenset({"and", "&", "+", ",", "/"})
_LONGEST_NAME = 12  # tokens
_MOST_LISTS = 24  # ways to read "Ada, Bo and Cy" from one place


class Someone(Enum):
    """Whom only the rest of the line can name."""

    MENTIONED = "he, she or they"


class Unknown(str):
    """A name that no one has."""


class Tag(NamedTuple):
    """What the tokens from some place to `end` could be."""

    end: int
    value: Any
    cost: int = 0
    signs: int = 0
    doubts: tuple[UsageError, ...] = ()
    is_number: bool = False

    def as_match(self, role: str) -> Match:
        given = {role: self.value}
        if type(self.value) is Fields:
            given = self.value if role == "dice" else {role: tuple(self.value.values())}
        cost = self.cost + DOUBT * len(self.doubts)
        numbers = (self.end - 1,) if self.is_number else ()
        return Match(self.end, given, cost, self.signs, self.doubts, numbers)


Tagger = Callable[["Line", int], Iterable[Tag]]


class Line:
    def __init__(
        self,
        words: Sequence[Word],
        text: str,
        lexicon: Lexicon,
        kinds: Mapping[str, Tagger],
        *,
        is_wide: bool,
    ) -> None:
        """Only a wide line knows the moves of the playbooks that no one in it has."""
        self.lexicon, self.book, self._kinds = lexicon, phrasebook(), kinds
        self.found: dict[tuple[int, int], list[Match]] = {}
        self.effort = 0  # how many ways to read it have been followed
        self._tags: dict[tuple[str, int], list[Tag]] = {}
        tokens = tokens_of(words, text)
        named = [token.in_quotes or token.text for token in tokens if token.key not in SMALL_WORDS]
        self.moves = known_moves(lexicon, named, every=is_wide)
        self._of_moves = frozenset().union(*(move.wording.words for move in self.moves))
        names = [at for at, token in enumerate(tokens) if self._is_a_name(token)]
        tokens = standing_for(tokens, self.book.words | lexicon.own_words(), names)
        self.tokens = list(map(self._spelt_right, tokens))
        self.words = frozenset().union(*(token.forms for token in self.tokens))
        self._filler = list(map(self._can_be_passed, self.tokens))

    def _is_a_name(self, token: Token) -> bool:
        return self.lexicon.fit(Known.PERSON, token.text) >= Fit.WORDS

    def _spelt_right(self, token: Token) -> Token:
        """A slip in a name is left as it is, as it may be someone new."""
        if not token.text.isalpha() or not self.is_strange(token) or self._is_a_name(token):
            return token
        meant = put_right(token.key, self.book.lists["spelt_right"] | self._of_moves)
        if not meant or self.lexicon.near(token.text):
            return token
        return token._replace(key=meant, forms=forms_of(meant))

    def _can_be_passed(self, token: Token) -> bool:
        is_filler = token.key in self.book.lists["filler"] or re.fullmatch(r"\d\d?:\d\d", token.key)
        return token.key not in "?;" if token.is_mark else bool(token.forms and is_filler)

    # Tokens

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else _END

    def forms(self, at: int) -> frozenset[str]:
        return self.tokens[at].forms if at < len(self.tokens) else _END.forms

    def ends(self, at: int) -> range:
        """Where a name that starts here could end."""
        return range(at + 1, min(at + _LONGEST_NAME, len(self.tokens)) + 1)

    def is_in(self, name: str, at: int) -> bool:
        """In one of the lists of words."""
        token = self[at]
        is_a_hyphen = name == "between" and token.key == "-" and not token.space
        return token.key in self.book.lists[name] and bool(token.forms) and not is_a_hyphen

    def is_filler(self, at: int) -> bool:
        return 0 <= at < len(self._filler) and self._filler[at]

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

    # Tags

    def tagged(self, kind: str, at: int) -> list[Tag]:
        if (kind, at) not in self._tags:
            is_open = 0 <= at < len(self) and (kind == "rest" or not self[at].is_text)
            self._tags[kind, at] = list(self._kinds[kind](self, at)) if is_open else []
        return self._tags[kind, at]

    def names_at(self, at: int, past: int = 0) -> list[str]:
        """Of those in the cast, by whole words that start here and reach past a place."""
        tags = () if self[at].key in SMALL_WORDS else self.tagged("person", at)
        return [t.value for t in tags if type(t.value) is str and not t.cost and t.end > past]

    def tags(self, kind: str, role: str, at: int) -> list[Match]:
        """With + after the role there may be several, and with * it may be given again."""
        found = self._lists(kind, at) if role.endswith("+") else self.tagged(kind, at)
        if role.endswith("*"):
            found = [t._replace(value=Many([t.value])) for t in found if isinstance(t.value, str)]
        return [tag.as_match(role.rstrip("+*")) for tag in found]

    def _lists(self, kind: str, at: int) -> list[Tag]:
        if (key := (f"{kind}+", at)) not in self._tags:
            found = [
                longer for first in self.tagged(kind, at) for longer in self._from(first, kind)
            ]
            if kind in ("person", "actor") and self[at].key == "everyone" and self.lexicon.pcs():
                found.append(Tag(at + 1, Each(self.lexicon.pcs())))
            self._tags[key] = sorted(found, key=lambda tag: tag.cost)[:_MOST_LISTS]
        return self._tags[key]

    def _from(self, first: Tag, kind: str) -> Iterator[Tag]:
        yield first
        starts, after = [first.end] if self.words & {"each", "both"} else [], first.end
        while self.forms(after) & _AND or (after > first.end and self.is_filler(after)):
            starts.append(after := after + 1)
        for start in starts if isinstance(first.value, str) else ():
            for rest in self._lists(kind, start):
                others = rest.value if type(rest.value) is Each else [rest.value]
                cost = first.cost + rest.cost + FILLER * max(0, start - first.end - 1)
                if (
                    rest.value is not Someone.MENTIONED
                    and min(first.cost, rest.cost) < UNKNOWN // 2
                ):
                    yield rest._replace(value=Each([first.value, *others]), cost=cost)
