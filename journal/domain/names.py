"""Finding a character from what the MC typed."""

import re
from collections.abc import Callable, Iterable

from journal.domain.rulebook import Rulebook
from journal.domain.state import Character, State
from journal.errors import RefusedError, did_you_mean, either
from journal.language.syntax import Known
from journal.language.text import loose
from journal.language.values import quoted
from journal.language.words import quote


class UnknownNameError(RefusedError):
    def __init__(self, name: str, known: Iterable[str]) -> None:
        spellings = {word: whole for whole in known for word in (whole, *whole.split())}
        self.name = name
        self.near = did_you_mean(name, spellings)
        super().__init__(
            f"No one is called {quoted(name)}.",
            f"{self.near}`cast` lists everyone. To add them: npc {quote(name)}",
        )


def names_of(character: Character) -> tuple[str, ...]:
    return (character.name, *character.aliases)


def known_names(kind: Known, state: State, rulebook: Callable[[], Rulebook]) -> set[str]:
    if kind is Known.MOVE:
        return rulebook().move_names()
    if kind is Known.CLOCK:
        return {loose(clock.name) for clock in state.clocks.values()}
    return {loose(name) for character in state.characters.values() for name in names_of(character)}


def called(state: State, name: str) -> list[Character]:
    """Those with exactly this name or alias. Only a correction can leave more than one."""
    key = loose(name)
    return [
        character
        for character in state.characters.values()
        if loose(character.name) == key
        or (character.aliases and key in map(loose, character.aliases))
    ]


def find_character(state: State, name: str, *, mc: bool = False) -> Character:
    def public(characters: Iterable[Character]) -> list[Character]:
        return [character for character in characters if mc or character.id not in state.secrets]

    fits = called(state, name)
    if not fits and name.startswith("@") and (by_id := state.character(name[1:])):
        return by_id
    if not fits:
        start = re.compile(rf"(?:^|[ (\"'-]){re.escape(loose(name))}")
        fits = [
            character
            for character in state.characters.values()
            if any(start.search(loose(known)) for known in names_of(character))
        ]
    # Someone secret must not make a public name ambiguous: the question would give them away.
    shown = public(fits)
    if len(shown or fits) == 1:
        return (shown or fits)[0]
    if shown:
        twins = len({loose(character.name) for character in shown}) < len(shown)
        options = [f"{c.name} (@{c.id})" if twins else c.name for c in shown]
        raise RefusedError(
            f"{quoted(name)} could be {either(options)}.",
            "Use the @ form to rename or merge one." if twins else "Type more of the name.",
        )
    raise UnknownNameError(
        name, (n for c in public(state.characters.values()) for n in names_of(c))
    )


def find_as_of(
    then: State,
    now: State,
    name: str,
    not_yet: Callable[[Character], RefusedError],
    *,
    mc: bool = False,
) -> Character:
    """Someone in a state that may be past. An exact name of the time wins, but today's will do.
    `not_yet` gives the refusal for one who joined later."""
    if then is now or called(then, name):
        return find_character(then, name, mc=mc)
    try:
        known = find_character(now, name, mc=mc)
    except RefusedError:
        return find_character(then, name, mc=mc)
    try:
        return then.characters.get(known.id) or find_character(then, name, mc=mc)
    except UnknownNameError:
        raise not_yet(known) from None
