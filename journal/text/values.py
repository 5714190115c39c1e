"""Readers that turn one typed word into a value, or say why they cannot."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial
from itertools import groupby
from typing import Any, Literal, TypeVar

from journal.errors import UsageError
from journal.text.matching import loose
from journal.text.wording import did_you_mean, either

MAX_NAME = 100
MAX_TEXT = 20_000
MAX_AMOUNT = 99

T = TypeVar("T")
Reader = Callable[[str], Any]
EntryRef = int | Literal["last"]


def quoted(word: str) -> str:
    """A user's word, short enough to quote in a message."""
    return f"'{word}'" if len(word) <= 40 else f"'{word[:37]}...'"


def text(word: str) -> str:
    if len(word) > MAX_TEXT:
        raise UsageError(f"A text is at most {MAX_TEXT:,} characters.", "Split it in two.")
    try:
        word.encode()
    except UnicodeEncodeError:
        raise UsageError("That text is not valid Unicode.", "Set the terminal to UTF-8.") from None
    return word


def sentence(word: str) -> str:
    if not word.strip():
        raise UsageError("The text is empty.", "Say it in a few words.")
    return text(word)


def name(word: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", word).split())
    if len(tidy) > MAX_NAME:
        raise UsageError(f"A name is at most {MAX_NAME} characters.", "Use a shorter one.")
    if not loose(text(tidy)):
        raise UsageError("A name cannot be empty.", "Give one, in quotes if it has spaces.")
    return tidy


def number(low: int, high: int) -> Callable[[str], int]:
    def read(word: str) -> int:
        # A spreadsheet writes 2 as 2.0, and guards +2 with an apostrophe.
        found = re.fullmatch(r"'?([+-]?[0-9]{1,12})(?:[.,]00?)?", loose(word))
        if not found or not low <= int(found[1]) <= high:
            raise UsageError(
                f"{quoted(word)} is {'out of range' if found else 'not a whole number'}.",
                f"Give a number from {low} to {high:,}.",
            )
        return int(found[1])

    return read


amount = number(1, MAX_AMOUNT)
count = number(0, MAX_AMOUNT)
signed = number(-MAX_AMOUNT, MAX_AMOUNT)
ordinal = number(1, 999_999_999)
session = number(0, 999_999_999)


def step(word: str) -> int:
    if not signed(word):
        raise UsageError("A change of 0 does nothing.", "Give a number such as +1 or -2.")
    return signed(word)


def entry(word: str) -> EntryRef:
    found = re.fullmatch(r"last|#?([0-9]{1,12})", loose(word))
    if not found:
        raise UsageError(
            f"{quoted(word)} is not an entry.", "Give a number that `log` shows, or `last`."
        )
    return int(found[1]) if found[1] else "last"


def entries(word: str) -> tuple[EntryRef, EntryRef]:
    first, dash, last = loose(word).partition("-")
    return (entry(first), entry(last)) if first and dash else (entry(word), entry(word))


def spans(numbers: Sequence[int], name: Callable[[int], str] = str) -> str:
    """The other way, as in: 3 to 5 and 9."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    ends = (dict.fromkeys((run[0], run[-1])) for run in runs)
    return either((" to ".join(map(name, both)) for both in ends), "and")


def items(word: str) -> list[str]:
    """A comma-separated list, in which `none` is the empty one."""
    return [] if loose(word) == "none" else [i.strip() for i in word.split(",") if i.strip()]


def things(text: str) -> list[str]:
    """A list in prose, which commas inside brackets do not part."""
    return list(filter(None, map(str.strip, re.split(r"[;\n]|,(?![^(]*\))", text))))


def is_dice(word: str) -> bool:
    return re.fullmatch(r"\(?[0-9][0-9,+ )]*", loose(word)) is not None


def dice(word: str) -> tuple[int, int]:
    found = re.fullmatch(r"\(? ?([0-9]{1,9}) ?[,+ ] ?([0-9]{1,9}) ?\)?", loose(word))
    if not found:
        raise UsageError(
            f"{quoted(word)} is not a pair of dice.",
            "Give both faces as 4,3, or --total 8, or --result weak. A bonus is --mod +1, and the "
            "other party is --on WHO.",
        )
    first, second = int(found[1]), int(found[2])
    for face in (first, second):
        if not 1 <= face <= 6:
            raise UsageError(f"A die cannot show {face}.", "Give two faces from 1 to 6, as 4,3.")
    return first, second


def choice(what: str, *words: T, also: Mapping[str, T] | None = None) -> Callable[[str], T]:
    """A reader for one of a few terms, each of which may have other spellings."""
    known = {str(word): word for word in words} | dict(also or {})

    def read(word: str) -> T:
        if (key := loose(word).replace(" ", "-")) in known:
            return known[key]
        raise UsageError(
            f"{quoted(word)} is not {what}.",
            f"{did_you_mean(word, known)}Use {either(map(str, words))}.",
        )

    return read


def day(word: str) -> date:
    """A whole date in any usual spelling, if it has only one meaning."""
    typed = loose(word)
    if typed in ("today", "yesterday"):
        return date.today() - timedelta(days=1 if typed == "yesterday" else 0)
    readings = _readings(typed)
    if len(readings) == 1:
        return readings[0]
    if readings:
        raise UsageError(
            f"The date {quoted(word)} is ambiguous.",
            f"Write {either(f'{d} for {d.day} {d:%B %Y}' for d in readings)}.",
        )
    raise UsageError(
        f"{quoted(word)} is not a whole date.", 'Write it as 2026-03-14, or "14 March 2026".'
    )


def _readings(typed: str) -> list[date]:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", typed):
        try:
            return [date.fromisoformat(typed)]
        except ValueError:
            return []
    from dateutil.parser import parse

    orders = [(False, False)] if re.match(r"\d{4}", typed) else [(True, False), (False, False)]
    if re.fullmatch(r"\d\d\D\d\d?\D\d\d?", typed):
        orders.append((False, True))
    readings = set()
    for day_first, year_first in orders:
        read = partial(parse, typed[:60], dayfirst=day_first, yearfirst=year_first, ignoretz=True)
        with suppress(ValueError, ArithmeticError):
            # The parser fills a missing part from its default, so two defaults expose one. They are
            # weeks apart in the month, or a weekday's name would lead both to the same day.
            found = read(default=datetime(2000, 1, 1)).date()
            if found == read(default=datetime(2004, 3, 20)).date():
                readings.add(found)
    return sorted(readings)
