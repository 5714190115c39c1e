"""Finding texts by their words, in any order and any form. It is SQLite's FTS5, in memory."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from journal.language.english.phrasebook import past_tenses
from journal.language.reader.tokens import forms_of
from journal.text.matching import SMALL_WORDS, bare, loose

# Thai, Lao, Tibetan, Burmese, Khmer, kana, Han and Hangul. With no spaces to go by, each letter is
# a word to the index, and a word of a query is a phrase.
_UNSPACED = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U000323af]"
)
_EMOJI = re.compile("[\u2600-\u27bf\U0001f000-\U0001faff]")
_TABLE = """
    CREATE VIRTUAL TABLE texts USING fts5(
        heading, body, people, content = '',
        tokenize = "porter unicode61 remove_diacritics 0 categories 'L* N* M* So Co'"
    )
"""
_MATCHING = (
    "SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY bm25(texts, 8, 2, 0.5), rowid DESC"
)
_MOST_WORDS = 32
_SHORTEST_START = 3  # letters


class Text(NamedTuple):
    """From the words that count most to those that count least."""

    heading: str
    body: str
    people: str = ""  # who are party to it


class Match(NamedTuple):
    place: int  # among the texts
    lacks: Sequence[str] = ()  # words of the query


def words_of(query: str) -> list[str]:
    """Quotes and operators are no words. Nor are small ones, unless there is nothing else."""
    words = bare(re.sub(r"'s\b", "", loose(query))).split()
    words = [word for word in dict.fromkeys(words) if re.search(r"\w", word) or _EMOJI.search(word)]
    return ([word for word in words if word not in SMALL_WORDS] or words)[:_MOST_WORDS]


class WordIndex:
    def __init__(self, texts: Iterable[Text]) -> None:
        self._database = sqlite3.connect(":memory:")
        self._database.execute(_TABLE)
        rows = ((place, *map(_indexed, text)) for place, text in enumerate(texts))
        self._database.executemany(
            "INSERT INTO texts (rowid, heading, body, people) VALUES (?, ?, ?, ?)", rows
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._database.close()

    def find(self, words: Sequence[str]) -> list[Match]:
        """Best first: those that have every word, and then those that have the start of each. If
        there are none, those that have most of them."""
        whole = self._matching(" AND ".join(map(_any_form, words)))
        begun = self._matching(" AND ".join(map(_any_start, words)))
        found = [Match(place) for place in dict.fromkeys((*whole, *begun))]
        return found or [one for one in self.nearest(words) if 2 * len(one.lacks) < len(words)]

    def nearest(self, words: Sequence[str]) -> list[Match]:
        """All that have any of the words, by how many."""
        having = {word: set(self._matching(_any_start(word))) for word in words}
        counts = Counter(place for places in having.values() for place in places)
        places = self._matching(" OR ".join(map(_any_start, words)))
        return [
            Match(place, [word for word in words if place not in having[word]])
            for place in sorted(places, key=lambda place: -counts[place])
        ]

    def _matching(self, query: str) -> list[int]:
        return [place for (place,) in self._database.execute(_MATCHING, [query])]


def _indexed(text: str) -> str:
    if text.isascii():
        return text
    text = loose(text).replace("\ufe0f", "")
    return _EMOJI.sub(r" \g<0> ", _UNSPACED.sub(r" \g<0> ", text))


def _phrase(word: str) -> str:
    return '"' + _indexed(word).replace('"', " ").replace("\0", " ") + '"'


def _any_form(word: str) -> str:
    """The index knows the regular endings, but not that "paid" is a form of "pay"."""
    past = past_tenses()
    plain = {
        word,
        past.get(word, word),
        *(stem for stem in forms_of(word) if stem in past.values()),
    }
    forms = plain | {form for form, verb in past.items() if verb in plain}
    return f"({' OR '.join(map(_phrase, sorted(forms)))})"


def _any_start(word: str) -> str:
    is_long_enough = len(word) >= _SHORTEST_START
    return f"({_any_form(word)} OR {_phrase(word)} *)" if is_long_enough else _any_form(word)
