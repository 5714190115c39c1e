"""Taking a line's options out of its words, and giving them to a verb."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from journal.errors import UsageError
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.syntax import HELP, THEN, Given, Opt, Verb
from journal.language.words import Word
from journal.text.matching import DASHES, loose
from journal.text.values import quoted
from journal.text.wording import did_you_mean

# A word processor turns two hyphens into one dash, and a hurried hand types one.
_OPTION = re.compile(rf"(--|-?[{DASHES}][-{DASHES}]?|-)([^\W\d][^=\s]*)(?:=(.*))?", re.DOTALL)
_CLOSING_DASH = re.compile(rf"[{DASHES}]\W*$|[^\W\d][{DASHES[2:]}][^\W\d]")
_AFTER_A_NAME = re.compile(r"(?<=.)(['’]s?)?[,;:.]?$")
_LONGEST_NAME = 12
_DASHES = frozenset("-" + DASHES)


class HelpWantedError(UsageError):
    def __init__(self, verb: Verb) -> None:
        super().__init__("--help is not something to log.", verb.how())
        self.verb = verb.name


class UnknownOptionError(UsageError):
    def __init__(self, verb: Verb, flag: str) -> None:
        hint = f"{did_you_mean(flag, verb.offered)}If it is text, put -- before it."
        super().__init__(f"{verb.name} has no option {quoted(flag)}.", verb.how(hint))
        self.flag = flag


class Flag(NamedTuple):
    name: str
    value: str | None
    after: int  # so many of the line's other words
    place: int  # among all its words
    may_be_text: bool  # it could as well be a dash and a word


def take_flags(
    words: Sequence[Word], known: dict[str, Opt], lexicon: Lexicon, as_text: Collection[int] = ()
) -> tuple[list[Word], list[Flag]]:
    plain: list[Word] = []
    flags: list[Flag] = []
    at, literal = 0, 0
    if not any(word.text[:1] in _DASHES for word in words):
        return list(words), flags
    while at < len(words):
        word, at = words[at], at + 1
        # What follows -- is text, unless it is one word and then the line's next part.
        if word.text == THEN and not word.quoted and literal in (0, 2):
            plain.append(word)
            literal = 0
        elif literal or (word.text == "--" and not word.quoted):
            literal += 1
            if literal > 1 or word.start >= 0:  # in a typed sentence, -- may also be a dash
                plain.append(word._replace(piece=len(flags), is_literal=True))
        elif at - 1 not in as_text and (found := _as_flag(words, at - 1, known)):
            (name, value), place, option = found, at - 1, known.get(found[0])
            if (
                option
                and option.label
                and value is None
                and at < len(words)
                and not _as_flag(words, at, known)
            ):
                value, at = (
                    _run_at(words, at, known)
                    if option.runs_on and not words[at].quoted
                    else name_at(words, at, option.names, lexicon, is_greedy=True)
                )
            may_be_text = not word.text.startswith("--") and not (option and option.is_cautious)
            flags.append(Flag(name, value, len(plain), place, may_be_text))
        else:
            plain.append(word._replace(piece=len(flags)) if flags else word)
    return plain, flags


def _run_at(words: Sequence[Word], at: int, known: Collection[str]) -> tuple[str, int]:
    """The words up to the next option, and the place of that."""
    end = at + 1
    while end < len(words) and words[end].text != "--" and not _as_flag(words, end, known):
        end += 1
    return " ".join(word.text for word in words[at:end]), end


def _as_flag(
    words: Sequence[Word], at: int, known: Collection[str]
) -> tuple[str, str | None] | None:
    found = None if words[at].quoted else _OPTION.fullmatch(words[at].text)
    if not found:
        return None
    name = f"--{loose(found[2])}"
    if found[1] == "--":
        return name, found[3]
    # A dash before any other word is punctuation, and so is one that another closes.
    is_closed = (
        name in known
        and found[1] != "-"
        and any(
            _CLOSING_DASH.search(w.text) and not _OPTION.fullmatch(w.text)
            for w in words[at + 1 : at + 30]
        )
    )
    return (name, found[3]) if name in known and not is_closed else None


def name_at(
    words: Sequence[Word], at: int, kind: Known | None, lexicon: Lexicon, *, is_greedy: bool
) -> tuple[str, int]:
    """The word, with those after it that go on to spell a known name, and the place of the next."""
    first = words[at]
    name, end, text = first.text, at + 1, ""
    for place, word in enumerate(
        words[at : at + _LONGEST_NAME] if kind and not first.quoted else ()
    ):
        if place and (
            word.quoted or word.is_literal or word.piece != first.piece or word.text[:1] in "+-"
        ):
            break
        assert kind
        text = f"{text} {word.text}".lstrip()
        fit = lexicon.fit(kind, shown := text) or lexicon.fit(
            kind, shown := _AFTER_A_NAME.sub("", text, count=1)
        )
        if fit >= (Fit.WORDS if place else Fit.START):
            name, end = shown, at + place + 1
        if (not fit and kind.is_someone) or (fit is Fit.EXACT and not is_greedy):
            break
    return name, end


def as_its_variant(
    verb: Verb, words: list[Word], flags: list[Flag]
) -> tuple[Verb, list[Word], list[Flag]]:
    """The line as that of the verb which one of its options stands for, if any does."""
    flag = next((flag for flag in flags if flag.name in verb.variants), None)
    if flag is None:
        return verb, words, flags
    other = verb.variants[flag.name].verb
    words = [words[0]._replace(text=other.name), *words[1:]]
    if flag.name in other.flags:
        return other, words, flags
    if flag.value is not None:
        words.insert(flag.after, Word(flag.value, piece=-1))
    return other, words, [one for one in flags if one is not flag]


def is_outers(flag: Flag, verb: Verb, outer: Verb | None) -> bool:
    """Whether it belongs to the correction that the verb stands inside."""
    own = verb.flags.get(flag.name)
    return outer is not None and flag.name in outer.options and (own is None or own.yields)


def flagged(verb: Verb, flags: Iterable[Flag]) -> Given:
    """What these options give. Those that every verb has give nothing."""
    given: Given = {}
    for name, value, *_ in flags:
        if name == HELP.flag:
            raise HelpWantedError(verb)
        if name not in verb.flags:
            raise UnknownOptionError(verb, name)
        field, option = verb.options.get(name, ("", verb.flags[name]))
        if option.label and value is None and option.alone is None:
            raise verb.error(f"{name} needs a value: {option.label}.")
        if value is not None and not option.label:
            raise verb.error(f"{name} takes no value.")
        switched = True if option.alone is None else option.alone
        read = switched if value is None else option.read(value)
        if option.many:
            read = (*given.get(field, ()), *(read if isinstance(read, tuple) else [read]))
        elif field in given and option.label:
            raise verb.error(f"{name} is given twice.")
        given |= {field: read} if field else {}
    return given
