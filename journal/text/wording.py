"""Lists, counts and near spellings, in words."""

from collections.abc import Iterable, Sequence

_MOST_NAMED = 20


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence naming the nearest spellings, with a space after it; or nothing."""
    from difflib import get_close_matches

    spellings = {item.casefold(): item for item in known}
    near = get_close_matches(word.casefold()[:100], spellings, n=3, cutoff=0.68)
    return f"Did you mean {either(spellings[item] for item in near)}? " if near else ""


def either(items: Iterable[str], last: str = "or") -> str:
    *head, tail = list(items) or ["none"]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def some_of(names: Sequence[str]) -> str:
    """A list for a message, however long it is."""
    rest = len(names) - _MOST_NAMED
    return either([*names[:_MOST_NAMED], f"{rest:,} more"] if rest > 1 else names, "and")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def aside(text: str) -> str:
    """Optional free text, for the end of a line."""
    return f" ({text})" if text else ""
