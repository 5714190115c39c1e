"""A line's words and marks as tokens, each with the words that it could be a form of."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from journal.language.english.phrasebook import past_tenses
from journal.language.words import Word, rejoin
from journal.text.matching import DASHES, loose
from journal.text.values import MAX_NAME, name

_LETTER = rf"[^\s\d!-/:-@\[-`{{-~“”„‘’ʼ…→←⇒⟵×{DASHES}]"
_MINUS = f"[-{DASHES}]"
_TOKEN = re.compile(
    rf"""
      @\d[\d.]*(?<!\.) | -*[-=]> | <- | >>
    | (?:\+|(?<!\w){_MINUS})? \d+ (?:[dD]6)? (?:(?:[+,=/.:]|{_MINUS})\d+)*
      (?:(?:\+|{_MINUS})(?![\w>]))?
    | (?<={_LETTER})['’][sS](?!{_LETTER}) | (?<=\d)['’][sS]\b
    | {_LETTER}+ \d+ (?!(?<=2)[dD]6) {_LETTER}\w*  # a label, as in R2D2
    | {_LETTER}+ (?:['’ʼ](?![sS]\b|ll\b|re\b|ve\b|d\b){_LETTER}+)*
    | \S
    """,
    re.VERBOSE,
)
_MARKUP = re.compile(r"[{}\\]|<[/a-zA-Z]|^=[a-zA-Z]+\(")  # its numbers count nothing
_ENDINGS = [("s", ""), ("es", ""), ("ies", "y"), ("ied", "y")]
_ENDINGS += [(ending, e) for ending in ("ed", "ing") for e in ("", "e")]
_PASSIVE = frozenset("is are was were been be get gets got getting being".split())  # noqa: SIM905
# Of a long line, only so many are read, and the rest is text. That keeps its time linear.
_FIRST, _LAST = 36, 12


class Token(NamedTuple):
    text: str  # as it was typed
    space: str  # before it
    word: int  # the place of the word that it is part of
    key: str  # what it stands for
    forms: frozenset[str] = frozenset()  # none, if it is in quotes
    is_text: bool = False  # it can be nothing else

    @property
    def in_quotes(self) -> str:
        """What it holds, if it could be a name."""
        is_a_name = (
            not (self.forms or self.is_text) and loose(self.key) and len(self.key) <= MAX_NAME
        )
        return name(self.key) if is_a_name else ""

    @property
    def is_mark(self) -> bool:
        is_a_word = any(map(str.isalnum, self.key)) and any(map(str.isalnum, self.text or self.key))
        return bool(self.forms) and not is_a_word

    @property
    def is_past(self) -> bool:
        return self.key in past_tenses() or (len(self.key) > 3 and self.key.endswith("ed"))


@lru_cache(maxsize=8192)
def forms_of(word: str) -> frozenset[str]:
    """With no dictionary, some of these are no word, which does no harm."""
    stems = {word.removesuffix(end) + new for end, new in _ENDINGS if word.endswith(end)}
    stems |= {stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]}  # stabbed
    return frozenset({word, past_tenses().get(word, word), *(s for s in stems if len(s) > 2)})


def tokens_of(words: Sequence[Word], line: str) -> list[Token]:
    tokens = list(_split(words, line))
    if len(tokens) <= _FIRST + _LAST:
        return tokens
    middle = tokens[_FIRST:-_LAST]
    text = spelt(middle)
    return [
        *tokens[:_FIRST],
        Token(text, middle[0].space, middle[0].word, text, is_text=True),
        *tokens[-_LAST:],
    ]


def _split(words: Sequence[Word], line: str) -> Iterator[Token]:
    for place, word in enumerate(words):
        is_next = place and word.start > 0 and words[place - 1].piece == word.piece
        space = line[words[place - 1].end : word.start] if is_next else " "
        if word.is_literal:
            text = words[place + (word.text == "--" and word.start >= 0) :]
            typed = rejoin(words[place:], line)
            yield Token(typed, space, place, rejoin(text, line) if text else "", is_text=True)
            return
        if word.quoted:
            typed = line[word.start : word.end] if word.start >= 0 else word.text
            yield Token(typed, space, place, word.text)
            continue
        if _MARKUP.search(word.text):
            yield Token(word.text, space, place, word.text, is_text=True)
            continue
        for found in _TOKEN.finditer(word.text):
            key = loose(found[0]) or found[0]
            key = key if key == "'s" or len(key) == 1 else key.replace("'", "")
            yield Token(found[0], "" if found.start() else space, place, key, forms_of(key))


def spelt(tokens: Sequence[Token]) -> str:
    return "".join([token.space + token.text for token in tokens]).strip()


def standing_for(
    tokens: list[Token], words: Mapping[str, str], names: Collection[int]
) -> list[Token]:
    """With what each abbreviation stands for, unless it is someone's name."""
    meant: list[Token] = []
    at = 0
    while at < len(tokens):
        said = {n: " ".join(token.key for token in tokens[at : at + n]) for n in (1, 2, 3)}
        count = max((n for n in said if said[n] in words and at + n <= len(tokens)), default=0)
        token = tokens[at]
        if count and token.forms and at not in names:
            first, *others = words[said[count]].split()
            forms = forms_of(first) | ({token.key} if count == 1 and not others else set())
            meant.append(
                token._replace(text=spelt(tokens[at : at + count]), key=first, forms=forms)
            )
            meant += [Token("", "", token.word, other, forms_of(other)) for other in others]
            at += count
        else:
            # Who "is attacked" does not attack.
            is_passive = token.is_past and meant and meant[-1].key in _PASSIVE
            meant.append(token._replace(forms=frozenset([token.key])) if is_passive else token)
            at += 1
    return meant
