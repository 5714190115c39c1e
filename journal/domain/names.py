"""Finding a character from what the MC typed."""

from collections.abc import Iterable

from journal.domain.ids import entry_of
from journal.domain.state import Character, State
from journal.errors import RefusedError
from journal.text.matching import bare, exact, has_words, has_words_starting, loose, quote
from journal.text.values import quoted
from journal.text.wording import did_you_mean, either


class UnknownNameError(RefusedError):
    def __init__(self, name: str, known: Iterable[str]) -> None:
        spellings = {word: whole for whole in known for word in (whole, *whole.split())}
        self.name = name
        near = did_you_mean(name, spellings)
        super().__init__(
            f"No one is called {quoted(name)}.",
            f"{near}`cast` lists everyone. To add them: npc {quote(name)}",
        )


def names_of(character: Character) -> tuple[str, ...]:
    return (character.name, *character.aliases)


def has_the_words(character: Character, name: str) -> bool:
    return any(has_words(known, name) for known in names_of(character))


def called(state: State, name: str) -> list[Character]:
    """Those with exactly this name or alias. Only a correction can leave more than one."""
    key = loose(name)
    fits = [
        character
        for character in state.characters.values()
        if loose(character.name) == key
        or (character.aliases and key in map(loose, character.aliases))
    ]
    return [c for c in fits if exact(name) in map(exact, names_of(c))] or fits


def holders(state: State, name: str) -> list[Character]:
    """Those whose name this is, perhaps with its accents left out. Bảo is not Bão."""

    def is_the_same(other: str) -> bool:
        spellings = {exact(name).replace("’", "'"), exact(other).replace("’", "'")}
        return loose(other) == loose(name) and (len(spellings) == 1 or loose(name) in spellings)

    return [c for c in called(state, name) if any(map(is_the_same, names_of(c)))]


def played_by(state: State, name: str) -> list[Character]:
    """The PCs whose player has this name, or these words of it. One who is still in play comes
    before those who have left."""
    key = bare(name)
    played = [(pc, bare(pc.player)) for pc in state.pcs() if pc.player]
    fits = [pc for pc, player in played if player == key]
    fits = fits or [pc for pc, player in played if has_words(player, name)]
    return [pc for pc in fits if pc.state == "active"] or fits


def players_pc(state: State, name: str, *, mc: bool = False) -> Character | None:
    fits = [pc for pc in played_by(state, name) if mc or not state.is_secret(pc.id)]
    if len(fits) > 1:
        raise RefusedError(
            f"{quoted(name)} is the player of {either((pc.name for pc in fits), 'and')}.",
            "Use the name of the PC.",
        )
    return fits[0] if fits else None


def find_character(state: State, name: str, *, mc: bool = False, pc: bool = False) -> Character:
    """With `pc`, only a PC will do, so an NPC's name is no rival."""

    def public(characters: Iterable[Character]) -> list[Character]:
        return [character for character in characters if mc or not state.is_secret(character.id)]

    if name.startswith("@") and (by_id := state.character(name[1:])):
        return by_id
    fits = called(state, name)
    if not fits:
        fits = [
            character
            for character in state.characters.values()
            if any(has_words_starting(known, name) for known in names_of(character))
        ]
        fits = [c for c in fits if c.is_pc and pc] or [c for c in fits if c.power and pc] or fits
        fits = [c for c in public(fits) if bare(name) in map(bare, names_of(c))] or fits
        is_free = not fits or (pc and not any(c.is_pc or c.power for c in fits))
        if is_free and (played := players_pc(state, name, mc=mc)):
            return played
    # Someone secret must not make a public name ambiguous: the question would give them away.
    shown = public(fits)
    shown = [c for c in shown if has_the_words(c, name)] or shown  # Cass Lee, and not Cassius
    if len(shown or fits) == 1:
        return (shown or fits)[0]
    if shown:
        twins = len({exact(character.name) for character in shown}) < len(shown)
        options = [f"{c.name} (@{c.id})" if twins else c.name for c in shown]
        raise RefusedError(
            f"{quoted(name)} could be {either(options)}.",
            "Use the @ form to rename or merge one." if twins else "Type more of the name.",
        )
    raise UnknownNameError(
        name, (n for c in public(state.characters.values()) for n in names_of(c))
    )


def find_as_of(
    then: State, now: State, name: str, *, mc: bool = False, pc: bool = False
) -> Character:
    """Someone in a state that may be past. An exact name of the time wins, but today's will do."""
    if then is now or (name.startswith("@") and name[1:] in then.characters) or called(then, name):
        return find_character(then, name, mc=mc, pc=pc)
    try:
        known = find_character(now, name, mc=mc, pc=pc)
    except RefusedError:
        return find_character(then, name, mc=mc, pc=pc)
    try:
        return then.characters.get(known.id) or find_character(then, name, mc=mc, pc=pc)
    except UnknownNameError:
        raise RefusedError(
            f"{known.name} had not joined the cast by then.",
            f"They join in entry {entry_of(known.id)}. Choose a later place.",
        ) from None
