"""Finding the verb of a line that does not simply start with it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.readings import Opening
from journal.language.reader.spans import Spans
from journal.language.syntax import Verb
from journal.language.words import Word

# They carry a verb that is said as a noun: Ada takes 2 harm.
_LIGHT = frozenset(
    "take takes took get gets got gain gains suffer suffers mark marks roll rolls give has".split()  # noqa: SIM905
)
_LEADING = ("new", "add", "next")
_FURTHEST = 9

_Spellings = dict[tuple[str, ...], list[Verb]]


def other_openings(
    words: list[Word], verbs: Iterable[Verb], lexicon: Lexicon, *, has_verb: bool
) -> Iterator[Opening]:
    """`has_verb` says that the first word is a verb's own name, and so is no one's name."""
    spans = Spans(words[: _FURTHEST + 4], "", lexicon)
    first, after_actor = _spellings(tuple(verbs))
    for verb, end in _said(spans, 0, first):
        if end > 1 or verb.name != spans.keys[0]:
            yield Opening(verb, words[end:], is_informal=True)
    for verb, end in _said(spans, 1, first):  # new scene, end session
        if spans.keys[0] in _LEADING or f"{spans.keys[0]} {verb.name}" in verb.also:
            yield Opening(
                verb, words[spans.keys[0] in _LEADING : 1] + words[end:], is_informal=True
            )
    if not has_verb:
        yield from _after_the_actor(words, 0, spans, after_actor)
    if spans.keys[0] in _LIGHT and len(words) > 2:  # mark Ada corruption
        yield from (o for o in _after_the_actor(words, 1, spans, after_actor) if not o.is_implied)


def _after_the_actor(
    words: list[Word], start: int, spans: Spans, said: _Spellings
) -> Iterator[Opening]:
    actors = spans.names(start, Known.PERSON, Fit.START)
    for at in range(start + 1, min(len(words), _FURTHEST)):
        before = [
            w
            for w, key in zip(words[start:at], spans.keys[start:], strict=False)
            if key not in _LIGHT
        ]
        before = before if spans.keys[start] not in _LIGHT else [words[start], *before]
        amount, dash, noun = spans.keys[at].partition("-")
        found = list(_said(spans, at, said))
        if dash and amount.isdigit():  # Ada takes 2-harm
            found += [(verb, at) for verb in said.get((noun,), ())]
        for verb, end in found:
            # Someone whom we do not know is a name only before a verb that is clearly one.
            if actors or (at == start + 1 and spans.keys[at] != verb.name):
                rest = [word._replace(piece=word.piece + 1) for word in words[end:]]
                yield Opening(
                    verb, before + rest, len(before), True, is_emphatic=len(before) < at - start
                )
    for actor in actors:
        if actor.end < len(spans.keys) and spans.names(actor.end, Known.MOVE, Fit.START):
            for verb in said.get((), ()):
                yield Opening(
                    verb, words[start:], actor.end - start, is_informal=True, is_implied=True
                )


def _said(spans: Spans, at: int, spellings: _Spellings) -> Iterator[tuple[Verb, int]]:
    for end in range(at + 1, min(at + 5, len(spans.keys)) + 1):
        if spans.is_plain(end - 1):
            yield from ((verb, end) for verb in spellings.get(tuple(spans.keys[at:end]), ()))


@lru_cache(maxsize=8)
def _spellings(verbs: Sequence[Verb]) -> tuple[_Spellings, _Spellings]:
    """Each verb by the words that say it: at the start of a line, and after who acts."""
    first: _Spellings = {}
    after_actor: _Spellings = {}
    for verb in verbs:
        for words in {verb.name, verb.name.replace("-", " "), *verb.also}:
            if not words.endswith(f" {verb.name}"):
                first.setdefault(tuple(words.split()), []).append(verb)
        for words in verb.says:
            after_actor.setdefault(tuple(words.split()), []).append(verb)
    return first, after_actor
