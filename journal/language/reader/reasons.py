"""Telling a plain reason from words that a verb's frames would read."""

from journal.domain.terms import TRAITS, term
from journal.language.english.phrasebook import VerbFrames, phrasebook
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.tokens import forms_of
from journal.language.words import Word
from journal.text.matching import loose


def is_plainly_a_reason(text: list[Word], ways: VerbFrames, lexicon: Lexicon) -> bool:
    """Whether it is plainly a reason, with no word in it that the verb's frames would look at."""
    book, keys = phrasebook(), [loose(word.text) for word in text]
    if ways.takes_a_condition or not text or not text[0].text.islower() or lexicon.near(keys[0]):
        return False
    of_frames, of_extras = book.words_for(ways.verb)
    telling = set(keys) - book.small_words
    return (
        bool(telling)
        and of_frames.isdisjoint(forms_of(keys[0]) - book.small_words)
        and all(
            key.isalpha()
            and of_extras.isdisjoint(forms_of(key))
            and not (key in book.words or key in lexicon.own_words() or term(key) in TRAITS)
            and lexicon.fit(Known.PERSON, key) < Fit.WORDS
            for key in telling
        )
    )
