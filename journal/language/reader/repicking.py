"""A change of mind about a step of setting up: "I meant Agnes", or "Ada takes X instead of Y"."""

from collections.abc import Iterator

from journal.domain.state import Character
from journal.language.commands import said_of
from journal.language.grammar import GRAMMAR
from journal.language.lexicon import Lexicon
from journal.language.syntax import Given, Said, several
from journal.text.matching import bare, has_words

_ANSWERS = {"pick": "text", "learn": "what"}  # the field of each verb that takes an answer


def picks_at(entry: int, lexicon: Lexicon) -> list[Said]:
    """Those of an entry that answers one step, and does nothing else. To learn a move is one."""
    command = lexicon.command_at(entry)
    parts = said_of(command).parts if command else []
    steps = {(one.verb.name, one.given.get("who"), one.given.get("step")) for one in parts}
    return list(parts) if len(steps) == 1 and parts[0].verb.name in _ANSWERS else []


def picks_like(words: str, pc: Character, lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    """The entry, and the place in it, of each of a PC's picks that has these words."""
    learned = (
        entry
        for entry, command in lexicon.recent()
        if command and command.verb == "learn" and command.data["who"] == pc.id
    )
    for entry in dict.fromkeys([*(one.entry for one in reversed(pc.picked)), *learned]):
        for place, pick in enumerate(picks_at(entry, lexicon)):
            other = [one.name for one in lexicon.characters(pick.given.get("other", ""))]
            said = [*(pick.given.get(field, "") for field in ("item", "name", "what")), *other]
            if bare(words) and any(has_words(one, words) for one in said):
                yield entry, place


def repicking(given: Given, lexicon: Lexicon) -> Said | None:
    """An amendment that gives `answer` in place of one pick, or of all of an entry's."""
    if "picked" in given:
        entry, place = given["picked"]
        places = slice(place, place + 1)
    else:
        latest = next((entry for entry, _ in lexicon.recent()), 0)
        entry = latest if given.get("entry", "last") == "last" else given["entry"]
        places = slice(None)
    if not (picks := picks_at(entry, lexicon)):
        return None
    verb, old = picks[places][0]
    kept = {field: old[field] for field in ("who", "step", "secret") if field in old}
    picks[places] = [Said(verb, kept | {_ANSWERS[verb.name]: given["answer"]})]
    return Said(GRAMMAR.look_up("amend"), {"entry": entry, "command": several(picks)})
