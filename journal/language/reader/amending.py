"""Corrections in words, such as "actually 4,5": what they give is laid over an earlier entry."""

from collections.abc import Iterator
from copy import copy

from journal.errors import UsageError
from journal.language.commands import said_of
from journal.language.grammar import GRAMMAR
from journal.language.lexicon import Lexicon
from journal.language.reader.repicking import repicking
from journal.language.syntax import Given, Said, several

_REPORT = ("dice", "total", "result", "called")
_OF_A_ROLL = frozenset({*_REPORT, "mod", "what", "using", "on"}) - {"total"}
_SELECTORS = (
    "who",
    "kind",
    "entry",
    "instead",
    "wrong",
    "bare",
    "corrects",
    "thrown",
    "unsaid",
    "mentions",
    "act",
)
_NONE_FITS = UsageError("No recent entry fits that correction.", "Use undo, or amend N COMMAND.")


def amendment(verb: str | None, given: Given, lexicon: Lexicon) -> tuple[Said, bool]:
    """Of the latest entry that fits, and whether that is the latest of all. With no verb, it is
    any that has these fields."""
    if "answer" in given and (amend := repicking(given, lexicon)):
        return amend, True
    for age, (entry, parts) in enumerate(_recent(lexicon)):
        if given.get("entry", entry) not in (entry, "last"):
            continue
        for place, part in reversed(list(enumerate(parts))):
            if changed := _laid_over(part, verb, given, lexicon):
                parts[place] = changed
                if (
                    changed.given == _without_a_report(part.given) | {"dice": given.get("dice")}
                    and len(parts) == 1
                ):
                    return _amend(entry, dice=given["dice"]), not age
                return _amend(entry, command=several(parts)), not age
        # A bare number could be anything, so it is about the very latest.
        if not verb and given.keys().isdisjoint({*_OF_A_ROLL, "kind", "entry"}):
            break
    raise copy(_NONE_FITS)


def latest(given: Given, lexicon: Lexicon) -> int:
    """The entry that is only what "Ada's last roll" or "that harm" speaks of."""
    for entry, parts in _recent(lexicon):
        if len(parts) == 1 and _is_about(parts[0], None, given, lexicon):
            return entry
    raise copy(_NONE_FITS)


def _amend(entry: int, **fields: object) -> Said:
    return Said(GRAMMAR.look_up("amend"), {"entry": entry, **fields})


def _recent(lexicon: Lexicon) -> Iterator[tuple[int, list[Said]]]:
    for entry, command in lexicon.recent():
        yield entry, said_of(command).parts if command else []


def _actor(said: Said) -> str:
    return said.verb.command.actor if said.verb.command else "who"


def _is_about(old: Said, verb: str | None, new: Given, lexicon: Lexicon) -> bool:
    kinds = (old.verb.name, "roll") if "dice" in old.verb.own else (old.verb.name,)
    who = new.get(_actor(old), new.get("who"))
    is_theirs = not who or any(
        f"@{one.id}" == old.given.get(_actor(old)) for one in lexicon.characters(who)
    )
    return is_theirs and (verb or new.get("kind", old.verb.name)) in kinds


def _laid_over(old: Said, verb: str | None, new: Given, lexicon: Lexicon) -> Said | None:
    own, actor = old.verb.own, _actor(old)
    if not _is_about(old, verb, new, lexicon):
        return None
    changes = {role: value for role, value in new.items() if role not in (*_SELECTORS, actor)}
    changes = {role: value for role, value in changes.items() if role in own or not verb}
    if "instead" in new:
        changes[actor] = new["instead"]
    if not changes or not changes.keys() <= own.keys() or (actor not in own and "instead" in new):
        return None
    kept = old.given if changes.keys().isdisjoint(_REPORT) else _without_a_report(old.given)
    if changes.keys() & old.verb.people.keys():  # the ids were those of the old parties
        kept = {role: kept[role] for role in kept if not getattr(own[role], "is_id", False)}
    return Said(old.verb, kept | changes)


def _without_a_report(given: Given) -> Given:
    return {role: value for role, value in given.items() if role not in _REPORT}
